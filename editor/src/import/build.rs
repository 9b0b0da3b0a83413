//! One map as a level: its tile layers as art, and everything by its role as terrain or entities.

use super::Subject;
use super::artwork::Artwork;
use super::guess::Guess;
use super::map::{Cells, Content, Layer, Map, Object, Outline, Piece, Shape, Style};
use super::{Role, Roles, finish, own, roles, shapes, words};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::layer::{self, Stack};
use foothold_shared::{Cell, Entity, Grid, Ground, Level, LevelId, Milli, Point, Problem, TILE, Terrain, ids, limits};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Shapes may cover the largest level this many times over.
const MOST_PAINTED: u64 = 4 * limits::CELLS;

pub struct Builder<'a> {
    pub map: &'a Map,
    pub artwork: &'a mut Artwork,
    pub level: Level,
    /// In drawing order, still without ids unless they came with one.
    pub entities: Vec<Entity>,
    /// Candidates for the start: the entity, whether its role is doubtful, and the marker or picture that replaces it if
    /// another is chosen.
    pub starts: Vec<(Entity, bool, Entity)>,
    /// Candidates for the exit, each with the marker or picture that replaces it if another is chosen.
    pub doors: Vec<(Entity, Entity)>,
    /// Some terrain comes from a layer or an object that the author has hidden.
    pub has_hidden_ground: bool,
    /// Terrain that the author has not hidden, and that brings no tile of its own: shapes, IntGrid values and blank tiles.
    pub artless: Grid<Ground>,
    /// The addresses of the stacks in which nothing can be seen.
    pub blank_tiles: FxHashSet<usize>,
    /// How many objects lost their properties by taking a role.
    pub stripped: usize,
    pub notes: Vec<Problem>,
    painted: u64,
    /// Cells and shapes of ground that lie outside the map.
    clipped: usize,
}

/// `template` is the level stored in a map that Foothold exported.
pub fn level(
    number: usize,
    map: &Map,
    template: Option<&Level>,
    guess: &Guess,
    roles: &Roles,
    artwork: &mut Artwork,
) -> Result<(Level, Vec<Problem>), String> {
    let blank =
        Level { id: LevelId(ids::digest(&map.identity) as u32), ..Level::new(&map.name, map.columns, map.rows) };
    let level = template.map_or(blank.clone(), |template| Level { terrain: blank.terrain, ..template.clone() });

    let notes = map.notes.iter().map(Problem::warning).collect();
    let mut builder = Builder {
        map,
        artwork,
        level,
        entities: Vec::new(),
        starts: Vec::new(),
        doors: Vec::new(),
        has_hidden_ground: false,
        artless: Grid::new(map.columns, map.rows),
        blank_tiles: FxHashSet::default(),
        stripped: 0,
        notes,
        painted: 0,
        clipped: 0,
    };
    let mut counts: BTreeMap<u32, u64> = BTreeMap::new();
    for (index, layer) in map.layers.iter().enumerate() {
        let places = guess.places(number, index);
        let subject = |place: u32| guess.subjects.get(place as usize);
        match &layer.content {
            Content::Tiles(cells) | Content::Values(cells) => {
                let mut of_entries = Vec::with_capacity(places.len());
                for (place, entry) in places.iter().zip(&cells.legend) {
                    let of_tile =
                        entry.pieces.last().and_then(|piece| roles.get(&roles::key(&layer.name, &piece.tile.key)));
                    *counts.entry(*place).or_default() += if of_tile.is_none() { entry.count } else { 0 };
                    of_entries.push(
                        of_tile.or(subject(*place).map(|subject| roles.for_subject(subject))).unwrap_or(Role::None),
                    );
                }
                builder.cells(layer, cells, &of_entries)?;
            }
            Content::Objects(objects) | Content::Image(objects) => {
                let mut known = BTreeMap::new();
                for (object, place) in objects.iter().zip(places) {
                    *counts.entry(*place).or_default() += 1;
                    let (role, is_doubtful) = *known.entry(*place).or_insert_with(|| {
                        subject(*place).map_or((Role::None, false), |subject| {
                            let role = roles.for_subject(subject);
                            (role, subject.is_doubtful && role == subject.role)
                        })
                    });
                    builder.object(layer, object, role, is_doubtful)?;
                }
            }
        }
    }
    let counted = counts.into_iter().filter_map(|(place, count)| Some((guess.subjects.get(place as usize)?, count)));
    let guessed: Vec<_> =
        counted.filter(|(subject, count)| *count > 0 && roles.of(&subject.layer, &subject.what).is_none()).collect();
    builder.report(&guessed);
    builder.report_losses();
    finish::level(builder, template.is_some())
}

