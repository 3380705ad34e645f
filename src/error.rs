//! Why a text could not be linted or fixed.

use crate::text::MAX_BYTES;

/// The most lists and quotations that one line may open.
pub(crate) const MAX_DEPTH: usize = 200;

/// The most findings in one text, and the most places at which one check may fail.
pub(crate) const MAX_FINDINGS: usize = 250_000;

/// Why a text could not be linted or fixed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is larger than 64 MiB.
    #[error("the text is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The text has so many lines, entries, links and words that checking it could take more than 1 GB of memory.
    #[error("it has more entries, links and words than the limit on memory allows; move old releases to another file")]
    TooManyParts,
    /// The text has more than 250,000 findings.
    #[error("it has more findings than the limit of {MAX_FINDINGS}")]
    TooManyFindings,
    /// A line opens more than 200 lists or quotations.
    #[error("lists or quotations are nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// A fragment or a description passes a limit. Only the command reads those.
    #[doc(hidden)]
    #[error("{0}")]
    FragmentLimit(&'static str),
    /// The fix of the named rule keeps making work for itself or for another rule.
    #[error("fixing does not settle: the fix of `{0}` is needed again and again")]
    Unsettled(String),
}
