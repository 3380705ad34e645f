//! The number by which a new entry names its change, and what the old entries' numbers stand for.

use crate::changelog::citation::{IdKind, Reference};
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::names::words;
use crate::changelog::parts::Part;
use crate::facts::MergedPullRequests;
use crate::text::{Sorted, Span};

/// A history that has merged fewer pull requests before a number is too short to say that this one was never merged.
const FEWEST_MERGED: usize = 5;
/// How many words of a title are looked for in an entry.
const MOST_WORDS_OF_A_TITLE: usize = 30;
/// Shorter words are mostly those that any two sentences share.
const SHORTEST_TELLING_WORD: usize = 4;

/// A citation by number.
#[derive(Clone, Copy)]
pub(crate) struct Numbered<'c> {
    pub reference: &'c Reference,
    pub id: Span,
    pub number: u64,
    /// Absent if neither a URL nor the label tells.
    pub is_issue: Option<bool>,
}

impl<'c> Numbered<'c> {
    /// Nothing if it names another repository than `own`. A fork, or a former home, has the same name.
    pub fn of(text: &str, reference: &'c Reference, own: Option<&str>) -> Option<Self> {
        let citation = reference.in_url.or(reference.in_label).filter(|it| it.kind == IdKind::Number)?;
        // Where label and URL disagree, that is the fault, and neither number can be judged.
        if reference.in_label.is_some_and(|label| !label.id.is_empty() && label.id.of(text) != citation.id.of(text)) {
            return None;
        }
        let name = |repository: &str| repository.rsplit('/').next().map(str::to_ascii_lowercase);
        let is_foreign = citation.repository.is_some_and(|it| own.is_some_and(|own| name(it.of(text)) != name(own)));
        let is_merge_request = reference.label.is_some_and(|label| label.of(text).starts_with('!'));
        let is_pull = |route: &str| ["pull", "merge"].iter().any(|start| route.starts_with(start));
        let is_issue = reference.route_name(text).map(|route| !is_pull(route)).or(is_merge_request.then_some(false));
        // A link to another tracker is neither.
        let is_tracked_here = reference.url.is_none() || reference.in_url.is_some();
        let number =
            citation.id.of(text).parse().ok().filter(|&number| number > 0 && !is_foreign && is_tracked_here)?;
        Some(Self { reference, id: reference.in_label.unwrap_or(citation).id, number, is_issue })
    }

    /// Of the citations that stand apart from the entry's words, the likeliest to mean the pull request `pr`.
    pub fn likeliest(changelog: &'c Changelog, entry: &Entry, own: Option<&str>, pr: u64) -> Option<Self> {
        let references = entry.parts(changelog).attributions_in(changelog, Part::Link).references;
        let numbered = references.iter().filter_map(|reference| Self::of(changelog.text(), reference, own));
        numbered.min_by_key(|it| (it.is_issue == Some(true), it.number.abs_diff(pr)))
    }

    /// Absent if `merged` does not reach back far enough to tell.
    pub fn is_merged(self, merged: &MergedPullRequests) -> Option<bool> {
        let is_merged = merged.contains_key(&self.number);
        (is_merged || merged.range(..self.number).nth(FEWEST_MERGED - 1).is_some()).then_some(is_merged)
    }

    /// How many words in the title of this merged pull request `text` has too, and how many there are.
    pub fn title_words_in(self, text: &str, merged: &MergedPullRequests) -> Option<(usize, usize)> {
        let telling = words(&merged.get(&self.number)?.title).filter(|word| word.len() >= SHORTEST_TELLING_WORD);
        let title: Vec<_> = telling.take(MOST_WORDS_OF_A_TITLE).collect();
        let shared = title.iter().filter(|wanted| words(text).any(|word| word.eq_ignore_ascii_case(wanted)));
        Some((shared.count(), title.len()))
    }
}

/// The numbers of the pull requests and issues that are cited in `span`.
pub(crate) fn numbers(changelog: &Changelog, span: Span) -> impl Iterator<Item = &str> {
    // A label that lacks its number, as in `[#](.../pull/12)`, leaves it to the URL.
    let citation = |it: &Reference| it.in_label.filter(|label| !label.id.is_empty()).or(it.in_url);
    let citations = changelog.references.starting_in(span).iter().filter_map(citation);
    citations.filter(|citation| citation.kind == IdKind::Number).map(|citation| citation.id.of(changelog.text()))
}
