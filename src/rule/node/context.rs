//! A changelog as rules see it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Value;
use crate::changelog::diff::{Change, ChangeKind};
use crate::changelog::history::{JoinedHistory, UncitedTitles};
use crate::changelog::{Anchors, Changelog, Convention, Entry, PinnedConvention};
use crate::error::MAX_FINDINGS;
use crate::facts::{Additions, Facts, Origin};
use crate::fragment::{Fragment, MissingEntry, Placement};
use crate::spelling::{AllowedWords, Basis, LentWords, Misspelling, SpellInput, check_spelling};
use crate::text::{Sorted, Span, quote};

/// Whatever only some rules need is worked out on first use.
pub(crate) struct LintContext<'s> {
    pub changelog: &'s Changelog,
    pub pins: &'s PinnedConvention,
    pub convention: Convention,
    pub allowed_words: &'s AllowedWords,
    pub facts: &'s Facts,
    /// Present only with a base revision.
    pub change: Option<&'s Change>,
    /// What the change adds, here and elsewhere.
    pub additions: Additions,
    pub kind: ChangeKind,
    pub focus: Focus<'s>,
    /// The parts of the text that are judged, in order, if not all is. The rest is only learned from.
    pub scope: Option<&'s [Span]>,
    pub(super) whole: [Span; 1],
    anchors: OnceLock<Anchors>,
    misspellings: OnceLock<Vec<Misspelling>>,
    history: OnceLock<JoinedHistory>,
    titles: OnceLock<UncitedTitles>,
    /// How many findings the checks have made so far.
    findings: AtomicUsize,
    /// Known only once every other node has been checked.
    pub suppressions: Vec<Suppression>,
}

/// A rule named in a suppression comment, or a comment that names none.
pub(crate) struct Suppression {
    pub span: Span,
    pub comment: Span,
    pub name: Option<Span>,
    /// The rule, group or directive that an unknown name is nearest to.
    pub nearest: Option<String>,
    pub is_known: bool,
    /// Whether its rule is running. One that is not cannot be said to silence nothing.
    pub is_active: bool,
    pub silenced: usize,
}

impl<'s> LintContext<'s> {
    pub fn new(
        changelog: &'s Changelog,
        pins: &'s PinnedConvention,
        allowed_words: &'s AllowedWords,
        facts: &'s Facts,
        change: Option<&'s Change>,
    ) -> Self {
        let mut additions = change.map(|change| change.additions.clone()).unwrap_or_default();
        additions.add(&facts.elsewhere);
        Self {
            changelog,
            pins,
            convention: Convention::learn(changelog, pins),
            allowed_words,
            facts,
            change,
            kind: change.map(|change| ChangeKind::of(change, changelog, facts, &additions)).unwrap_or_default(),
            additions,
            focus: Focus::Changelog,
            scope: None,
            whole: [Span::new(0, changelog.text().len()).trimmed(changelog.text())],
            anchors: OnceLock::new(),
            misspellings: OnceLock::new(),
            history: OnceLock::new(),
            titles: OnceLock::new(),
            findings: AtomicUsize::new(0),
            suppressions: Vec::new(),
        }
    }

