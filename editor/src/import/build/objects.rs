//! Objects as entities or terrain by their role, or without one as pictures, signs and markers.

use super::builder::Builder;
use super::shapes;
use crate::import::exported;
use crate::import::links::Destination;
use crate::import::map::{Layer, Object, Shape};
use crate::import::role::Role;
use crate::import::rounding::{parallax_of, pixels, rounded};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::field::{FieldValue, Handle};
use foothold_shared::kinds::{Look, marker, passage, picture, portal, route, sign, teleporter};
use foothold_shared::{Entity, Kind, Link, Milli, Point, Props, Size, TILE, Terrain, Typed, Value, Variant, limits};

/// Shapes may cover the largest level this many times over.
const MOST_PAINTED: u64 = 4 * limits::CELLS;

/// Sets a field, unless that is its default.
fn set<T: FieldValue>(entity: &mut Entity, typed: &'static Typed<T>, value: T) {
    let value = match value.into_value() {
        Value::Number(number) => typed.field.nearest(number),
        other => other,
    };
    entity.props.set_over(Props::NONE, &typed.field, value);
}

impl Builder<'_> {
    pub fn object(&mut self, layer: &Layer, object: &Object, role: Role, is_doubtful: bool) -> Result<(), String> {
        if self.entities.len() + self.starts.len() + self.doors.len() >= limits::ENTITIES {
            return Err("the level is over the limit of 1 million entities".into());
        }
        let area = RectF {
            corner: self.to_level(object.area.corner + layer.style.offset),
            size: self.to_level(object.area.size),
        };
        if let Some(kind) = exported::kind_of(object).filter(|_| self.map.exported.is_some()) {
            self.entities.push(exported::entity(kind, object, area, &self.artwork.project.pack, &mut self.notes)?);
            return Ok(());
        }
        if let Some(end) = self.linked_end(role, is_doubtful, object, area) {
            self.entities.push(end);
            return Ok(());
        }
        match role {
            // Without a twin it would do nothing.
            Role::None | Role::Entity(Kind::Passage | Kind::Teleporter) => {
                let scenery = self.scenery(layer, object, area);
                self.entities.push(scenery);
            }
            Role::Ground(terrain) => {
                self.paint(layer, object, terrain)?;
                if object.tile.is_some() {
                    let picture = self.scenery(layer, object, area);
                    self.entities.push(picture);
                }
            }
            Role::Entity(kind) => {
                let entity = self.entity_of_kind(kind, object, area);
                self.stripped += usize::from(!object.properties.is_empty());
                match kind {
                    Kind::Start => {
                        let otherwise = self.scenery(layer, object, area);
                        self.starts.push((entity, is_doubtful, otherwise));
                    }
                    Kind::Portal if is_doubtful => {
                        let otherwise = self.scenery(layer, object, area);
                        self.doors.push((entity, otherwise));
                    }
                    _ => self.entities.push(entity),
                }
            }
        }
        Ok(())
    }

    /// The object as one of two twins that refer to each other, or as an exit to the level that it names.
    fn linked_end(&mut self, role: Role, is_doubtful: bool, object: &Object, area: RectF) -> Option<Entity> {
        let Role::Entity(kind @ (Kind::Portal | Kind::Passage | Kind::Teleporter)) = role else { return None };
        // Two doors that name each other's levels are a way there and back, but two exits may be a way on and a way back.
        let is_door = is_doubtful || kind != Kind::Portal;
        let by_name = || self.links.twin_by_name(self.number, object).filter(|_| is_door);
        if let Some(twin) = self.links.twin(self.number, object).or_else(by_name) {
            let link = Link::to(twin, self.level.id);
            let (kind, field) = match (kind, link.level) {
                (Kind::Teleporter, None) => (kind, &teleporter::TWIN),
                _ => (Kind::Passage, &passage::TWIN),
            };
            let id = self.links.address(self.number, &object.id).entity;
            return Some(Entity { id, ..self.entity_of_kind(kind, object, area) }.with(field, [link].into()));
        }
        let destination = self.links.destination(self.number, object).filter(|_| kind != Kind::Passage)?;
        let exit = self.entity_of_kind(Kind::Portal, object, area);
        Some(match destination {
            Destination::Level(level) => exit.with(&portal::LEADS_TO, Some(level)),
            Destination::Elsewhere(name) => {
                let id = self.links.address(self.number, &format!("exit {}", self.loose_exits.len())).entity;
                self.loose_exits.push((id, name));
                Entity { id, ..exit }
            }
        })
    }

    fn paint(&mut self, layer: &Layer, object: &Object, terrain: Terrain) -> Result<(), String> {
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

    /// The object as a picture, sign or marker, none of which affects play.
    fn scenery(&mut self, layer: &Layer, object: &Object, area: RectF) -> Entity {
        let is_point = object.shape == Shape::Point;
        let bounds = pixels(if is_point { RectF::centred(area.corner, PointF::new(8.0, 8.0)) } else { area });
        let scale = Milli::of(f64::from(TILE) / f64::from(self.map.cell.width));
        let sprite = object
            .tile
            .as_ref()
            .and_then(|(tile, flip)| Some((self.artwork.sprite(tile, scale, (0, 0), true)?, *flip)));
        let mut entity =
            Entity::new(if sprite.is_some() { Kind::Picture } else { Kind::Marker }, bounds.feet().limited());
        if let Shape::Text(text) = &object.shape
            && layer.style.visible
            && !object.is_hidden
        {
            self.stripped += usize::from(!object.properties.is_empty());
            return Entity::new(Kind::Sign, entity.at)
                .with(&sign::TEXT, text.as_str().into())
                .with(&sign::ALWAYS, true);
        }
        let (width, height) =
            if sprite.is_some() { (&picture::WIDTH, &picture::HEIGHT) } else { (&marker::WIDTH, &marker::HEIGHT) };
        set(&mut entity, width, bounds.size().width);
        set(&mut entity, height, bounds.size().height);
        let name = [&object.name, &object.class].into_iter().chain(&object.other_names).find(|name| !name.is_empty());
        set(&mut entity, &marker::LABEL, name.map_or("", String::as_str).into());
        set(&mut entity, &marker::PROPERTIES, self.describe(object, sprite.is_some()).into());
        if let Some((name, flip)) = sprite {
            let style = layer.style;
            let [across, down] = parallax_of(layer.style.parallax);
            set(&mut entity, &picture::IMAGE, name.into());
            set(&mut entity, &picture::FACES_LEFT, flip.horizontal);
            set(&mut entity, &picture::UPSIDE_DOWN, flip.vertical);
            set(&mut entity, &picture::ROTATION, Milli::of((object.rotation % 360.0).into()));
            set(
                &mut entity,
                &picture::OPACITY,
                if style.visible && !object.is_hidden { (style.opacity * 100.0).round() as i32 } else { 0 },
            );
            set(&mut entity, &picture::TINT, style.tint);
            set(&mut entity, &picture::DEPTH, self.level.layers.len() as i32);
            set(&mut entity, &picture::PARALLAX[0], across);
            set(&mut entity, &picture::PARALLAX[1], down);
        }
        entity
    }

    /// Its class, its properties and what a box cannot say of its shape, as lines of `key = value`.
    fn describe(&self, object: &Object, is_picture: bool) -> String {
        let class = Some(&object.class)
            .filter(|class| !class.is_empty() && !object.name.is_empty())
            .map(|class| format!("class = {class}"));
        let spelled = |points: &[PointF]| {
            points
                .iter()
                .map(|at| rounded(self.to_level(*at)))
                .map(|at| format!(" {},{}", at.x, at.y))
                .collect::<String>()
        };
        let shape = match &object.shape {
            Shape::Polygon(points) => Some(format!("polygon ={}", spelled(points))),
            Shape::Polyline(points) => Some(format!("polyline ={}", spelled(points))),
            Shape::Text(text) => Some(format!("text = {text}")),
            Shape::Ellipse => Some("shape = ellipse".into()),
            _ => None,
        };
        let rotation = (object.rotation != 0.0 && !is_picture).then(|| format!("rotation = {}", object.rotation));
        let properties = object.properties.iter().map(|(name, value)| format!("{name} = {value}"));
        class.into_iter().chain(properties).chain(shape).chain(rotation).collect::<Vec<_>>().join("\n")
    }

    /// An entity of `kind` in the object's place, with the object's own picture if it has one.
    fn entity_of_kind(&mut self, kind: Kind, object: &Object, area: RectF) -> Entity {
        let declared = kind.declaration();
        let is_centred = declared.look == Look::Centred;
        let feet =
            if is_centred { area.centre() + PointF::new(0.0, declared.size.height as f32 / 2.0) } else { area.feet() };
        let mut entity = Entity::new(kind, rounded(feet));
        if kind.fields().any(|field| *field == route::PATH.field) {
            self.give_path(&mut entity, object, area);
        }
        let Some((tile, flip)) = object
            .tile
            .as_ref()
            .filter(|(tile, _)| tile.frames.first().is_some_and(|(cut, _)| cut.image.content.is_some()))
            .filter(|(tile, _)| !self.artwork.is_blank(tile))
        else {
            return entity;
        };
        let part = self.artwork.visible_part(tile);
        let natural = tile.frames.first().map_or(1, |(cut, _)| cut.area.size().height.max(1));
        let unflipped = RectF::new(
            area.corner.x + part.corner.x * area.size.x,
            area.corner.y + part.corner.y * area.size.y,
            part.size.x * area.size.x,
            part.size.y * area.size.y,
        );
        let mirror = kind.field_shown_as(Handle::Mirror).filter(|_| flip.horizontal);
        let body = pixels(unflipped.moved(PointF::new(
            if mirror.is_some() { (area.centre().x - unflipped.centre().x) * 2.0 } else { 0.0 },
            0.0,
        )));
        let offset = match declared.look {
            Look::Centred => area.centre() - unflipped.centre(),
            Look::Across => area.corner - PointF::new(area.corner.x, unflipped.corner.y),
            _ => area.feet() - unflipped.feet(),
        };
        let scale = Milli::of(f64::from(area.size.y) / f64::from(natural));
        let side = |length: i32| length.clamp(4, Variant::LARGEST_SIDE);
        let sprite = self.artwork.sprite(tile, scale, (offset.x.round() as i16, offset.y.round() as i16), false);
        entity.variant = sprite.and_then(|sprite| {
            self.artwork.variant(kind, sprite, Size::new(side(body.size().width), side(body.size().height)))
        });
        if entity.variant.is_some() {
            entity.at = body.feet().limited();
            if let Some(field) = mirror {
                entity.props.insert(field, Value::Flag(true));
            }
        }
        entity
    }

    /// The entity follows a polygon or polyline, or the long side of a large box. For any other object it stands still.
    fn give_path(&self, entity: &mut Entity, object: &Object, area: RectF) {
        let size = entity.kind.declaration().size;
        let centre = area.centre();
        let stops: Vec<Point> = match &object.shape {
            Shape::Polyline(points) | Shape::Polygon(points) => {
                points.iter().take(limits::PATH_POINTS).map(|at| rounded(self.to_level(*at))).collect()
            }
            _ if object.tile.is_some() || area.size.x.max(area.size.y) < (size.width * 3 / 2) as f32 => Vec::new(),
            _ if area.size.x > area.size.y => {
                [area.corner.x, area.end().x].map(|x| rounded(PointF::new(x, centre.y))).into()
            }
            _ => [area.corner.y, area.end().y].map(|y| rounded(PointF::new(centre.x, y))).into(),
        };
        entity.at = stops.first().map_or(entity.at, |first| (*first + Point::new(0, size.height / 2)).limited());
        set(entity, &route::PATH, stops.iter().skip(1).map(|stop| (*stop - stops[0]).limited()).collect());
        set(entity, &route::LOOP, matches!(object.shape, Shape::Polygon(_)));
    }
}
