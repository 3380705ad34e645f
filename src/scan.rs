//! Runs of bytes of one class. `memchr` knows no classes.

use std::ops::RangeInclusive;

use wide::u8x16;

/// The length of the longest start of `text` whose bytes are all `wanted`.
pub(crate) fn run_length(text: &str, wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| wanted(byte)).count()
}

/// Splits `text` after its longest start of `wanted` bytes. `wanted` must treat all non-ASCII bytes alike.
pub(crate) fn split_run(text: &str, wanted: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(run_length(text, wanted))
}

/// Where the next byte in one of `ranges` is, or else the end. For the searches that cover a whole text.
#[inline(always)]
pub(crate) fn next_in<const N: usize>(bytes: &[u8], mut from: usize, ranges: [RangeInclusive<u8>; N]) -> usize {
    let hits = |window: &[u8; 16]| {
        let in_range = |range: &RangeInclusive<u8>| {
            let above_start = u8x16::from_array(*window) - u8x16::splat(*range.start());
            above_start.min(u8x16::splat(range.end() - range.start())).simd_eq(above_start)
        };
        ranges.iter().map(in_range).fold(u8x16::ZERO, |all, more| all | more).to_bitmask()
    };
    while let Some(window) = bytes[from..].first_chunk() {
        match hits(window) {
            0 => from += window.len(),
            found => return from + found.trailing_zeros() as usize,
        }
    }
    let rest = &bytes[from..];
    let length = match bytes.last_chunk() {
        Some(window) => rest.len().min((hits(window) >> (window.len() - rest.len())).trailing_zeros() as usize),
        None => rest.iter().take_while(|byte| !ranges.iter().any(|range| range.contains(byte))).count(),
    };
    from + length
}

/// What stands between the spaces, tabs and LFs of `text`.
pub(crate) fn chunks(text: &str) -> impl Iterator<Item = &str> {
    separated(text, [b' '..=b' ', b'\t'..=b'\n'])
}

/// What stands between ASCII `separators`, unless it is nothing.
#[inline(always)]
pub(crate) fn separated<const N: usize>(text: &str, separators: [RangeInclusive<u8>; N]) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let all = std::iter::from_fn(move || {
        let end = (start < text.len()).then(|| next_in(text.as_bytes(), start, separators.clone()))?;
        text.get(std::mem::replace(&mut start, end + 1)..end)
    });
    all.filter(|piece| !piece.is_empty())
}
