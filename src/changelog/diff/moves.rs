//! Moves new entries out of a release that has overtaken them.

use super::change::Change;
use super::pairing::Lineage;
use crate::changelog::model::Changelog;
use crate::changelog::release::Section;
use crate::finding::{Fix, Safety};
use crate::text::{FxIndexMap, Located, Sorted, Span};

impl Change {
    /// Moves the new entries at `indices`, each under a section like its own. An entry in a group needs the item that
    /// names it, and so stays.
    pub fn move_to_next_release(&self, head: &Changelog, indices: &[usize]) -> Option<Fix> {
        let (text, items, next) = (head.text(), &head.document.items, self.next_release(head)?);
        let entries = indices.iter().map(|&index| &head.entries[index]).filter(|it| items[it.item].parent.is_none());
        // One that stands there already, under a second heading of a published version, has nowhere to go.
        let entries = entries.filter(|it| head.release_at(it.span.start()) != self.open_release);
        let mut rows: Vec<_> = entries.map(|entry| entry.lines(head)).collect();
        rows.dedup_by(|next, row| {
            let adjoins = Span::new(row.end().min(next.start()), next.start()).trimmed(text).is_empty();
            if adjoins {
                row.set_end(next.end());
            }
            adjoins
        });
        let mut by_section: FxIndexMap<_, Vec<_>> = FxIndexMap::default();
        rows.iter().for_each(|row| by_section.entry(head.section_at(row.start())).or_default().push(row.of(text)));
        let additions = by_section.into_iter().map(|(section, rows)| (head.path_to(section), rows.join("\n")));
        let removals = rows.iter().map(|&row| Fix {
            span: self.with_what_it_leaves(head, row),
            replacement: String::new(),
            safety: Safety::Unsafe,
        });
        Fix::combined(next.add(additions)?.into_iter().chain(removals).collect(), text).filter(|_| !rows.is_empty())
    }

    /// `row` with the blank lines on one side, and with the heading of its section if the change made that for it.
    fn with_what_it_leaves(&self, head: &Changelog, mut row: Span) -> Span {
        let (text, items) = (head.text(), &head.document.items);
        let is_new = |it: &&Section| {
            head.headings.holding(it.span().start()).is_some_and(|at| self.headings[at] == Lineage::Added)
        };
        let section = head.section_at(row.start()).map(|index| &head.sections[index]);
        if let Some(emptied) =
            section.filter(|it| row.contains(it.body.trimmed(text)) && !it.has_subsections).filter(is_new)
        {
            row.set_start(emptied.span().start());
        }
        let next = Span::new(row.end(), text.len()).trimmed(text).start();
        match items.starting_in(Span::new(next, next + 1)).first() {
            Some(item) => Span::new(row.start(), next - item.margin(text)),
            None => Span::new(text[..row.start()].trim_end().len(), row.end()),
        }
    }
}
