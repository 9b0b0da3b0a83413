//! What has changed in a level, away from the actors: one number for each thing and one bit for each cell, all 0 at first.
//! States share the chunks that they have not changed.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

const CHUNK: usize = 64;
/// More slots than the things and cells of the largest level need.
const MOST_SLOTS: u32 = 4_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, u32)>", into = "Vec<(u32, u32)>")]
pub struct Memory(Arc<Vec<Option<Arc<[u32; CHUNK]>>>>);

impl Memory {
    pub fn get(&self, slot: u32) -> u32 {
        let slot = slot as usize;
        self.0.get(slot / CHUNK).and_then(Option::as_ref).map_or(0, |chunk| chunk[slot % CHUNK])
    }

    /// The slots that are not 0, with their values.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        let chunks = self.0.iter().enumerate().filter_map(|(index, chunk)| Some((index, chunk.as_ref()?)));
        chunks.flat_map(|(index, chunk)| ((index * CHUNK) as u32..).zip(**chunk)).filter(|(_, value)| *value != 0)
    }

    pub fn set(&mut self, slot: u32, value: u32) {
        if self.get(slot) == value || slot >= MOST_SLOTS {
            return;
        }
        let chunks = Arc::make_mut(&mut self.0);
        let index = slot as usize / CHUNK;
        chunks.resize(chunks.len().max(index + 1), None);
        let chunk = Arc::make_mut(chunks[index].get_or_insert_with(|| Arc::new([0; CHUNK])));
        chunk[slot as usize % CHUNK] = value;
        // Drop empty chunks, so that memories with the same contents compare and hash as equal.
        if value == 0 && *chunk == [0; CHUNK] {
            chunks[index] = None;
            while chunks.pop_if(|last| last.is_none()).is_some() {}
        }
    }
}

impl From<Vec<(u32, u32)>> for Memory {
    fn from(entries: Vec<(u32, u32)>) -> Self {
        let mut memory = Self::default();
        for (slot, value) in entries {
            memory.set(slot, value);
        }
        memory
    }
}

impl From<Memory> for Vec<(u32, u32)> {
    fn from(memory: Memory) -> Self {
        memory.iter().collect()
    }
}
