//! Sets lone entries above the newest ones of their changelog, and takes findings back to the entries' own file.

use super::host::{Host, title};
use crate::changelog::Changelog;
use crate::finding::{Finding, Fix, Label};
use crate::fragment::{Fragment, Passage};
use crate::text::{Sorted, Span, capitalized, located};

pub(super) struct Splice {
    pub text: String,
    entries: Vec<Spliced>,
    /// How many lines come before the changelog's own.
    own_lines: usize,
}

struct Spliced {
    span: Span,
    passage: Passage,
}

located!(Spliced);

impl Splice {
    pub fn new(fragment: &Fragment, host: &Host) -> Self {
        let (format, excerpt) = (fragment.format, host.excerpt(fragment.format));
        let (mut text, mut entries, mut section) = (title(format, 1, "Unreleased"), Vec::new(), None);
        for entry in &fragment.entries {
            let name = entry.section.as_deref().or(excerpt.and_then(|it| it.section.as_deref())).unwrap_or("Changed");
            if section.replace(name) != Some(name) && !entry.has_headings {
                text += &title(format, 2, name);
            }
            let passage = if entry.is_list {
                entry.passage.clone()
            } else {
                text.extend([excerpt.map_or('-', |excerpt| excerpt.marker), ' ']);
                entry.passage.indented(2)
            };
            let span = Span::new(0, passage.text.len()).shifted(text.len());
            text = text + &passage.text + "\n\n";
            entries.push(Spliced { span, passage });
        }
        let own_lines = text.matches('\n').count();
        text.extend(excerpt.map(|excerpt| excerpt.changelog.text()));
        for entry in fragment.entries.iter().map(|entry| &entry.passage.text) {
            let old = excerpt.into_iter().flat_map(|excerpt| excerpt.definitions_for(entry)).cloned();
            text.extend(old.chain(fragment.system.definitions_for(entry)).map(|it| format!("\n{it}\n")));
        }
        Self { text, entries, own_lines }
    }

    /// The part of `parsed`, which is this text once normalized, that holds the lone entries.
    pub fn own_part(&self, parsed: &Changelog) -> Span {
        Span::new(0, parsed.text().split_inclusive('\n').take(self.own_lines).map(str::len).sum())
    }

    /// Nothing for a finding outside the entries. A label or a fix that lies outside them is left out.
    pub fn relocate(&self, finding: Finding, fragment: &Fragment) -> Option<Finding> {
        let span = self.origin(finding.span)?;
        let evidence = finding.evidence.and_then(|label| Some(Label { span: self.origin(label.span)?, ..label }));
        let fix = finding.fix.and_then(|fix| {
            let entry = &self.entries[self.entries.last_from(fix.span.start())?];
            // A new line would bring the indentation of the splice.
            let fits = entry.span.contains(fix.span) && !fix.replacement.contains('\n');
            let span = self.origin(fix.span).filter(|_| fits)?;
            Some(Fix { span, replacement: fragment.escaped(span, &fix.replacement)?, ..fix })
        });
        let node = self.origin(finding.node).unwrap_or(span);
        Some(Finding { span, node, evidence, fix, release: String::new(), ..finding })
    }

    pub fn only_adds_capital(&self, fix: &Fix) -> bool {
        self.entries.iter().any(|entry| entry.span.start() == fix.span.start())
            && fix.replacement == capitalized(fix.span.of(&self.text))
    }

    fn origin(&self, span: Span) -> Option<Span> {
        let entry = &self.entries[self.entries.last_from(span.start())?];
        let inner = Span::new(span.start() - entry.span.start(), span.end() - entry.span.start());
        (span.start() <= entry.span.end()).then(|| entry.passage.origin(inner))
    }
}
