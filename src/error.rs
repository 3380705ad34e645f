//! Why a text could not be linted or fixed.

use crate::markdown::MAX_DEPTH;
use crate::source::MAX_BYTES;

/// Why a text could not be linted or fixed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is larger than 64 MiB.
    #[error("the text is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// A line opens more than 200 lists or quotations.
    #[error("lists or quotations are nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// The fix of the named rule keeps making work for itself or for another rule.
    #[error("fixing does not settle: the fix of `{0}` is needed again and again")]
    Unsettled(String),
}
