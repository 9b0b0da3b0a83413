//! Things placed in a level, and the copy-on-write store that holds them in order of id.

use crate::field::{FieldValue, Handle};
use crate::kinds::{KeyColour, Look};
use crate::{
    Colour, EntityId, Field, Kind, Link, Milli, Point, Props, Rect, Settings, Shape, Size, Typed, Value, Variant,
};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    pub id: EntityId,
    pub kind: Kind,
    /// The bottom centre of its box, so that it keeps standing when its size changes.
    pub at: Point,
    /// The name of one of the pack's [`Variant`]s.
    pub variant: Option<Arc<str>>,
    pub props: Props,
}

impl Entity {
    /// It gets its id from [`Entities::add`].
    pub fn new(kind: Kind, at: Point) -> Self {
        Self { id: EntityId::default(), kind, at, variant: None, props: Props::default() }
    }

    /// Sets a field that its kind declares.
    #[track_caller]
    pub fn with<T: FieldValue>(mut self, typed: &'static Typed<T>, value: T) -> Self {
        self.kind.debug_assert_declares(&typed.field);
        self.props.set(typed, value);
        self
    }

    pub fn all_links(&self) -> impl Iterator<Item = Link> {
        self.props.iter().flat_map(|(_, value)| if let Value::Links(links) = value { &links[..] } else { &[] }).copied()
    }

    /// The entities that it links to without naming another level.
    pub fn links(&self) -> impl Iterator<Item = EntityId> {
        self.all_links().filter(|link| link.level.is_none()).map(|link| link.entity)
    }

    /// Replaces each link by what `change` gives for it, or drops it.
    pub fn change_links(&mut self, change: impl Fn(Link) -> Option<Link>) {
        for (field, value) in self.props.clone().iter() {
            if let Value::Links(links) = value {
                let kept = links.iter().filter_map(|link| change(*link)).collect();
                self.props.set_over(Props::NONE, field, Value::Links(kept));
            }
        }
    }

    /// Points each link within its level at what `target` gives for it, or drops it.
    pub fn relink(&mut self, target: impl Fn(EntityId) -> Option<EntityId>) {
        self.change_links(|link| if link.level.is_some() { Some(link) } else { target(link.entity).map(Link::from) });
    }
}

/// An entity seen together with its variant, which is what gives it a size, a sprite and field values.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub entity: &'a Entity,
    pub variant: Option<&'a Variant>,
}