impl Builder<'_> {
    pub fn to_level(&self, at: PointF) -> PointF {
        PointF::new(at.x * TILE as f32 / self.map.cell.width as f32, at.y * TILE as f32 / self.map.cell.height as f32)
    }

    fn report(&mut self, guessed: &[(&Subject, u64)]) {
        let counted = |(subject, count): &(&Subject, u64)| {
            format!("\"{}\" ({})", subject.key(), foothold_shared::counted(count, subject.unit()))
        };
        for each @ (subject, _) in guessed.iter().filter(|(subject, _)| subject.role != Role::None).take(200) {
            self.notes.push(Problem::warning(format!(
                "Guessed {} for {}: {}",
                subject.role.name(),
                counted(each),
                subject.reason
            )));
        }
        let idle: Vec<_> = guessed.iter().filter(|(subject, _)| subject.role == Role::None).map(counted).collect();
        if !idle.is_empty() {
            let more = if idle.len() > 12 { format!(" and {} more", idle.len() - 12) } else { String::new() };
            self.notes.push(Problem::warning(format!(
                "No role was guessed for {}{more}, so play does not see them",
                idle[..idle.len().min(12)].join(", ")
            )));
        }
    }

    fn report_losses(&mut self) {
        if self.clipped > 0 {
            let ground = foothold_shared::counted(self.clipped, "piece");
            self.notes.push(Problem::warning(format!("Left out, as it lies outside the map: {ground} of ground")));
        }
        let entries = self.map.layers.iter().filter_map(Layer::cells).flat_map(|cells| &cells.legend);
        let of_tiles = entries.flat_map(|entry| &entry.pieces).map(|piece| &piece.tile.properties);
        let unused = self.map.layers.iter().map(|layer| &layer.properties).chain(of_tiles).flat_map(|properties| {
            let used = words::of_properties(properties).map(|(said, _)| said.to_lowercase());
            let is_used = move |text: &str| Some(text.trim().to_lowercase()) == used;
            properties
                .iter()
                .filter(move |(name, value)| !name.starts_with(own::PREFIX) && !is_used(name) && !is_used(value))
        });
        let names: std::collections::BTreeSet<_> = unused.map(|(name, _)| name.as_str()).collect();
        if !names.is_empty() {
            let names = names.into_iter().take(20).collect::<Vec<_>>().join(", ");
            self.notes.push(Problem::warning(format!("The properties of layers and tiles were left out: {names}")));
        }
    }

    /// `roles` has one for each entry of the legend.
    fn cells(&mut self, layer: &Layer, cells: &Cells, roles: &[Role]) -> Result<(), String> {
        let grounds: Vec<_> =
            cells.legend.iter().zip(roles).map(|(entry, role)| ground(layer, entry.pieces.last(), *role)).collect();
        let is_art = matches!(layer.content, Content::Tiles(_)) && !own::is_terrain(&layer.properties);
        let stack = |(entry, role): (&super::map::Entry, &Role)| {
            let mut stack =
                (is_art && !entry.pieces.is_empty()).then(|| self.artwork.stack(&entry.pieces, self.map.cell))?;
            // The entity shows this tile from now on, and it must not stay behind once that is taken or has moved.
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
                self.blank_tiles.extend(stack.as_ref().map(|stack| Arc::as_ptr(stack).addr()));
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
                let (under, over) = (
                    terrain.iter_mut().skip(shift.column.max(0) as usize),
                    places.iter().skip((-shift.column).max(0) as usize),
                );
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
            front: own::is_front(&layer.properties).unwrap_or_else(|| self.is_foreground(layer)),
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

    /// Whether it is named as a foreground, has other art under it, and has only other foregrounds over it.
    fn is_foreground(&self, layer: &Layer) -> bool {
        let has_art = |other: &&Layer| match &other.content {
            Content::Tiles(_) | Content::Image(_) => true,
            Content::Objects(objects) => objects.iter().take(1_000).any(|object| object.tile.is_some()),
            Content::Values(_) => false,
        };
        let mut nearer = self.map.layers.iter().skip_while(|other| !std::ptr::eq(*other, layer));
        words::is_foreground(&layer.name)
            && !self.level.layers.is_empty()
            && nearer.all(|other| !has_art(&other) || words::is_foreground(&other.name))
    }

    pub fn paint(&mut self, layer: &Layer, object: &Object, terrain: Terrain) -> Result<(), String> {
        let corners = shapes::outline(object, |at| self.to_level(at + layer.style.offset));
        let size = PointF::from(self.level.size());
        let sides: [fn(&PointF, PointF) -> bool; 4] =
            [|at, _| at.x <= 0.0, |at, _| at.y <= 0.0, |at, size| at.x >= size.x, |at, size| at.y >= size.y];
        self.clipped += usize::from(sides.iter().any(|is_beyond| corners.iter().all(|at| is_beyond(at, size))));
        self.painted += shapes::cost(&self.level.terrain, &corners);
        if self.painted > MOST_PAINTED {
            return Err("the map's shapes cover more than the limit of 256 million cells".into());
        }
        let is_open = matches!(object.shape, Shape::Polyline(_));
        shapes::paint(&mut self.level.terrain, &corners, is_open, terrain);
        if !layer.style.visible || object.is_hidden {
            self.has_hidden_ground = true;
        } else if object.tile.as_ref().is_none_or(|(tile, _)| self.artwork.is_blank(tile)) {
            shapes::paint(&mut self.artless, &corners, is_open, terrain);
        }
        Ok(())
    }
}

pub fn parallax_of(parallax: PointF) -> [Milli; 2] {
    let (least, most) = layer::Layer::PARALLAX_RANGE;
    [parallax.x, parallax.y].map(|factor| Milli::of(factor.into()).clamp(least, most))
}

pub fn rounded(at: PointF) -> Point {
    (at + PointF::new(0.5, 0.5)).point()
}

/// A solid tile whose collision shape is a ramp is a slope.
fn ground(layer: &Layer, piece: Option<&Piece>, role: Role) -> Ground {
    let (Some(piece), Role::Ground(terrain)) = (piece, role) else {
        return piece.filter(|_| own::is_terrain(&layer.properties)).map_or(Ground::EMPTY, own::ground);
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
