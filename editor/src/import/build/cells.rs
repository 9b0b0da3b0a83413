//! Layers of cells as art, and by their roles as terrain and entities.

use super::builder::Builder;
use super::shapes;
use crate::import::map::{Cells, Content, Entry, Layer, Object, Outline, Piece, Style};
use crate::import::role::Role;
use crate::import::rounding::{parallax_of, rounded};
use crate::import::{exported, words};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::layer::{self, Stack};
use foothold_shared::{Cell, Ground, Problem, Terrain};
use std::ptr;
use std::sync::Arc;

impl Builder<'_> {
    /// `roles` has one for each entry of the legend.
    pub fn cells(&mut self, layer: &Layer, cells: &Cells, roles: &[Role]) -> Result<(), String> {
        let grounds: Vec<_> =
            cells.legend.iter().zip(roles).map(|(entry, role)| ground(layer, entry.pieces.last(), *role)).collect();
        let is_art = matches!(layer.content, Content::Tiles(_)) && !exported::is_terrain(&layer.properties);
        let stack = |(entry, role): (&Entry, &Role)| {
            let mut stack =
                (is_art && !entry.pieces.is_empty()).then(|| self.artwork.stack(&entry.pieces, self.map.cell))?;
            // The entity draws this tile, so hide the layer's copy, which would stay when the entity goes.
            if let (Role::Entity(_), Some(top)) = (role, Arc::make_mut(&mut stack).0.last_mut()) {
                top.opacity = 0;
            }
            Some(stack)
        };
        let stacks: Vec<Option<Arc<Stack>>> = cells.legend.iter().zip(roles).map(stack).collect();
        let mut art = self.art_layer(layer);
        let mut artless = grounds.clone();
        for (place, (entry, stack)) in cells.legend.iter().zip(&stacks).enumerate() {
            let shown = entry.pieces.len().saturating_sub(usize::from(matches!(roles[place], Role::Entity(_))));
            if entry.pieces[..shown].iter().all(|piece| self.artwork.is_blank(&piece.tile)) {
                if let Some(stack) = stack {
                    self.blank_tiles.insert(Arc::as_ptr(stack).addr());
                }
            } else if stack.is_some() && art.can_show_terrain() {
                artless[place] = Ground::EMPTY;
            }
        }
        let has_ground = grounds.iter().any(|ground| *ground != Ground::EMPTY);
        let shift = self.to_level(layer.style.offset + PointF::from(self.map.cell) * 0.5).point().cell();
        self.has_hidden_ground |= has_ground && !layer.style.visible;
        if layer.style.visible && artless.iter().any(|ground| *ground != Ground::EMPTY) {
            for (cell, place) in cells.grid.filled().filter(|(_, place)| artless[**place as usize] != Ground::EMPTY) {
                self.artless.set(cell.offset(shift.column, shift.row), artless[*place as usize]);
            }
        }
        if has_ground && shift != Cell::default() {
            let is_outside = |cell: Cell| !self.level.cells().contains(cell.offset(shift.column, shift.row));
            let ground = cells.grid.filled().filter(|(_, place)| grounds[**place as usize] != Ground::EMPTY);
            self.clipped += ground.filter(|(cell, _)| is_outside(*cell)).count();
        }
        let mut places = Vec::new();
        let mut terrain = Vec::new();
        let mut stacked = Vec::new();
        for row in 0..self.map.rows {
            places.clear();
            cells.grid.read_row(row, &mut places);
            if has_ground {
                terrain.clear();
                self.level.terrain.read_row(row + shift.row, &mut terrain);
                let under = terrain.iter_mut().skip(shift.column.max(0) as usize);
                let over = places.iter().skip((-shift.column).max(0) as usize);
                for (old, place) in under.zip(over).filter(|(_, place)| **place != 0) {
                    *old = shapes::stronger(*old, grounds[*place as usize]);
                }
                self.level.terrain.write_row(Cell::new(0, row + shift.row), &terrain);
            }
            if is_art {
                stacked.clear();
                stacked.extend(places.iter().map(|place| &stacks[*place as usize]));
                art.cells.write_row(Cell::new(0, row), &stacked);
            }
        }
        if is_art {
            self.level.layers.push(art);
        }
        if cells.legend.iter().any(|entry| entry.pieces.len() > Stack::DEEPEST) {
            self.notes.push(Problem::warning(format!(
                "In \"{}\", tiles under the top 32 of a cell were left out",
                layer.name
            )));
        }
        if !roles.iter().any(|role| matches!(role, Role::Entity(_))) {
            return Ok(());
        }
        for (cell, place) in cells.grid.filled_in(cells.grid.bounds()) {
            if let (role @ Role::Entity(_), Some(piece)) = (roles[*place as usize], cells.at(cell).last()) {
                self.object(layer, &self.as_object(cell, piece), role, false)?;
            }
        }
        Ok(())
    }

    fn as_object(&self, cell: Cell, piece: &Piece) -> Object {
        let side = PointF::from(self.map.cell);
        let is_drawn = !piece.tile.frames.is_empty();
        let size = if is_drawn { piece.tile.size } else { side };
        let corner = PointF::new(cell.column as f32 * side.x, (cell.row + 1) as f32 * side.y - size.y) + piece.offset;
        Object {
            area: RectF { corner, size },
            tile: is_drawn.then(|| (piece.tile.clone(), piece.flip)),
            ..Object::default()
        }
    }

    fn art_layer(&self, layer: &Layer) -> layer::Layer {
        let Style { visible, locked, opacity, tint, offset, parallax } = layer.style;
        let [across, down] = parallax_of(parallax);
        layer::Layer {
            front: exported::is_front(&layer.properties).unwrap_or_else(|| self.is_foreground(layer)),
            parallax: across,
            parallax_down: (down != across).then_some(down),
            offset: rounded(self.to_level(offset)),
            opacity: (opacity * 100.0).round() as u8,
            tint,
            hidden: !visible,
            locked,
            ..layer::Layer::new(&layer.name, self.map.columns, self.map.rows)
        }
    }

    /// Whether the layer is named as a foreground, has other art under it, and has only other foregrounds over it.
    fn is_foreground(&self, layer: &Layer) -> bool {
        let has_art = |other: &&Layer| match &other.content {
            Content::Tiles(_) | Content::Image(_) => true,
            Content::Objects(objects) => objects.iter().take(1_000).any(|object| object.tile.is_some()),
            Content::Values(_) => false,
        };
        let mut nearer = self.map.layers.iter().skip_while(|other| !ptr::eq(*other, layer));
        words::is_foreground(&layer.name)
            && !self.level.layers.is_empty()
            && nearer.all(|other| !has_art(&other) || words::is_foreground(&other.name))
    }
}

/// A solid tile whose collision shape is a ramp is a slope.
fn ground(layer: &Layer, piece: Option<&Piece>, role: Role) -> Ground {
    let (Some(piece), Role::Ground(terrain)) = (piece, role) else {
        return piece.filter(|_| exported::is_terrain(&layer.properties)).map_or(Ground::EMPTY, exported::ground);
    };
    let slope = match piece
        .tile
        .outline
        .filter(|_| terrain == Terrain::Solid && !piece.flip.vertical && !piece.flip.diagonal)
    {
        Some(Outline::RisesRight) => Terrain::SlopeRight.ground(),
        Some(Outline::RisesLeft) => Terrain::SlopeLeft.ground(),
        _ => terrain.ground(),
    };
    if piece.flip.horizontal { slope.mirrored() } else { slope }
}
