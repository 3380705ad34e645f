//! Works out what a change did to a changelog.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::edited::{EditedRelease, edited_releases};
use super::entries::{Rewording, pair_edited};
use super::lost::{Loss, Removal};
use super::pairing::{Lineage, Pairing, Piece, pieces};
use super::recast::RemovedText;
use super::removed::{RemovedRelease, published, removed_releases};
use crate::changelog::convention::{EntryTemplate, Threshold};
use crate::changelog::entry::numbers;
use crate::changelog::history::Tagging;
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::release::Release;
use crate::facts::{Additions, Package, TagIndex};
use crate::syntax::normalize_label;
use crate::text::{Sorted, Span, located, merged};

/// The difference between a changelog and its base. By default, there is none.
#[derive(Default)]
pub(crate) struct Change {
    pub base: Arc<Changelog>,
    /// Where a fault of the change as a whole is shown: at its first new entry, or where one belongs.
    pub span: Span,
    /// The index of the release that takes new entries, if the file has one.
    pub open_release: Option<usize>,
    /// The lines that the change wrote.
    pub written: Vec<Span>,
    /// Those, and the text whose meaning it altered, sorted.
    pub touched: Vec<Span>,
    /// Where each entry and each heading comes from. One of the base's that none comes from was removed.
    pub entries: Vec<Lineage>,
    pub headings: Vec<Lineage>,
    pub new_entries: Vec<NewEntry>,
    /// The notes of each release that it gives a version, or its date.
    pub made_releases: Vec<Span>,
    pub removed_releases: Vec<RemovedRelease>,
    pub edited_releases: Vec<EditedRelease>,
    pub losses: Vec<Loss>,
    /// Whether it has several bases, so that what one of them had, another may have removed.
    pub is_merge: bool,
    /// Whether every line of the base is still there.
    pub only_adds: bool,
    pub additions: Additions,
    /// The index of the first new entry, or of the entry above which one belongs.
    position: usize,
    /// The indices of the entries that the change left alone.
    old_entries: Vec<usize>,
}

/// An entry that tells of a change which the base did not.
pub(crate) struct NewEntry {
    pub span: Span,
    /// Whether the base had published the release that holds it.
    pub is_in_published_release: bool,
    /// Among the changelog's entries.
    pub index: usize,
    /// Whether it has words of its own, and no template's handle. Only then does it count as an addition.
    pub is_written: bool,
    /// The entry above it, if that has lost its citation to this one.
    pub took_citation_of: Option<Span>,
}

located!(Change, NewEntry);

impl Change {
    /// `tags` are those that the change did not make, and `package` is the changelog's. For a merge, `others` tell how `head`
    /// differs from its other parents, and what one of those had is left out.
    pub fn between(
        base: &Arc<Changelog>,
        head: &Changelog,
        tags: &TagIndex,
        package: &Package,
        others: &[Self],
    ) -> Self {
        let is_own = |span: &Span| others.iter().all(|other| other.touches(*span));
        let own_spans = |pieces: &[Piece<'_>]| pieces.iter().map(|it| it.span).filter(is_own).collect::<Vec<_>>();
        let (old_names, names) = (base.release_names(), head.release_names());
        let (old_lines, new_lines) =
            (pieces(base, &old_names, &base.document.lines), pieces(head, &names, &head.document.lines));
        let lines = Pairing::of_equal(&old_lines, &new_lines);
        let written = own_spans(&lines.added);
        let mut headings =
            Pairing::of_equal(&pieces(base, &old_names, &base.headings), &pieces(head, &names, &head.headings));
        headings.pair_by(Lineage::Edited, |it| Some(slot(base, it)), |it| Some(slot(head, it)));
        let mut entries =
            Pairing::of_equal(&pieces(base, &old_names, &base.entries), &pieces(head, &names, &head.entries));
        let altered = own_spans(&entries.added);

        let tagging = Tagging::new(base, tags, package, &[]);
        let published: FxHashSet<_> = published(base, &tagging).into_iter().map(|it| old_names[it].as_str()).collect();
        let Rewording { mut new, lost_numbers } = pair_edited(base, head, &mut entries, &published);
        let place = |piece: &Piece<'_>| published.get(piece.release).copied();
        let removed_text = RemovedText::of(base, if new.is_empty() { &[] } else { &lines.removed }, place);
        let is_converted = base.document.format != head.document.format;
        new.retain(|it| {
            let is_recast = entries.lineages[it.index] == Lineage::Added
                && (!written.any_overlaps(it.span)
                    || (is_converted && place(it).is_some())
                    || removed_text.had(head, it.span, place(it)));
            if is_recast {
                entries.lineages[it.index] = Lineage::Recast;
            }
            !is_recast
        });
        // `-Text`, without its space, is no entry: it runs on from the one above.
        let marked: Vec<_> =
            written.iter().copied().filter(|line| !lacks_space_after_marker(line.of(head.text()))).collect();
        new.retain(|it| {
            marked.any_overlaps(it.span) && others.iter().all(|other| other.new_entries.any_overlaps(it.span))
        });
        let new_entry = |&Piece { index, span, release, .. }: &Piece<'_>| {
            let (entry, above) = (&head.entries[index], index.checked_sub(1).map(|above| head.entries[above].span));
            NewEntry {
                span,
                is_in_published_release: published.contains(release),
                index,
                is_written: !entry.says_nothing(head) && entry.stand_in(head).is_none(),
                took_citation_of: above
                    .filter(|above| numbers(head, span).any(|it| lost_numbers.get(it) == Some(above))),
            }
        };
        let new_entries: Vec<_> = new.iter().map(new_entry).collect();
        // The fault lies with the new entry, and not with the one that it took a citation from.
        let robbed: FxHashSet<_> = new_entries.iter().filter_map(|entry| entry.took_citation_of).collect();
        let altered = altered.into_iter().filter(|entry| !robbed.contains(entry));
        let touched = merged(written.iter().copied().chain(altered).chain(redefined(base, head, &written)).collect());

        let known: FxHashSet<_> = old_names.iter().collect();
        let is_new_version = |(release, name): &(&Release, &String)| {
            release.unreleased.is_none() && !known.contains(name) && is_own(&release.heading.span)
        };
        let additions = Additions {
            entries: new_entries.iter().filter(|entry| entry.is_written).count(),
            releases: head.releases.iter().zip(&names).filter(is_new_version).count(),
            numbers: new_entries.iter().flat_map(|entry| numbers(head, entry.span)).map(str::to_owned).collect(),
        };
        let made_releases: Vec<_> = made_releases(base, head).collect();
        let makes_release = !made_releases.is_empty();
        let (lines, published) = (&lines, &published);
        let losses =
            Removal { base, head, lines, entries: &entries, headings: &headings, published, makes_release }.losses();
        let open_release = open_release(head, &names, published);
        let span = new_entries.first().map(|entry| entry.span);
        let span = span.or(open_release.map(|index| head.releases[index].heading.span));
        // Without one, an entry belongs at the new end of the file.
        let end = if head.is_oldest_first { head.text().len() } else { 0 };
        let position = head.entries.partition_point(|entry| entry.span.start() < span.map_or(end, Span::start));
        let mut change = Self {
            base: Arc::clone(base),
            span: span.unwrap_or_else(|| head.first_line()),
            open_release,
            position,
            old_entries: (0..head.entries.len())
                .filter(|&index| !touched.any_overlaps(head.entries[index].span))
                .collect(),
            touched,
            entries: entries.lineages,
            headings: headings.lineages,
            new_entries,
            made_releases: made_releases.iter().filter(|it| is_own(&it.heading.span)).map(|it| it.body).collect(),
            removed_releases: removed_releases(base, head, &tagging, tags, &written),
            edited_releases: edited_releases([(base, &old_lines), (head, &new_lines)], published),
            losses,
            is_merge: !others.is_empty(),
            only_adds: lines.removed.is_empty(),
            written,
            additions,
        };
        if change.is_merge {
            change.merge_removals(others);
        }
        change
    }

