//! The layout of the hash table of common words and software words. The build script shares this file, and fills the
//! table. With the `fst` in its place, a run takes a sixth more instructions on a large file and a third on a small one.
//!
//! A slot holds 30 bits of a word's hash and the word's list, or zeros. So about one other word in a billion passes for
//! a listed one.

/// The largest SCOWL size that holds common words.
pub(super) const COMMON: u64 = 50;
/// Enough that few are full, so that a search is short.
pub(super) const BUCKETS: usize = 1 << 16;
pub(super) const EMPTY: [u8; 4] = [0; 4];

/// Four slots, which fill from the first.
pub(super) type Bucket = [[u8; 4]; 4];

/// The low bits of a slot. A word may be in both lists, and then has two slots.
#[derive(Clone, Copy)]
pub(super) enum List {
    Common = 1,
    Software = 2,
}

/// The search for one word.
pub(super) struct Probe {
    home: usize,
    pub fingerprint: [u8; 4],
}

impl Probe {
    /// The hash is our own, since it must be the same on the machine that builds and on the one that runs.
    pub fn new(packed: u128, list: List) -> Self {
        let fold = |one: u64, other: u64| {
            let product = u128::from(one) * u128::from(other);
            (product >> 64) as u64 ^ product as u64
        };
        let mixed = fold(packed as u64 ^ 0x243f_6a88_85a3_08d3, (packed >> 64) as u64 ^ 0x1319_8a2e_0370_7344);
        let hash = fold(mixed, 0x9e37_79b9_7f4a_7c15);
        Self { home: (hash >> 32) as usize % BUCKETS, fingerprint: ((hash as u32) << 2 | list as u32).to_le_bytes() }
    }

    /// The word is in one of these, with none but full ones before it.
    pub fn buckets(&self) -> impl Iterator<Item = usize> + use<> {
        (self.home..self.home + BUCKETS).map(|bucket| bucket % BUCKETS)
    }
}
