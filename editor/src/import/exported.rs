//! Reading back a map that Foothold exported. What Tiled has no word for is in the properties that `own` names; all
//! else is read from the map itself, so that edits made in Tiled count.

use super::input;
use super::map::{Object, Piece, Properties, Tile, property};
use super::own::{ART, CELL, FRONT, ID, LEVEL, PREFIX, TERRAIN, VARIANT, is_plain_text};
use super::rounding::{pixels, rounded};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::field::Handle;
use foothold_shared::kinds::{Look, picture};
use foothold_shared::layer::{Flip, Stack};
use foothold_shared::{
    Entity, Field, FileError, Ground, Kind, Level, Milli, Pack, Point, Problem, Project, Terrain, Value, files,
};
use std::path::Path;

pub fn project(map: &Path, properties: &Properties, with_art: bool) -> Result<Option<Project>, FileError> {
    let Some(text) = property(properties, LEVEL) else { return Ok(None) };
    let file = files::read_level(&format!("{} ({LEVEL})", map.display()), "Level", text.as_bytes())?;
    let mut project = Project::new(file.pack.unwrap_or_else(|| Pack::new(&file.level.name, Default::default())));
    let level = Level { layers: Vec::new(), entities: Default::default(), ..file.level };
    project.add_level(level).map_err(|message| FileError::new(map.display(), message))?;
    let folder = input::locate(input::folder_of(map), property(properties, ART).unwrap_or("."));
    for path in project.pack.art.clone().paths().filter(|_| with_art) {
        if let Some(bytes) = input::read_exported_art(&folder, path) {
            project.files.insert(path.clone(), bytes.into());
        }
    }
    Ok(Some(project))
}

pub fn is_terrain(layer: &Properties) -> bool {
    property(layer, TERRAIN).is_some()
}

pub fn is_front(layer: &Properties) -> Option<bool> {
    property(layer, FRONT).map(|value| value == "true")
}

pub fn is_exported_tile(tile: &Tile) -> bool {
    property(&tile.properties, CELL).is_some()
}

/// Any other tile that is painted on the terrain's layer is plain ground.
pub fn ground(piece: &Piece) -> Ground {
    let symbol = property(&piece.tile.properties, CELL).and_then(|text| text.parse().ok());
    let ground = symbol.and_then(Ground::from_symbol).unwrap_or(Terrain::Solid.ground());
    if piece.flip.horizontal { ground.mirrored() } else { ground }
}

pub fn stack(piece: &Piece) -> Option<Stack> {
    let mut stack: Stack = property(&piece.tile.properties, CELL)?.parse().ok()?;
    for tile in &mut stack.0 {
        let old = tile.flip;
        let new = piece.flip;
        let (across, down) = if new.diagonal { (old.vertical, old.horizontal) } else { (old.horizontal, old.vertical) };
        tile.flip = Flip {
            horizontal: across != new.horizontal,
            vertical: down != new.vertical,
            diagonal: old.diagonal != new.diagonal,
        };
    }
    Some(stack)
}

pub fn kind_of(object: &Object) -> Option<Kind> {
    Kind::named(&object.class)
}

/// `area` is the object's box, in level pixels.
pub fn entity(
    kind: Kind,
    object: &Object,
    area: RectF,
    pack: &Pack,
    notes: &mut Vec<Problem>,
) -> Result<Entity, String> {
    let mut line = format!("{}(at: (0, 0)", kind.name());
    for (name, value) in &object.properties {
        let (key, is_spelled) = name.strip_prefix(PREFIX).map_or((&**name, false), |key| (key, true));
        match (&**name, kind.fields().find(|field| field.key == key)) {
            (ID, _) => line += &format!(", id: {value}"),
            (VARIANT, _) => line += &format!(", variant: {value}"),
            (_, Some(field)) if is_plain_text(field) && !is_spelled => {
                line += &format!(", {key}: {}", files::to_ron(value))
            }
            (_, Some(_)) => line += &format!(", {key}: {value}"),
            (_, None) if notes.len() < 100 => {
                notes.push(Problem::warning(format!("A {} has no field `{name}`, so that was left out", kind.name())))
            }
            (_, None) => {}
        }
    }
    let mut entity: Entity = files::from_ron("", &(line + ")"))
        .map_err(|error| format!("a {} has a bad property: {}", kind.name(), error.message))?;
    // Resizing, flipping or turning the object in Tiled overrides what its properties say.
    let mut correct = |field: Option<&'static Field>, value: Value, is_right: &dyn Fn(&Entity) -> bool| {
        if let Some(field) = field
            && !is_right(&entity)
        {
            entity.props.insert(field, value);
        }
    };
    let bounds = pixels(area);
    for (handle, side, is_height) in [
        (Handle::Width, bounds.size().width, false),
        (Handle::Diameter, bounds.size().width, false),
        (Handle::Height, bounds.size().height, true),
    ] {
        let field = kind.field_shown_as(handle);
        let has_side = |entity: &Entity| {
            side == if is_height { pack.place(entity).size().height } else { pack.place(entity).size().width }
        };
        correct(field, field.map_or(Value::Flag(false), |field| field.nearest(Milli::from_whole(side))), &has_side);
    }
    if let Some((_, flip)) = &object.tile {
        correct(kind.field_shown_as(Handle::Mirror), Value::Flag(flip.horizontal), &|entity| {
            pack.place(entity).is_mirrored() == flip.horizontal
        });
        let is_picture = kind == Kind::Picture;
        let turn = picture::ROTATION.field.nearest(Milli::of(object.rotation.into()));
        correct(is_picture.then_some(&picture::UPSIDE_DOWN.field), Value::Flag(flip.vertical), &|entity| {
            pack.place(entity).get(&picture::UPSIDE_DOWN) == flip.vertical
        });
        correct(is_picture.then_some(&picture::ROTATION.field), turn.clone(), &|entity| {
            pack.place(entity).settings().value(&picture::ROTATION.field) == turn
        });
    }
    let size = pack.place(&entity).size();
    let feet = if kind.declaration().look == Look::Centred {
        area.centre() + PointF::new(0.0, size.height as f32 / 2.0)
    } else {
        area.feet()
    };
    entity.at = (rounded(feet - PointF::new(size.width as f32 / 2.0, 0.0)) + Point::new(size.width / 2, 0)).limited();
    Ok(entity)
}
