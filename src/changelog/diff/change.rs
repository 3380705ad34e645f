//! Works out what a change did to a changelog.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::items::{DiffItem, Difference, Revision};
use super::removed::{RemovedRelease, published, removed_releases};
use super::rewording;
use super::swallowed::{SwallowedEntry, swallowed_entries};
use super::terms::{self, Term};
use crate::changelog::convention::{EntryTemplate, Threshold};
use crate::changelog::entry::{EntryParts, Part, numbers};
use crate::changelog::history::Tagging;
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::release::Release;
use crate::facts::{Additions, Facts};
use crate::syntax::normalize_label;
use crate::text::{Sorted, Span, located, merged};

/// How many old entries show how the project writes its names. A name is rarer than a full stop, so it takes many.
const VOCABULARY: Threshold = Threshold { window: 600, min_percent: 0, min_count: 0 };

/// The difference between a changelog and its base.
pub(crate) struct Change {
    /// Where a fault of the change as a whole is shown: at its first new entry, or where one belongs.
    pub span: Span,
    /// The text that the change wrote or whose meaning it altered, sorted.
    pub touched: Vec<Span>,
    pub new_entries: Vec<NewEntry>,
    pub swallowed_entries: Vec<SwallowedEntry>,
    pub removed_releases: Vec<RemovedRelease>,
    /// In this changelog and elsewhere.
    pub additions: Additions,
    pub base_has_entries: bool,
    pub base_has_unreleased_entries: bool,
    pub base_cites_numbers: bool,
    /// How often the base cites each number.
    pub old_numbers: BTreeMap<u64, usize>,
    /// The index of the first new entry, or of the entry above which one belongs.
    position: usize,
    /// The indices of the entries that the change left alone.
    old_entries: Vec<usize>,
    terms: OnceLock<Vec<Term>>,
}

/// An entry that the base had neither in these words nor in others.
pub(crate) struct NewEntry {
    pub span: Span,
    /// Whether the base had published the release that holds it.
    pub is_in_published_release: bool,
    /// Among the changelog's entries.
    pub index: usize,
    /// Whether it has words of its own, and no template's handle. Only then does it count as an addition.
    pub is_written: bool,
    /// Whether the base has the same text, as it has the empty bullets of a template.
    pub has_twin: bool,
    /// The entry above it, if that has lost its citation to this one.
    pub took_citation_of: Option<Span>,
}

located!(Change, NewEntry);

impl Change {
    /// The text that has no say in what the habits are. A base without entries has no habits to keep to.
    pub fn excluded_from_learning(&self) -> &[Span] {
        if self.base_has_entries { &self.touched } else { &[] }
    }

    pub fn touches(&self, span: Span) -> bool {
        self.touched.any_overlaps(span)
    }

    /// The old entries that are nearest to the first new one.
    pub fn neighbours<'c>(
        &'c self,
        changelog: &'c Changelog,
        threshold: Threshold,
    ) -> impl Iterator<Item = &'c Entry> + Clone {
        threshold.nearest(&self.old_entries, self.position).map(|index| &changelog.entries[index])
    }

    /// How the old entries there are written.
    pub fn template(&self, changelog: &Changelog) -> Option<EntryTemplate> {
        EntryTemplate::learn(changelog, self.position, &self.old_entries)
    }

    pub fn terms(&self, changelog: &Changelog) -> &[Term] {
        self.terms.get_or_init(|| {
            let new = self.new_entries.iter().map(|entry| &changelog.entries[entry.index]);
            if self.new_entries.is_empty() {
                Vec::new()
            } else {
                terms::read(changelog, new, self.neighbours(changelog, VOCABULARY))
            }
        })
    }
}

/// What `head` adds to all its `bases`, of which a merge has several.
pub(crate) fn additions(bases: &[Changelog], head: &Changelog) -> Additions {
    let Some((first, others)) = bases.split_first() else { return Additions::default() };
    let none = Facts::default();
    let others: Vec<_> = others.iter().map(|base| describe(base, head, &none, &[])).collect();
    describe(first, head, &none, &others).additions
}

