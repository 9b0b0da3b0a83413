//! Values for fields and rules. They are drawn from the declarations, so a field added later is hunted too.

use foothold_shared::{Field, Milli, Props, Shape, Value};
use proptest::prelude::*;
use proptest::sample::Index;

/// A place in a field's range.
#[derive(Clone, Copy, Debug)]
pub enum Amount {
    /// In hundredths of the default.
    NearDefault(i32),
    /// In thousandths of the way from its least to its most.
    Share(i32),
}

#[derive(Clone, Debug)]
pub struct Setting {
    field: Index,
    amount: Amount,
}

pub fn settings(most: usize) -> impl Strategy<Value = Vec<Setting>> {
    let amount = prop_oneof![
        3 => (20..300).prop_map(Amount::NearDefault),
        3 => (0..=1_000).prop_map(Amount::Share),
        1 => (0..=100).prop_map(Amount::Share),
        1 => Just(Amount::Share(0)),
        1 => Just(Amount::Share(1_000)),
    ];
    let setting = (any::<Index>(), amount).prop_map(|(field, amount)| Setting { field, amount });
    prop::collection::vec(setting, 0..=most)
}

/// Sets one of `fields` for each of `settings`.
pub fn apply(settings: &[Setting], fields: impl Iterator<Item = &'static Field>, props: &mut Props) {
    let fields: Vec<_> = fields.filter(|field| value(field, Amount::Share(0)).is_some()).collect();
    for setting in settings.iter().filter(|_| !fields.is_empty()) {
        let field = *setting.field.get(&fields);
        props.insert(field, value(field, setting.amount).unwrap());
    }
}

/// `None` for a field that play does not read, or that a piece sets for itself.
fn value(field: &Field, amount: Amount) -> Option<Value> {
    let (Amount::NearDefault(number) | Amount::Share(number)) = amount;
    Some(match field.shape {
        Shape::Flag { default } => Value::Flag(!default),
        Shape::Number { default, least, most, .. } => field.nearest(Milli(match amount {
            Amount::NearDefault(percent) => (i64::from(default.0.max(1_000)) * i64::from(percent) / 100) as i32,
            Amount::Share(share) => least.0 + (i64::from(most.0 - least.0) * i64::from(share) / 1_000) as i32,
        })),
        Shape::Choice { options, .. } => Value::Choice((number as usize % options.len()) as u8),
        Shape::Set { options, .. } => Value::Set(number as u32 % (1 << options.len())),
        Shape::Text { .. }
        | Shape::Colour { .. }
        | Shape::Path { .. }
        | Shape::Links { .. }
        | Shape::Level
        | Shape::Asset { .. }
        | Shape::Keys { .. } => return None,
    })
}
