//! What has changed in a level, away from the actors: one number for each thing and one bit for each cell, all 0 at first.
//! States share the chunks that they have not changed.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

const CHUNK: usize = 64;
/// Past every thing and every cell of the largest level.
const MOST_SLOTS: u32 = 4_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, u32)>", into = "Vec<(u32, u32)>")]
pub struct Marks(Arc<Vec<Option<Arc<[u32; CHUNK]>>>>);

impl Marks {
    pub fn get(&self, slot: u32) -> u32 {
        let slot = slot as usize;
        self.0.get(slot / CHUNK).and_then(Option::as_ref).map_or(0, |chunk| chunk[slot % CHUNK])
    }

    pub fn set(&mut self, slot: u32, value: u32) {
        if self.get(slot) == value || slot >= MOST_SLOTS {
            return;
        }
        let (chunks, index) = (Arc::make_mut(&mut self.0), slot as usize / CHUNK);
        chunks.resize(chunks.len().max(index + 1), None);
        let chunk = Arc::make_mut(chunks[index].get_or_insert_with(|| Arc::new([0; CHUNK])));
        chunk[slot as usize % CHUNK] = value;
        // Equal marks must be equal values, however they came about.
        if value == 0 && *chunk == [0; CHUNK] {
            chunks[index] = None;
            while chunks.pop_if(|last| last.is_none()).is_some() {}
        }
    }
}

impl From<Vec<(u32, u32)>> for Marks {
    fn from(entries: Vec<(u32, u32)>) -> Self {
        let mut marks = Self::default();
        entries.into_iter().for_each(|(slot, value)| marks.set(slot, value));
        marks
    }
}

impl From<Marks> for Vec<(u32, u32)> {
    fn from(marks: Marks) -> Self {
        (0..(marks.0.len() * CHUNK) as u32)
            .map(|slot| (slot, marks.get(slot)))
            .filter(|(_, value)| *value != 0)
            .collect()
    }
}
