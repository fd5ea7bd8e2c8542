//! The positions that a search has met, by their hashes.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

pub type Visited = HashSet<u64, BuildHasherDefault<AlreadyHashed>>;

#[derive(Default)]
pub struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
