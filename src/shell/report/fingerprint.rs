//! Names a finding in a way that survives the moving of lines.
//!
//! CI services store fingerprints and compare them between runs, so nothing here may ever change.

use std::fmt;

use rustc_hash::FxHashMap;

use super::FileReport;
use crate::finding::Finding;

/// Characters of a part that count. Findings that agree so far are told apart by their order.
const LONGEST_PART: usize = 256;

/// A 128-bit FNV-1a hash. Unlike the hashers of `std`, it is the same on every platform and with every compiler.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u128);

impl Fingerprint {
    const EMPTY: Self = Self(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d);
    const PRIME: u128 = (1 << 88) + 0x13b;

    /// Adds `part`, and a byte to end it that UTF-8 never holds.
    fn and(self, part: &str) -> Self {
        Self(part.bytes().chain([0xff]).fold(self.0, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(Self::PRIME)))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

/// Each finding of `file`, with its fingerprint. `path` is the file's place in the repository.
pub(super) fn fingerprinted<'f>(
    file: &'f FileReport,
    path: &str,
) -> impl Iterator<Item = (&'f Finding, Fingerprint)> + use<'f> {
    let of_file = Fingerprint::EMPTY.and(path);
    let mut occurrences = FxHashMap::<_, usize>::default();
    file.findings.iter().map(move |finding| {
        let underlined = finding.span.of(file.lines.text());
        let shared = of_file.and(&finding.rule).and(&essence(&finding.release)).and(&essence(underlined));
        let occurrence = occurrences.entry(shared).or_default();
        *occurrence += 1;
        (finding, shared.and(&occurrence.to_string()))
    })
}

/// Without white space, which differs between checkouts and when an entry is wrapped anew.
fn essence(text: &str) -> String {
    text.chars().filter(|character| !character.is_ascii_whitespace()).take(LONGEST_PART).collect()
}
