//! Bytes, spans, lines and TOML. Knows nothing of changelogs or of their formats.

mod converted;
mod count;
mod decode;
mod edit;
mod escape;
mod lines;
mod normalize;
mod scan;
mod similarity;
mod span;
pub(crate) mod toml;

pub(crate) use converted::before_conversion;
pub(crate) use count::{FxIndexMap, FxIndexSet, most_common};
pub(crate) use decode::{DecodeError, MAX_BYTES, Source};
pub(crate) use edit::{LONGEST_EXAMPLE, LONGEST_QUOTE, abridged, difference, quote, with_replaced};
pub(crate) use escape::{defused, is_hazard, printable, printable_path};
pub(crate) use lines::{Lines, Position, Unit};
pub(crate) use normalize::{OffsetMap, line_end_at};
pub(crate) use scan::{after_last, filled_lines, next_line_end, run_length, split_run};
pub(crate) use similarity::{Edit, edit_between, nearest};
pub(crate) use span::{Cursor, Located, Sorted, Span, gaps, located, merged};
