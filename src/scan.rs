//! Runs of bytes of one class. `memchr` knows no classes.

use std::ops::RangeInclusive;

use wide::u8x16;

/// How many bytes are tested at once.
const NARROW: usize = 16;
/// The same where every hit is wanted, not only the next.
const WIDE: usize = 64;

/// The length of the longest start of `text` whose bytes are all `wanted`.
pub(crate) fn run_length(text: &str, wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| wanted(byte)).count()
}

/// Splits `text` after its longest start of `wanted` bytes. `wanted` must treat all non-ASCII bytes alike.
pub(crate) fn split_run(text: &str, wanted: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(run_length(text, wanted))
}

/// What follows the last of the ASCII `marks`, or else all of `text`. On a short text, this beats `rsplit`.
#[inline]
pub(crate) fn after_last<'t>(text: &'t str, marks: &[u8]) -> &'t str {
    &text[text.bytes().rposition(|byte| marks.contains(&byte)).map_or(0, |mark| mark + 1)..]
}

/// Where the next byte in one of `ranges` is, or else the end. For the searches that cover a whole text.
#[inline(always)]
pub(crate) fn next_in<const N: usize>(bytes: &[u8], mut from: usize, ranges: [RangeInclusive<u8>; N]) -> usize {
    while from < bytes.len() {
        match hits::<NARROW>(bytes, from, &ranges) {
            0 => from += NARROW,
            found => return from + found.trailing_zeros() as usize,
        }
    }
    bytes.len()
}

/// What stands between the spaces, tabs and LFs of `text`.
pub(crate) fn chunks(text: &str) -> impl Iterator<Item = &str> {
    separated(text, [b' '..=b' ', b'\t'..=b'\n'])
}

/// What stands between ASCII `separators`, unless it is nothing.
#[inline(always)]
pub(crate) fn separated<const N: usize>(text: &str, separators: [RangeInclusive<u8>; N]) -> impl Iterator<Item = &str> {
    let (mut start, mut searched, mut found) = (0, 0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while start < text.len() {
                while found == 0 && searched < text.len() {
                    found = hits::<WIDE>(text.as_bytes(), searched, &separators);
                    searched += WIDE;
                }
                let end = if found == 0 { text.len() } else { searched - WIDE + found.trailing_zeros() as usize };
                found &= found.wrapping_sub(1);
                let piece = &text[std::mem::replace(&mut start, end + 1)..end];
                if !piece.is_empty() {
                    return Some(piece);
                }
            }
            None
        },
    )
}

/// A bit for each of the `WINDOW` bytes from `from` on, set if the byte is in one of `ranges`.
#[inline(always)]
fn hits<const WINDOW: usize>(bytes: &[u8], from: usize, ranges: &[RangeInclusive<u8>]) -> u64 {
    let in_lane = |lane: &[u8; NARROW]| {
        let in_range = |range: &RangeInclusive<u8>| {
            let above_start = u8x16::from_array(*lane) - u8x16::splat(*range.start());
            above_start.min(u8x16::splat(range.end() - range.start())).simd_eq(above_start)
        };
        ranges.iter().map(in_range).fold(u8x16::ZERO, |all, more| all | more).to_bitmask()
    };
    let all_at_once = |window: &[u8; WINDOW]| {
        window.as_chunks().0.iter().rev().fold(0, |later, lane| later << NARROW | u64::from(in_lane(lane)))
    };
    let rest = &bytes[from..];
    match (rest.first_chunk(), bytes.last_chunk()) {
        (Some(window), _) => all_at_once(window),
        (None, Some(window)) => all_at_once(window) >> (WINDOW - rest.len()),
        (None, None) => {
            let mut padded = [0; WINDOW];
            padded[WINDOW - rest.len()..].copy_from_slice(rest);
            all_at_once(&padded) >> (WINDOW - rest.len())
        }
    }
}