impl<'a> Placed<'a> {
    pub fn settings(self) -> Settings<'a> {
        if cfg!(debug_assertions) {
            for (field, _) in self.entity.props.iter() {
                self.entity.kind.debug_assert_declares(field);
            }
        }
        Settings { own: &self.entity.props, inherited: self.variant.map_or(Props::NONE, |variant| &variant.props) }
    }

    /// The value of a field that its kind declares. Any other field panics in a debug build, and gives its default in a
    /// release build.
    #[track_caller]
    pub fn get<T: FieldValue>(self, typed: &Typed<T>) -> T {
        self.entity.kind.debug_assert_declares(&typed.field);
        self.settings().get(typed)
    }

    /// The variant's name, or else the kind's label.
    pub fn label(self) -> &'a str {
        self.variant.map_or(self.entity.kind.declaration().label, |variant| &variant.name)
    }

    fn shown(self, handle: Handle) -> Option<Value> {
        self.entity.kind.field_shown_as(handle).map(|field| self.settings().value(field))
    }

    fn given(self, handle: Handle) -> Option<&'a Value> {
        self.settings().given(self.entity.kind.field_shown_as(handle)?)
    }

    #[inline]
    pub fn size(self) -> Size {
        let declared = self.entity.kind.declaration().size;
        if self.variant.is_none() && self.entity.props.is_empty() { declared } else { self.changed_size(declared) }
    }

    fn changed_size(self, declared: Size) -> Size {
        let base = self.variant.and_then(|variant| variant.size).unwrap_or(declared);
        let side = |handle, base| self.given(handle).and_then(Milli::from_value).map_or(base, Milli::whole);
        if self.is_round() {
            let diameter = side(Handle::Diameter, base.width);
            return Size::new(diameter, diameter);
        }
        Size::new(side(Handle::Width, base.width), side(Handle::Height, base.height))
    }

    pub fn is_round(self) -> bool {
        matches!(self.entity.kind.declaration().look, Look::Round | Look::Disc)
    }

    /// The pose that its fields ask for; empty at rest.
    pub fn pose(self) -> &'static str {
        let field = self.entity.kind.field_shown_as(Handle::Pose);
        match field.map(|field| (&field.shape, self.settings().value(field))) {
            Some((Shape::Choice { options, .. }, Value::Choice(index))) => {
                options.get(usize::from(index)).unwrap_or(&"")
            }
            _ => "",
        }
    }

    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::standing(self.entity.at, self.size())
    }

    pub fn sprite(self) -> &'a str {
        let own = self
            .given(Handle::Sprite)
            .and_then(|value| if let Value::Text(name) = value { Some(&**name) } else { None });
        let of_variant = self.variant.map(|variant| variant.sprite.as_str());
        own.into_iter().chain(of_variant).find(|name| !name.is_empty()).unwrap_or(self.entity.kind.name())
    }

    pub fn tint(self) -> Colour {
        match self.shown(Handle::Tint) {
            Some(Value::Colour(colour)) => colour,
            Some(choice) => KeyColour::from_value(&choice).map_or(Colour::WHITE, KeyColour::colour),
            None => Colour::WHITE,
        }
    }

    pub fn is_mirrored(self) -> bool {
        self.shown(Handle::Mirror) == Some(Value::Flag(true))
    }

    pub fn loops(self) -> bool {
        self.shown(Handle::Loop) == Some(Value::Flag(true))
    }

    /// Its path field and that path's points, relative to the entity.
    pub fn path(self) -> Option<(&'static Field, Arc<[Point]>)> {
        let field = self.entity.kind.fields().find(|field| matches!(field.shape, Shape::Path { .. }))?;
        Some((field, FieldValue::from_value(&self.settings().value(field))?))
    }
}

const BUCKETS: usize = 256;

/// Entities in order of id. A clone is one pointer, and an edit copies a 256th of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entities {
    buckets: Arc<[Option<Arc<Vec<Entity>>>; BUCKETS]>,
    count: usize,
}

impl Default for Entities {
    fn default() -> Self {
        Self { buckets: Arc::new([const { None }; BUCKETS]), count: 0 }
    }
}

fn bucket_of(id: EntityId) -> usize {
    (id.0 >> 24) as usize
}

impl TryFrom<Vec<Entity>> for Entities {
    /// An id that two of them have.
    type Error = EntityId;

    fn try_from(mut list: Vec<Entity>) -> Result<Self, EntityId> {
        list.sort_unstable_by_key(|entity| entity.id);
        if let Some([twice, _]) = list.array_windows().find(|[a, b]| a.id == b.id) {
            return Err(twice.id);
        }
        let mut buckets = [const { None }; BUCKETS];
        for run in list.chunk_by(|a, b| bucket_of(a.id) == bucket_of(b.id)) {
            buckets[bucket_of(run[0].id)] = Some(Arc::new(run.to_vec()));
        }
        Ok(Self { buckets: Arc::new(buckets), count: list.len() })
    }
}

impl Entities {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.buckets.iter().flatten().flat_map(|bucket| bucket.iter())
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Entity> {
        self.iter().filter(move |entity| entity.kind == kind)
    }

    fn position(&self, id: EntityId) -> Result<usize, usize> {
        self.buckets[bucket_of(id)]
            .as_ref()
            .map_or(Err(0), |bucket| bucket.binary_search_by_key(&id, |entity| entity.id))
    }