/// `facts` say what the same change does to other files, and which releases have tags. For a merge, `others` tell how
/// `head` differs from its other parents, and what one of those had is left out.
pub(crate) fn describe(base: &Changelog, head: &Changelog, facts: &Facts, others: &[Change]) -> Change {
    let is_own = |span: &Span| others.iter().all(|other| other.touches(*span));
    let (old, new) = (Revision::new(base), Revision::new(head));
    let lines: Vec<_> =
        Difference::between(&old.lines(), &new.lines()).added.iter().map(|line| line.span).filter(is_own).collect();
    let mut entries = Difference::between(&old.entries(), &new.entries());
    let altered: Vec<_> = entries.added.iter().map(|entry| entry.span).filter(is_own).collect();
    let tagging = Tagging::new(base, &facts.history.tags_of_base, &facts.history);
    let published: FxHashSet<_> = published(base, &tagging).into_iter().map(|it| old.names[it].clone()).collect();
    let lost = rewording::lost_citations(base, head, &mut entries);
    let old_texts: FxHashSet<_> = base.entries.iter().map(|entry| entry.span.of(base.text())).collect();
    // An old item becomes an entry when the list around it changes shape. And `-Text`, without its space, is no entry:
    // it runs on from the one above.
    let written: Vec<_> =
        lines.iter().copied().filter(|line| !lacks_space_after_marker(line.of(head.text()))).collect();
    let new_entry = |item: DiffItem<'_>| {
        let index = head.entries.holding(item.span.start()).filter(|_| {
            written.any_overlaps(item.span) && others.iter().all(|other| other.new_entries.any_overlaps(item.span))
        })?;
        let above = index.checked_sub(1).map(|above| head.entries[above].span);
        let credits = EntryParts::of(head, &head.entries[index]).attributions_in(Part::Author).credits;
        Some(NewEntry {
            span: item.span,
            is_in_published_release: published.contains(item.release),
            index,
            is_written: !head.entries[index].says_nothing(head)
                && !credits.iter().any(|it| it.is_stand_in(head.text())),
            has_twin: old_texts.contains(item.text),
            took_citation_of: above
                .filter(|above| numbers(head, item.span).any(|number| lost.get(number) == Some(above))),
        })
    };
    let new_entries: Vec<_> =
        rewording::new_entries(base, head, entries, &published).into_iter().filter_map(new_entry).collect();
    // The fault lies with the new entry, and not with the one that it took a citation from.
    let robbed: FxHashSet<_> = new_entries.iter().filter_map(|entry| entry.took_citation_of).collect();
    let altered = altered.into_iter().filter(|entry| !robbed.contains(entry));
    let touched = merged(lines.iter().copied().chain(altered).chain(redefined(base, head, &lines)).collect());
    let old_names: FxHashSet<_> = old.names.iter().collect();
    let is_new_version = |(release, name): &(&Release, &String)| {
        release.unreleased.is_none() && !old_names.contains(name) && is_own(&release.heading.span)
    };
    let mut additions = Additions {
        entries: new_entries.iter().filter(|entry| entry.is_written).count(),
        releases: head.releases.iter().zip(&new.names).filter(is_new_version).count(),
        numbers: new_entries.iter().flat_map(|entry| numbers(head, entry.span)).map(str::to_owned).collect(),
    };
    additions.add(&facts.elsewhere);
    let span = new_entries.first().map_or_else(|| place_for_an_entry(head), |entry| entry.span);
    let mut removed_releases = removed_releases(base, head, &tagging, &facts.history);
    if !others.is_empty() {
        // A merge may drop a release that only one side had made, but the oldest may be what one side has archived.
        removed_releases.extend(others.iter().flat_map(|other| other.removed_releases.iter().cloned()));
        removed_releases.retain(|release| !release.was_among_oldest);
        removed_releases.sort_by(|one, other| (one.span, &one.name).cmp(&(other.span, &other.name)));
        removed_releases.dedup_by(|one, other| one.name == other.name);
    }
    let mut old_numbers = BTreeMap::new();
    let cited = base.entries.iter().filter(|_| !new_entries.is_empty()).flat_map(|entry| numbers(base, entry.span));
    cited.filter_map(|number| number.parse().ok()).for_each(|number| *old_numbers.entry(number).or_default() += 1);
    Change {
        span,
        position: head.entries.partition_point(|entry| entry.span.start() < span.start()),
        old_entries: (0..head.entries.len()).filter(|&index| !touched.any_overlaps(head.entries[index].span)).collect(),
        old_numbers,
        terms: OnceLock::new(),
        touched,
        new_entries,
        swallowed_entries: swallowed_entries(base, head, &lines),
        removed_releases,
        additions,
        base_has_entries: !base.entries.is_empty(),
        base_has_unreleased_entries: (base.releases.iter())
            .any(|release| release.unreleased.is_some() && !base.entries.starting_in(release.body).is_empty()),
        base_cites_numbers: base.entries.iter().any(|entry| numbers(base, entry.span).next().is_some()),
    }
}

fn lacks_space_after_marker(line: &str) -> bool {
    matches!(line.as_bytes(), [marker @ (b'-' | b'*' | b'+'), next, ..] if next != marker && !next.is_ascii_whitespace())
}

/// The links by reference whose definition the change deleted or rewrote. `lines` are those that it wrote.
fn redefined<'c>(base: &Changelog, head: &'c Changelog, lines: &'c [Span]) -> impl Iterator<Item = Span> + 'c {
    let used_keys = base.document.links.iter().filter_map(|link| link.key);
    let defined: FxHashSet<_> = used_keys.map(|key| normalize_label(key.of(base.text())).into_owned()).collect();
    let orphaned = head.document.brackets.iter().filter(move |bracket| {
        bracket
            .key()
            .is_some_and(|key| !defined.is_empty() && defined.contains(normalize_label(key.of(head.text())).as_ref()))
    });
    let redirected = head.document.links.iter().filter(|link| link.key.is_some() && lines.any_overlaps(link.url));
    orphaned.map(|bracket| bracket.span).chain(redirected.map(|link| link.span))
}

fn place_for_an_entry(changelog: &Changelog) -> Span {
    let releases = &changelog.releases;
    let newest = || changelog.newest_first(releases).next();
    let release = releases.iter().find(|release| release.unreleased.is_some()).or_else(newest);
    release.map_or_else(|| changelog.first_line(), |release| release.heading.span)
}
