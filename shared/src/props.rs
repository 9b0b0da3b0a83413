//! The values that a designer has set, and how they stack over each other and the defaults.

use crate::field::FieldValue;
use crate::{Field, Typed, Value};
use std::sync::Arc;

/// Only the fields that were set, in order of key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Props(Option<Arc<Vec<(&'static Field, Value)>>>);

impl Props {
    pub const NONE: &'static Self = &Self(None);

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(&'static Field, Value)> {
        self.0.iter().flat_map(|entries| entries.iter())
    }

    pub fn value(&self, field: &Field) -> Option<&Value> {
        debug_assert!(!self.has_namesake_of(field), "`{}` is another field here", field.key);
        self.iter().find(|(own, _)| *own == field).map(|(_, value)| value)
    }

    pub fn insert(&mut self, field: &'static Field, value: Value) {
        debug_assert!(!self.has_namesake_of(field), "`{}` is another field here", field.key);
        let entries = Arc::make_mut(self.0.get_or_insert_default());
        match entries.binary_search_by_key(&field.key, |(own, _)| own.key) {
            Ok(index) => entries[index] = (field, value),
            Err(index) => entries.insert(index, (field, value)),
        }
    }

    /// Whether a different field is set under the key of `field`, which means that the caller has mixed up two kinds.
    fn has_namesake_of(&self, field: &Field) -> bool {
        self.iter().any(|(own, _)| *own != field && own.key == field.key)
    }

    pub fn remove(&mut self, field: &Field) {
        if self.value(field).is_some() {
            *self = self.iter().filter(|(own, _)| *own != field).cloned().collect();
        }
    }

    pub fn set<T: FieldValue>(&mut self, typed: &'static Typed<T>, value: T) {
        self.insert(&typed.field, value.into_value());
    }

    pub fn with<T: FieldValue>(mut self, typed: &'static Typed<T>, value: T) -> Self {
        self.set(typed, value);
        self
    }

    /// Sets `value`, or stops setting the field where `inherited` and the default already give that value.
    pub fn set_over(&mut self, inherited: &Self, field: &'static Field, value: Value) {
        if Settings::of(inherited).value(field) == value {
            self.remove(field);
        } else {
            self.insert(field, value);
        }
    }
}

impl FromIterator<(&'static Field, Value)> for Props {
    fn from_iter<I: IntoIterator<Item = (&'static Field, Value)>>(entries: I) -> Self {
        let mut props = Self::default();
        for (field, value) in entries {
            props.insert(field, value);
        }
        props
    }
}

/// Values in force: a level's rules over its pack's, or an entity's fields over its variant's, then the defaults.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'a> {
    pub own: &'a Props,
    pub inherited: &'a Props,
}

impl<'a> Settings<'a> {
    pub fn of(own: &'a Props) -> Self {
        Self { own, inherited: Props::NONE }
    }

    /// The value, unless the default applies.
    pub fn given(self, field: &Field) -> Option<&'a Value> {
        self.own.value(field).or_else(|| self.inherited.value(field))
    }

    pub fn value(self, field: &Field) -> Value {
        self.given(field).cloned().unwrap_or_else(|| field.default_value())
    }

    pub fn get<T: FieldValue>(self, typed: &Typed<T>) -> T {
        T::from_value(&self.value(&typed.field)).unwrap_or_default()
    }
}