    pub fn text(&self) -> &'s str {
        self.changelog.text()
    }

    /// The text at `span`, as a message quotes it.
    pub fn quote(&self, span: Span) -> String {
        quote(span.of(self.text()))
    }

    pub fn is_judged(&self, span: Span) -> bool {
        self.scope.is_none_or(|scope| scope.any_overlaps(span))
    }

    /// A contribution has yet to be merged. Any other change may copy the title of a pull request that was.
    pub fn origin_of(&self, entry: &Entry) -> Option<Origin> {
        let Self { changelog, facts, .. } = self;
        let titles = match (self.change.filter(|change| change.touches(entry.span)), &facts.history.origins) {
            (None, Some(origins)) => return changelog.origin_of(entry, origins),
            (None, None) => {
                let merged = &facts.history.plan.as_ref().filter(|_| self.change.is_none())?.merged.as_ref()?.new;
                let own = self.history().planned.as_ref()?.release?;
                changelog.release_at(entry.span.start()).filter(|&release| release == own)?;
                self.titles
                    .get_or_init(|| UncitedTitles::new(changelog, merged.iter().map(|it| (it.number, &*it.title))))
            }
            (Some(change), _) => {
                let is_written_up = self.kind.is_write_up() && change.new_entries.any_overlaps(entry.span);
                let merged = facts.merged.as_ref().filter(|_| is_written_up)?.iter();
                self.titles
                    .get_or_init(|| UncitedTitles::new(changelog, merged.map(|(&number, it)| (number, &*it.title))))
            }
        };
        titles.of(changelog, entry).map(Origin::PullRequest)
    }

    /// Whether a tool has made a new entry from a fragment, a commit or a pull request, whose author is not at hand.
    pub fn is_generated(&self, entry: &Entry) -> bool {
        let Self { changelog, facts, .. } = self;
        let has_source = || facts.consumes_fragments || entry.names_its_source(changelog);
        (self.kind.is_write_up() && has_source())
            || facts.merged.as_ref().is_some_and(|merged| entry.repeats_title(changelog, merged, facts.pr.as_deref()))
    }

    /// Whether a check that has failed `count` times may go on. If not, the whole text is past the limit.
    pub fn has_room_for(&self, count: usize) -> bool {
        count <= MAX_FINDINGS || (!self.has_too_many_findings() && self.add_findings(count))
    }

    /// Counts them, and tells whether all so far are within the limit.
    pub fn add_findings(&self, count: usize) -> bool {
        self.findings.fetch_add(count, Ordering::Relaxed) + count <= MAX_FINDINGS
    }

    pub fn has_too_many_findings(&self) -> bool {
        self.findings.load(Ordering::Relaxed) > MAX_FINDINGS
    }

    /// The text that has no say in what the habits are, sorted.
    pub fn excluded_from_learning(&self) -> &'s [Span] {
        self.change.map_or(&[], Change::excluded_from_learning)
    }

    pub fn misspellings(&self) -> &[Misspelling] {
        self.misspellings.get_or_init(|| {
            let lent = self.focus.lent_words();
            let input = SpellInput::new(&self.changelog.document).with_words(lent);
            // Lent words include those of the old entries.
            let paragraphs = self.changelog.wording().filter(|&paragraph| lent.is_none() || self.is_judged(paragraph));
            let mut misspellings = check_spelling(&input, paragraphs, self.allowed_words, |word| self.is_judged(word));
            if !self.has_room_for(misspellings.len()) {
                return Vec::new();
            }
            // The code settles a doubt.
            let is_settled = |it: &Misspelling| {
                it.basis == Basis::Doubtful && self.facts.misnames.contains_key(it.span.of(self.text()))
            };
            misspellings.retain(|misspelling| !self.changelog.is_name_at(misspelling.span) && !is_settled(misspelling));
            misspellings
        })
    }

    /// The text at `span`, as a field's value.
    #[inline(always)]
    pub(super) fn at(&self, span: impl Into<Option<Span>>) -> Option<Value<'s>> {
        span.into().map(|span| Value::at(self.text(), span))
    }

    /// A slice of the text, as a field's value.
    pub(super) fn part(&self, part: &str) -> Option<Value<'s>> {
        self.at(Span::locate(self.text(), part))
    }

    pub(super) fn anchors(&self) -> &Anchors {
        self.anchors.get_or_init(|| Anchors::new(&self.changelog.document))
    }

    pub fn history(&self) -> &JoinedHistory {
        self.history.get_or_init(|| JoinedHistory::new(self.changelog, &self.facts.history))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Focus<'s> {
    Changelog,
    /// Lone entries, set among those of their changelog.
    Entries {
        /// The changelog's vocabulary.
        words: &'s LentWords,
        /// Whether no tool will add a link or a credit to them.
        are_finished: bool,
    },
    /// The file that holds them, or should: only its name and its form, and none of its prose.
    File {
        fragment: Option<&'s Fragment>,
        missing: Option<&'s MissingEntry>,
    },
}

/// When a check runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Text,
    /// On the name and the form of a fragment or a description.
    File,
    /// Once all other findings are known.
    Suppressions,
}

impl<'s> Focus<'s> {
    pub fn is_file(self) -> bool {
        matches!(self, Self::File { .. })
    }

    /// Whether a tool will add a link or a credit to the entries.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Entries { are_finished: false, .. })
    }

    fn lent_words(self) -> Option<&'s LentWords> {
        if let Self::Entries { words, .. } = self { Some(words) } else { None }
    }

    pub fn fragment(self) -> Option<&'s Fragment> {
        if let Self::File { fragment, .. } = self { fragment } else { None }
    }

    /// Nothing for a description.
    pub fn placed_fragment(self) -> Option<(&'s Fragment, &'s Placement)> {
        self.fragment().and_then(|fragment| Some((fragment, fragment.placement.as_ref()?)))
    }

    pub fn missing(self) -> Option<&'s MissingEntry> {
        if let Self::File { missing, .. } = self { missing } else { None }
    }
}
