//! A file that holds one release of a folder of them. It is read with the notes of its neighbours after it, so that it
//! learns their habits and words, and only its own part is judged.

use std::sync::Arc;

use super::parsed::Parsed;
use crate::changelog::{Changelog, OwnPart};
use crate::error::Error;
use crate::settings::Settings;
use crate::syntax::{Format, Link, normalize_label};
use crate::text::{Sorted, Span};

/// How many of its entries a file lends. It is as many as a habit asks.
const MOST_ENTRIES: usize = 40;

pub(crate) struct ReleaseFile {
    /// The one in its name. Absent for unreleased changes.
    pub version: Option<String>,
    /// The older ones, from the nearest on, and then the newer ones.
    pub neighbours: Vec<Arc<LentNotes>>,
}

/// The headings and entries of a file, without anything that could change how other text is read.
pub(crate) struct LentNotes {
    text: String,
    /// Those that they use, each after its key.
    definitions: Vec<(String, String)>,
}

impl ReleaseFile {
    pub(super) fn parse(&self, text: &str, format: Format, settings: &Settings) -> Result<Parsed, Error> {
        let mut lent: String = self.neighbours.iter().map(|notes| notes.text.as_str()).collect();
        // Each file is a page of its own, so none defines a link for another.
        let own_words = text.to_lowercase();
        let is_used = |key: &str| [format!("[{key}]"), format!("{key}`_")].iter().any(|it| own_words.contains(it));
        let definitions = self.neighbours.iter().flat_map(|notes| &notes.definitions).filter(|(key, _)| !is_used(key));
        lent.extend(definitions.flat_map(|(_, definition)| ["\n", definition, "\n"]));
        Parsed::with(text, format, settings, |text| {
            let own_part = OwnPart { end: text.len(), version: self.version.clone() };
            text.extend(["\n\n", &lent]);
            Some(own_part)
        })
    }
}

impl LentNotes {
    pub fn of(file: &Changelog) -> Self {
        let (text, document) = (file.text(), &file.document);
        let is_inert = |span: Span| {
            document.comments.starting_in(span).is_empty() && document.code_blocks.starting_in(span).is_empty()
        };
        let entries = file.entries.iter().filter(|entry| entry.is_lendable(file) && is_inert(entry.lines(file)));
        let mut blocks: Vec<_> = entries
            .take(MOST_ENTRIES)
            .map(|it| (it.span, it.dedented(document.items[it.item].span.of(text), file)))
            .collect();
        let notes = Span::new(
            file.releases.first().map_or(0, |first| first.heading.span.start()),
            blocks.last().map_or(0, |(last, _)| last.end()),
        );
        let date_lines = file.releases.iter().filter_map(|it| it.date.filter(|&date| !it.heading.span.contains(date)));
        let date_lines = date_lines.filter_map(|date| Some(document.lines[document.lines.holding(date.start())?]));
        let headings = file.headings.iter().map(|heading| heading.span).chain(date_lines);
        let headings = headings.filter(|&heading| notes.contains(heading) && is_inert(heading));
        blocks.extend(headings.map(|heading| (heading, format!("\n{}\n", heading.of(text)))));
        blocks.sort_by_key(|(span, _)| *span);
        let definition = |link: &Link| {
            let definition = &document.definitions[document.definitions.holding(link.url.start())?];
            Some((normalize_label(link.key?.of(text)).into_owned(), definition.span.of(text).to_owned()))
        };
        Self {
            text: blocks.iter().flat_map(|(_, block)| [block, "\n"]).collect(),
            definitions: document.links.starting_in(notes).iter().filter_map(definition).collect(),
        }
    }
}