    fn bucket_mut(&mut self, id: EntityId) -> &mut Vec<Entity> {
        Arc::make_mut(Arc::make_mut(&mut self.buckets)[bucket_of(id)].get_or_insert_default())
    }

    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        self.buckets[bucket_of(id)].as_ref()?.get(self.position(id).ok()?)
    }

    /// The id must stay as it is.
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        let index = self.position(id).ok()?;
        self.bucket_mut(id).get_mut(index)
    }

    /// A random id that no entity here has.
    pub fn free_id(&self) -> EntityId {
        std::iter::repeat_with(EntityId::random).find(|id| self.get(*id).is_none()).unwrap_or_default()
    }

    /// Adds `entity` under a new random id.
    pub fn add(&mut self, entity: Entity) -> EntityId {
        let id = self.free_id();
        self.insert(Entity { id, ..entity });
        id
    }

    /// Adds `entity` under an id that depends only on what was added before, so that reading a file twice gives the same level.
    pub fn add_repeatably(&mut self, entity: Entity) -> EntityId {
        let mut ids = fastrand::Rng::with_seed(self.count as u64);
        let id =
            std::iter::repeat_with(|| EntityId(ids.u32(1..))).find(|id| self.get(*id).is_none()).unwrap_or_default();
        self.insert(Entity { id, ..entity });
        id
    }

    /// Adds `entity` under its own id, and returns what had that id before.
    pub fn insert(&mut self, entity: Entity) -> Option<Entity> {
        match self.position(entity.id) {
            Ok(index) => Some(std::mem::replace(&mut self.bucket_mut(entity.id)[index], entity)),
            Err(index) => {
                self.bucket_mut(entity.id).insert(index, entity);
                self.count += 1;
                None
            }
        }
    }

    /// As [`Entities::insert`] for each of `sorted`, which are in order of id, but in one pass.
    pub fn extend(&mut self, sorted: Vec<Entity>) {
        for run in sorted.chunk_by(|a, b| bucket_of(a.id) == bucket_of(b.id)) {
            let bucket = self.bucket_mut(run[0].id);
            let before = bucket.len();
            bucket.splice(..0, run.iter().cloned());
            bucket.sort_by_key(|entity| entity.id);
            bucket.dedup_by_key(|entity| entity.id);
            self.count += bucket.len() - before;
        }
    }

    /// Changes each entity that `wanted` picks. Ids must stay as they are.
    pub fn update(&mut self, wanted: impl Fn(&Entity) -> bool, mut change: impl FnMut(&mut Entity)) {
        for index in 0..BUCKETS {
            if self.buckets[index].as_ref().is_some_and(|bucket| bucket.iter().any(&wanted))
                && let Some(bucket) = &mut Arc::make_mut(&mut self.buckets)[index]
            {
                for entity in Arc::make_mut(bucket).iter_mut().filter(|entity| wanted(entity)) {
                    change(entity);
                }
            }
        }
    }

    /// Takes out the entities that `doomed` picks, and leaves links to them as they are.
    pub fn take(&mut self, doomed: impl Fn(&Entity) -> bool) -> Vec<Entity> {
        let mut taken = Vec::new();
        for index in 0..BUCKETS {
            let Some(bucket) = self.buckets[index].as_ref().filter(|bucket| bucket.iter().any(&doomed)) else {
                continue;
            };
            let (gone, kept): (Vec<_>, Vec<_>) = bucket.iter().cloned().partition(&doomed);
            Arc::make_mut(&mut self.buckets)[index] = (!kept.is_empty()).then(|| Arc::new(kept));
            taken.extend(gone);
        }
        self.count -= taken.len();
        taken
    }

    /// Removes the entities that `doomed` picks, and every link to them.
    pub fn remove(&mut self, doomed: impl Fn(&Entity) -> bool) {
        let taken = self.take(doomed);
        let is_gone = |id| taken.binary_search_by_key(&id, |entity| entity.id).is_ok();
        if !taken.is_empty() {
            self.update(
                |entity| entity.links().any(is_gone),
                |entity| entity.relink(|id| (!is_gone(id)).then_some(id)),
            );
        }
    }
}
