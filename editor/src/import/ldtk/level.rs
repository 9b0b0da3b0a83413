//! One level as a map.

use super::layers::values;
use super::reader::Reader;
use super::schema::{LayerInstance, Level};
use crate::import::map::{Content, Layer, Map, Style};
use foothold_runtime::view::PointF;
use foothold_shared::{Size, limits};

impl Reader<'_> {
    pub fn map(&mut self, level: &Level, default_grid: u16) -> Result<Map, String> {
        let instances = level.layer_instances.as_deref().unwrap_or_default();
        // Play follows the grid that the walls are drawn on.
        let weight =
            |layer: &&LayerInstance| (layer.values().filter(|(_, value)| *value == 1).count(), layer.tiles().count());
        let grid = instances.iter().max_by_key(weight).map_or(default_grid, |layer| layer.grid_size).max(1);
        let (columns, rows) = (level.px_wid.div_ceil(grid.into()), level.px_hei.div_ceil(grid.into()));
        limits::check_size(columns.into(), rows.into(), instances.iter().filter(|layer| layer.has_art()).count())?;
        if instances.len() > 4 * limits::LAYERS
            || instances.iter().map(|layer| layer.entity_instances.len()).sum::<usize>() > limits::ENTITIES
        {
            return Err("the level is over the limit on layers or entities".into());
        }
        let mut map = Map {
            name: level.identifier.clone(),
            identity: format!("{} {}", level.identifier, level.iid),
            id: level.iid.clone(),
            position: None,
            columns: columns as i32,
            rows: rows as i32,
            pixels: Some(PointF::new(level.px_wid as f32, level.px_hei as f32)),
            cell: Size::from((grid, grid)),
            sky: level.bg_color.parse().ok(),
            layers: Vec::new(),
            notes: Vec::new(),
            exported: None,
        };
        let layer = |name: &str, style, content| Layer {
            name: name.into(),
            class: String::new(),
            properties: Vec::new(),
            style,
            content,
        };
        if let Some(picture) = self.backdrop(level) {
            map.layers.push(layer("Background image", Style::default(), Content::Image(vec![picture])));
        }
        for instance in instances.iter().rev() {
            let definition = self.definitions.layers.iter().find(|definition| definition.uid == instance.layer_def_uid);
            let style = Style {
                visible: instance.visible,
                opacity: instance.opacity.clamp(0.0, 1.0),
                offset: PointF::new(instance.offset_x.into(), instance.offset_y.into()),
                // LDtk counts from 0 for a layer that moves with the level to 1 for one that stands still.
                parallax: definition.map_or(PointF::new(1.0, 1.0), |definition| {
                    PointF::new(1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y)
                }),
                ..Style::default()
            };
            if instance.kind == "IntGrid" {
                let names = definition.map_or(&[][..], |definition| &definition.int_grid_values);
                map.layers.push(layer(&instance.identifier, style, Content::Values(values(instance, names, &map)?)));
            }
            if instance.has_art() {
                let cells = self.cells(instance, &map);
                map.layers.push(layer(&instance.identifier, style, Content::Tiles(cells)));
            }
            if instance.kind == "Entities" {
                let objects = instance.entity_instances.iter().map(|entity| self.object(entity, grid)).collect();
                map.layers.push(layer(&instance.identifier, style, Content::Objects(objects)));
            }
        }
        map.notes.append(&mut self.images.notes);
        let fields: Vec<_> = level.field_instances.iter().map(|field| field.identifier.as_str()).take(20).collect();
        if !fields.is_empty() {
            map.notes.push(format!("The level's own fields were left out: {}", fields.join(", ")));
        }
        Ok(map)
    }
}
