//! The words that a slip in one text may have been meant as, in a form that rules most other words out at once.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use rustc_hash::FxBuildHasher;

use super::dictionary;
use super::word::{Latitude, Trigrams, Word};

/// Far more than a changelog has distinct words, yet few enough to stay in the cache.
const SIEVE_BITS: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct Targets {
    trigrams: Trigrams,
    /// The bit at each word's hash is set.
    sieve: [u64; SIEVE_BITS / 64],
}

impl Targets {
    /// The software words, to begin with.
    pub fn new() -> Self {
        static SOFTWARE: LazyLock<Targets> = LazyLock::new(|| {
            let mut targets = Targets { trigrams: Trigrams::new(), sieve: [0; SIEVE_BITS / 64] };
            dictionary::software_words().for_each(|word| targets.add(word));
            targets
        });
        SOFTWARE.clone()
    }

    pub fn add(&mut self, word: Word) {
        let (index, bit) = place_in_sieve(word);
        self.sieve[index] |= bit;
        self.trigrams.add(word);
    }

    /// Calls `visit` with each of them that `word` may be a slip for, and with a few words that were never added.
    pub fn for_each_near(&self, word: Word, latitude: Latitude, mut visit: impl FnMut(Word)) {
        word.for_each_repair(
            &self.trigrams,
            latitude,
            #[inline(always)]
            |repair| {
                let (index, bit) = place_in_sieve(repair);
                if self.sieve[index] & bit != 0 {
                    visit(repair);
                }
            },
        );
    }
}

fn place_in_sieve(word: Word) -> (usize, u64) {
    let place = FxBuildHasher.hash_one(word) as usize % SIEVE_BITS;
    (place / 64, 1 << (place % 64))
}
