//! Old words in a new form: prose that became a list, a detail that became an entry, or half of an entry that was split.

use rustc_hash::FxHashSet;

use super::entries::wording;
use super::pairing::Piece;
use crate::changelog::entry::numbers;
use crate::changelog::model::Changelog;
use crate::text::Span;

/// Words are compared in runs of this many, since any two entries share shorter ones.
const RUN: usize = 3;

/// What the lines that a change removed said, in each place.
pub(super) struct RemovedText<'t> {
    runs: FxHashSet<(Option<&'t str>, [&'t str; RUN])>,
    numbers: FxHashSet<&'t str>,
}

impl<'t> RemovedText<'t> {
    /// `lines` are those of `base`, in order.
    pub fn of(base: &'t Changelog, lines: &[Piece<'t>], place: impl Fn(&Piece<'t>) -> Option<&'t str>) -> Self {
        let mut removed = Self { runs: FxHashSet::default(), numbers: FxHashSet::default() };
        for passage in lines.chunk_by(|one, next| one.index + 1 == next.index && one.release == next.release) {
            let (Some(first), Some(last)) = (passage.first(), passage.last()) else { continue };
            let (span, place) = (Span::new(first.span.start(), last.span.end()), place(first));
            removed.runs.extend(runs(base, span).into_iter().map(|run| (place, run)));
            removed.numbers.extend(numbers(base, span));
        }
        removed
    }

    /// Whether it had, in that `place`, all that `head` says and cites at `span`.
    pub fn had(&self, head: &'t Changelog, span: Span, place: Option<&'t str>) -> bool {
        let runs = if self.runs.is_empty() { Vec::new() } else { runs(head, span) };
        !runs.is_empty()
            && runs.into_iter().all(|run| self.runs.contains(&(place, run)))
            && numbers(head, span).all(|number| self.numbers.contains(number))
    }
}

fn runs(changelog: &Changelog, span: Span) -> Vec<[&str; RUN]> {
    let words: Vec<_> = wording(changelog, span).collect();
    words.windows(RUN).filter_map(|run| run.try_into().ok()).collect()
}
