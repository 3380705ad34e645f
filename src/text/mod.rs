//! Bytes, spans, lines and TOML. Knows nothing of changelogs or of their formats.

mod count;
mod decode;
mod diff;
mod escape;
mod lines;
mod normalize;
mod span;
mod strings;
pub(crate) mod toml;

pub(crate) use count::{FxIndexMap, FxIndexSet, most_common};
pub(crate) use decode::{DecodeError, MAX_BYTES, Source, before_conversion};
pub(crate) use diff::line_differ;
pub(crate) use escape::{defused, is_harmless, is_hazard, printable, printable_path};
pub(crate) use lines::{Lines, Position, Unit};
pub(crate) use normalize::{OffsetMap, line_end_at};
pub(crate) use span::{Cursor, Located, Sorted, Span, gaps, located, merged};
pub(crate) use strings::{
    Edit, LONGEST_EXAMPLE, LONGEST_QUOTE, abridged, after_last, alphanumerics, capitalized, difference, edit_between,
    filled_lines, nearest, next_line_end, quote, run_length, split_run, with_replaced,
};
