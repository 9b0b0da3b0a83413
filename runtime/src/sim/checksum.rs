//! A digest of a state that does not depend on the machine's word size.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Checksum(pub u64);

impl Checksum {
    pub fn of(value: &(impl Hash + ?Sized)) -> Self {
        let mut digest = Fnv::default();
        value.hash(&mut digest);
        Self(digest.finish())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#018x}", self.0)
    }
}

/// FNV-1a, with lengths and enum tags widened to 64 bits.
#[derive(Default)]
struct Fnv(fnv::FnvHasher);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