    /// For entries that are set apart from their changelog, so that no tag or package bears on them.
    pub fn of_entries(base: &Arc<Changelog>, head: &Changelog) -> Self {
        Self::between(base, head, &TagIndex::default(), &Package::default(), &[])
    }

    /// A merge must keep what any of its parents had, and may bring what any has edited.
    fn merge_removals(&mut self, others: &[Self]) {
        self.losses.extend(others.iter().flat_map(|other| other.losses.iter().cloned()));
        self.losses.sort_by_key(|loss| loss.span);
        self.losses.dedup_by(|one, other| one.entries == other.entries);
        let is_edited = |change: &Self, name: &str| change.edited_releases.iter().any(|it| it.name == name);
        self.edited_releases.retain(|own| others.iter().all(|other| is_edited(other, &own.name)));
        let removed = &mut self.removed_releases;
        removed.extend(others.iter().flat_map(|other| other.removed_releases.iter().cloned()));
        // The oldest may be what one side has archived.
        removed.retain(|release| !release.was_among_oldest);
        removed.sort_by(|one, other| (one.span, &one.name).cmp(&(other.span, &other.name)));
        removed.dedup_by(|one, other| one.name == other.name);
    }

    /// The text that has no say in what the habits are. A base without entries has no habits to keep to.
    pub fn excluded_from_learning(&self) -> &[Span] {
        if self.base.entries.is_empty() { &[] } else { &self.touched }
    }

    pub fn touches(&self, span: Span) -> bool {
        self.touched.any_overlaps(span)
    }

    /// Whether it adds the heading of the section that holds `span`, and that is none of the usual kinds of change.
    pub fn brings_section_of(&self, head: &Changelog, span: Span) -> bool {
        let section = head.section_at(span.start()).map(|index| &head.sections[index]);
        section.is_some_and(|it| it.category.is_none() && self.touches(it.heading.span))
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
}

/// What editing a heading leaves as it is: its release, and whether it is that release's own.
fn slot<'t>(changelog: &Changelog, heading: &Piece<'t>) -> (&'t str, bool) {
    (heading.release, changelog.releases.holding(heading.span.start()).is_some())
}

fn made_releases<'h>(base: &Changelog, head: &'h Changelog) -> impl Iterator<Item = &'h Release> {
    let state = |changelog: &Changelog, release: &Release| (release.name(changelog.text()), release.date.is_some());
    let mut old: FxHashSet<_> = base.lasting_names().into_iter().map(|name| (name, false)).collect();
    old.extend(base.releases.iter().filter(|it| it.unreleased.is_none()).map(|it| state(base, it)));
    head.releases.iter().filter(move |it| it.unreleased.is_none() && !old.contains(&state(head, it)))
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

/// The one that is marked as unreleased, or else the newest if that is not `published`.
fn open_release(changelog: &Changelog, names: &[String], published: &FxHashSet<&str>) -> Option<usize> {
    let newest = if changelog.is_oldest_first { names.len().checked_sub(1)? } else { 0 };
    // A version that is planned for later may stand above the plain `Unreleased`.
    let marked = changelog.releases.iter().enumerate().filter(|(_, release)| release.unreleased.is_some());
    let marked = marked.take(2).min_by_key(|(_, release)| release.version.is_some()).map(|(index, _)| index);
    marked.or_else(|| (!published.contains(names.get(newest)?.as_str())).then_some(newest))
}
