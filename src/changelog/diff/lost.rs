//! The entries that a change takes out of a release which it keeps, and of which it leaves nothing.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::pairing::{Pairing, Piece};
use super::phrases::Phrases;
use super::removed::points_to_older_notes;
use super::restoration::Restorer;
use crate::changelog::entry::{Verb, numbers};
use crate::changelog::model::{Changelog, Entry};
use crate::finding::Fix;
use crate::text::{Sorted, Span};

/// What stands for an empty list, such as "No changes yet", has at most so many words.
const LONGEST_PLACEHOLDER: usize = 4;

/// Lost entries that stood in a row.
#[derive(Clone)]
pub(crate) struct Loss {
    /// The entry or the heading beside which they stood.
    pub span: Span,
    pub entries: Vec<LostEntry>,
    /// The name of their release, if it is published.
    pub published_in: Option<String>,
    /// What puts them back, and then each link definition that went with them. Empty if their place is gone.
    pub restoration: Vec<Fix>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct LostEntry {
    /// Without its scope, its citations and its credits.
    pub words: String,
    /// The last number that it cites.
    pub number: Option<String>,
}

/// How a change has paired the parts of a changelog, which shows what it has removed.
pub(super) struct Removal<'r> {
    pub base: &'r Changelog,
    pub head: &'r Changelog,
    pub lines: &'r Pairing<'r>,
    pub entries: &'r Pairing<'r>,
    pub headings: &'r Pairing<'r>,
    /// The names of the base's published releases.
    pub published: &'r FxHashSet<&'r str>,
    pub makes_release: bool,
}

impl Removal<'_> {
    /// In the order of the base.
    pub fn losses(&self) -> Vec<Loss> {
        let Self { base, head, entries, headings, .. } = *self;
        let restorer = LazyCell::new(|| Restorer::new(base, head, &entries.lineages, &headings.lineages));
        let is_in_row = |one: &&Piece<'_>, next: &&Piece<'_>| {
            one.index + 1 == next.index && base.entries[one.index].is_beside(&base.entries[next.index], base)
        };
        let describe = |piece: &&Piece<'_>| LostEntry {
            words: own_words(base, &base.entries[piece.index]).to_owned(),
            number: numbers(base, piece.span).last().map(str::to_owned),
        };
        let loss = |row: &[&Piece<'_>]| {
            let first = row.first()?;
            let (span, restoration) = restorer.restore(first.index..first.index + row.len());
            let published_in = self.published.contains(first.release).then(|| first.release.to_owned());
            Some(Loss { span, entries: row.iter().map(describe).collect(), published_in, restoration })
        };
        self.lost_entries().chunk_by(is_in_row).filter_map(loss).collect()
    }

    fn lost_entries(&self) -> Vec<&Piece<'_>> {
        let Self { base, head, lines, .. } = *self;
        // Where all is gone, the published releases are reported.
        if self.entries.removed.is_empty() || (head.text().is_empty() && !self.published.is_empty()) {
            return Vec::new();
        }
        let [deleted, written] = [&lines.removed, &lines.added].map(|all| Vec::from_iter(all.iter().map(|it| it.span)));
        let (kept, is_archiving) = (head.lasting_names(), points_to_older_notes(head, &written));
        // A release may leave out what it finds unreleased, and a published one that is gone is a fault of its own.
        let is_owed = |release: &str| {
            if self.published.contains(release) { !is_archiving && kept.contains(release) } else { !self.makes_release }
        };
        let cited = LazyCell::new(|| FxHashSet::from_iter(numbers(head, Span::new(0, head.text().len()))));
        let newly_cited: FxHashSet<_> = written.iter().flat_map(|&line| numbers(head, line)).collect();
        let anywhere = LazyCell::new(|| Phrases::of(head.text()));
        let new = LazyCell::new(|| Phrases::of(&Vec::from_iter(lines.added.iter().map(|it| it.text)).join("\n")));
        let leaves_no_trace = |entry: &Entry| match (own_words(base, entry), Vec::from_iter(numbers(base, entry.span)))
        {
            (words, own) if own.is_empty() => {
                !is_placeholder(base, entry) && !new.has_words_of(words) && !anywhere.has_phrases_of(words)
            }
            (words, own) => {
                // A template's line has a placeholder for its number.
                own.iter().any(|number| number.parse::<u64>().is_ok())
                    && !own.iter().all(|number| cited.contains(number))
                    && !own.iter().any(|number| newly_cited.contains(number))
                    && !new.has_phrases_of(words)
            }
        };
        // Markup around an entry can hide it without deleting it.
        let gone = self.entries.removed.iter().filter(|piece| deleted.any_overlaps(piece.span));
        gone.filter(|piece| is_owed(piece.release) && leaves_no_trace(&base.entries[piece.index])).collect()
    }
}

fn own_words<'c>(changelog: &'c Changelog, entry: &Entry) -> &'c str {
    entry.parts(changelog).words.of(changelog.text())
}

fn is_placeholder(changelog: &Changelog, entry: &Entry) -> bool {
    let is_short = entry.span.of(changelog.text()).split_whitespace().nth(LONGEST_PLACEHOLDER).is_none();
    let is_alone = || {
        let at = changelog.entries.partition_point(|other| other.span < entry.span);
        changelog.entries.iter().take(at + 2).skip(at.saturating_sub(1)).filter(|it| it.list == entry.list).count() == 1
    };
    entry.says_nothing(changelog) || (is_short && is_alone() && Verb::opening(changelog.text(), entry.span).is_none())
}
