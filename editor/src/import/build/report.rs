//! Notes for the designer on what was guessed and what was left out.

use super::builder::Builder;
use crate::import::map::Layer;
use crate::import::role::Role;
use crate::import::subject::Subject;
use crate::import::{own, words};
use foothold_shared::Problem;
use std::collections::BTreeSet;

impl Builder<'_> {
    pub fn report_guesses(&mut self, guessed: &[(&Subject, u64)]) {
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

    pub fn report_losses(&mut self) {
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
        let names: BTreeSet<_> = unused.map(|(name, _)| name.as_str()).collect();
        if !names.is_empty() {
            let names = names.into_iter().take(20).collect::<Vec<_>>().join(", ");
            self.notes.push(Problem::warning(format!("The properties of layers and tiles were left out: {names}")));
        }
    }
}
