//! Puts entries of the base back where they stood, with the headings and the link definitions that went with them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::pairing::Lineage;
use crate::changelog::model::{Changelog, Entry};
use crate::finding::{Fix, Safety};
use crate::syntax::normalize_label;
use crate::text::{FxIndexSet, Sorted, Span};

pub(super) struct Restorer<'c> {
    base: &'c Changelog,
    head: &'c Changelog,
    /// The index in `head` of each entry of `base` that has kept its place.
    entries: FxHashMap<usize, usize>,
    /// The same for each heading of `base`, with the index of the last one up to it that has.
    headings: Vec<Option<(usize, usize)>>,
    definitions: FxHashMap<String, Fix>,
}

impl<'c> Restorer<'c> {
    /// The lineages are those of the entries and the headings of `head`.
    pub fn new(base: &'c Changelog, head: &'c Changelog, entries: &[Lineage], headings: &[Lineage]) -> Self {
        let entries = entries.iter().enumerate().filter_map(|(new, lineage)| match *lineage {
            Lineage::Kept(old) | Lineage::Edited(old) => Some((old, new)),
            _ => None,
        });
        // A section with another name is another section.
        let is_release = |new: usize| head.releases.holding(head.headings[new].span.start()).is_some();
        let kept = headings.iter().enumerate().filter_map(|(new, lineage)| match *lineage {
            Lineage::Kept(old) => Some((old, new)),
            Lineage::Edited(old) => is_release(new).then_some((old, new)),
            _ => None,
        });
        let (kept, mut last) = (FxHashMap::from_iter(kept), None);
        let last_kept = |old: usize| {
            last = kept.get(&old).map(|&new| (old, new)).or(last);
            last
        };
        Self {
            base,
            head,
            entries: entries.collect(),
            headings: (0..base.headings.len()).map(last_kept).collect(),
            definitions: lost_definitions(base, head),
        }
    }

    /// For a `row` of the base's entries: what stands beside their place now, and what puts them there.
    pub fn restore(&self, row: Range<usize>) -> (Span, Vec<Fix>) {
        let (base, head) = (self.base, self.head);
        let lines = Span::new(base.entries[row.start].lines(base).start(), base.entries[row.end - 1].lines(base).end());
        let (span, insertion) = self.beside_entry(&row, lines).unwrap_or_else(|| self.under_heading(row.start, lines));
        let insertion = insertion.filter(|_| base.document.format == head.document.format);
        let definitions = insertion.is_some().then(|| self.definitions_of(lines));
        (span.first_line(head.text()), insertion.into_iter().chain(definitions.into_iter().flatten()).collect())
    }

    fn beside_entry(&self, row: &Range<usize>, lost: Span) -> Option<(Span, Option<Fix>)> {
        let (base, head) = (self.base, self.head);
        let beside = |index: usize| {
            let old = base.entries.get(index).filter(|it| it.is_beside(&base.entries[row.start], base))?;
            let (new, old) = (&head.entries[*self.entries.get(&index)?], old.lines(base));
            let between = Span::new(old.end().min(lost.end()), old.start().max(lost.start())).of(base.text());
            let (gap, own) = (if between == "\n\n" { between } else { "\n" }, lost.of(base.text()));
            let insertion = if index < row.start {
                insert(new.lines(head).end(), format!("{gap}{own}"))
            } else {
                insert(new.lines(head).start(), format!("{own}{gap}"))
            };
            Some((new.span, Some(insertion)))
        };
        row.start.checked_sub(1).and_then(beside).or_else(|| beside(row.end))
    }

    fn under_heading(&self, first: usize, lost: Span) -> (Span, Option<Fix>) {
        let (base, head) = (self.base, self.head);
        let own = base.headings.last_from(lost.start());
        let (old, new) = own.and_then(|own| self.headings[own]).unzip();
        let (heading, next) = (new.map(|new| head.headings[new].span), head.headings.get(new.map_or(0, |new| new + 1)));
        let start = heading.map_or(0, Span::end);
        let entries = head.entries.starting_in(Span::new(start, next.map_or(head.text().len(), |it| it.span.start())));
        let mut text = lost.of(base.text()).to_owned();
        let mut level = usize::MAX;
        for gone in base.headings[old.map_or(0, |old| old + 1)..own.map_or(0, |own| own + 1)].iter().rev() {
            if gone.level < level {
                (level, text) = (gone.level, format!("{}\n\n{text}", gone.span.of(base.text())));
            }
        }
        let is_top = |changelog: &Changelog, entry: &Entry| changelog.document.items[entry.item].parent.is_none();
        let insertion = match (entries.first().filter(|it| old == own && is_top(head, it)), next) {
            (Some(entry), _) => insert(entry.lines(head).start(), text + "\n"),
            (None, Some(next)) if old != own => insert(next.span.start(), text + "\n\n"),
            // The blank lines around them are still there.
            (None, _) if entries.is_empty() && head.text()[start..].starts_with("\n\n\n") => {
                insert(start + 2, text + "\n")
            }
            (None, _) => insert(entries.last().map_or(start, |it| it.lines(head).end()), format!("\n\n{text}")),
        };
        // An entry in a group needs the item that names it.
        (heading.unwrap_or_else(|| head.first_line()), is_top(base, &base.entries[first]).then_some(insertion))
    }

    /// Those that the `lost` lines use.
    fn definitions_of(&self, lost: Span) -> impl Iterator<Item = Fix> {
        let keys = self.base.document.links.starting_in(lost).iter().filter_map(|link| link.key);
        let keys = FxIndexSet::from_iter(keys.map(|key| normalize_label(key.of(self.base.text()))));
        keys.into_iter().filter_map(|key| self.definitions.get(key.as_ref()).cloned())
    }
}

/// What puts back each link definition that only `base` has, above the next one that is left. They go by their keys.
fn lost_definitions(base: &Changelog, head: &Changelog) -> FxHashMap<String, Fix> {
    let key = |changelog: &Changelog, label: Span| normalize_label(label.of(changelog.text())).into_owned();
    let kept: FxHashMap<_, _> = head.document.definitions.iter().map(|it| (key(head, it.label), it.span)).collect();
    let (mut lost, mut next) = (FxHashMap::default(), None);
    for definition in base.document.definitions.iter().rev() {
        let (key, line) = (key(base, definition.label), definition.span.of(base.text()));
        match (kept.get(&key), next) {
            (Some(&span), _) => next = Some(span),
            (None, Some(next)) => _ = lost.insert(key, insert(next.start(), format!("{line}\n"))),
            (None, None) => _ = lost.insert(key, insert(head.text().len(), format!("\n{line}\n"))),
        }
    }
    lost
}

/// It is unsafe, since only the author knows where an entry belongs.
pub(super) fn insert(at: usize, text: String) -> Fix {
    Fix { span: Span::empty(at), replacement: text, safety: Safety::Unsafe }
}

impl Entry {
    /// Whether the two are in one list, and in one group of it.
    pub(super) fn is_beside(&self, other: &Self, changelog: &Changelog) -> bool {
        let group = |entry: &Self| changelog.document.items[entry.item].parent;
        self.list == other.list && group(self) == group(other)
    }
}
