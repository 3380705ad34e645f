//! What lone entries learn from the changelog that they will go into. It is worked out once for all of them, so that
//! the cost of each does not grow with the changelog.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::changelog::{Changelog, Entry};
use crate::fragment::System;
use crate::lint::parsed::Parsed;
use crate::settings::Settings;
use crate::spelling::LentWords;
use crate::syntax::{self, Document, Format, normalize_label};
use crate::text::{Sorted, Span};

/// How many of the newest entries show the habits. It is as many as a habit asks.
const EXCERPT_ENTRIES: usize = 40;
/// How many of the newest entries they are chosen from.
const SEARCHED_ENTRIES: usize = 400;

#[derive(Default)]
pub(crate) struct Host {
    pub(super) words: LentWords,
    excerpt: Option<Excerpt>,
}

/// The newest entries of a changelog, as a small changelog of their own.
pub(in crate::lint) struct Excerpt {
    /// With the definitions that they use.
    pub changelog: Arc<Changelog>,
    pub marker: char,
    /// The name of the newest entry's section.
    pub section: Option<String>,
    /// All the others of the whole changelog, as written, by their keys.
    definitions: FxHashMap<String, String>,
}

impl Host {
    /// All `changelogs` lend their words, and the first that has releases its habits.
    pub fn new(changelogs: impl IntoIterator<Item = Arc<Changelog>>, system: &System, settings: &Settings) -> Self {
        let mut host = Self::default();
        for changelog in changelogs {
            host.words.add(&changelog.document, changelog.wording());
            host.excerpt = host.excerpt.take().or_else(|| Excerpt::of(&changelog, system, settings));
        }
        host
    }

    /// Entries in one markup say nothing of how to write those in another.
    pub(in crate::lint) fn excerpt(&self, format: Format) -> Option<&Excerpt> {
        self.excerpt.as_ref().filter(|excerpt| excerpt.changelog.document.format == format)
    }
}

impl Excerpt {
    fn of(whole: &Changelog, system: &System, settings: &Settings) -> Option<Self> {
        let (document, text) = (&whole.document, whole.text());
        let item = |entry: &Entry| &document.items[entry.item];
        let releases = whole.releases_newest_first().into_iter();
        let entries =
            releases.flat_map(|release| whole.entries.starting_in(release.body)).filter(|it| it.is_lendable(whole));
        let entries: Vec<_> = entries.take(SEARCHED_ENTRIES).collect();
        let entries = if system.is_finished { entries } else { generated(whole, entries) };
        let newest = item(entries.first()?).span;
        let mut excerpt = title(document.format, 1, "1.0.0");
        for entry in entries.into_iter().take(EXCERPT_ENTRIES) {
            let span = item(entry).span;
            let written = if system.is_finished { span.of(text).to_owned() } else { unfinished(whole, entry) };
            excerpt += &(entry.dedented(&written, whole) + "\n");
        }
        let written = document.definitions.iter().rev();
        let mut definitions: FxHashMap<_, _> =
            written.map(|it| (normalize_label(it.label.of(text)).into_owned(), it.span.of(text).to_owned())).collect();
        for key in undefined_keys(&excerpt, document.format) {
            excerpt.extend(definitions.remove(&key).map(|definition| format!("\n{definition}\n")));
        }
        Some(Self {
            changelog: Parsed::new(&excerpt, document.format, settings).ok()?.changelog,
            marker: newest.of(text).chars().next().filter(|marker| "-*+".contains(*marker)).unwrap_or('-'),
            section: whole.section_at(newest.start()).map(|index| whole.sections[index].name.of(text).to_owned()),
            definitions,
        })
    }

    /// Those of the changelog's definitions that `entry` uses, and that the excerpt lacks.
    pub fn definitions_for(&self, entry: &str) -> impl Iterator<Item = &String> {
        let format = self.changelog.document.format;
        let keys = if self.definitions.is_empty() { BTreeSet::new() } else { undefined_keys(entry, format) };
        keys.into_iter().filter_map(|key| self.definitions.get(&key))
    }
}

/// Those of `entries` that came from lone ones. Where the tool links or credits each, the others are something else,
/// such as a list of dependencies.
fn generated<'c>(whole: &Changelog, entries: Vec<&'c Entry>) -> Vec<&'c Entry> {
    let attributed: Vec<_> = entries.iter().copied().filter(|it| it.parts(whole).parts.len() > 1).collect();
    if 4 * attributed.len() >= entries.len() { attributed } else { entries }
}

/// The item of `entry` as its author wrote it, before the tool added links, credits and tags.
fn unfinished(whole: &Changelog, entry: &Entry) -> String {
    let item = &whole.document.items[entry.item];
    let marker = Span::new(item.span.start(), item.own_text.start());
    let nested = Span::new(item.own_text.end(), item.span.end());
    [marker, entry.parts(whole).text, nested].map(|span| span.of(whole.text())).concat()
}

fn undefined_keys(text: &str, format: Format) -> BTreeSet<String> {
    let Document { brackets, .. } = syntax::parse(text.to_owned(), format).unwrap_or_default();
    brackets.iter().filter_map(|bracket| Some(normalize_label(bracket.key()?.of(text)).into_owned())).collect()
}

/// A heading of level 1 or 2, and a blank line. In reStructuredText it is in a style that no entry would use.
pub(super) fn title(format: Format, level: usize, name: &str) -> String {
    match format {
        Format::Markdown | Format::Mdx => format!("{} {name}\n\n", "#".repeat(level)),
        Format::Rst => format!("{0}\n{name}\n{0}\n\n", if level == 1 { "%" } else { "$" }.repeat(name.len().max(4))),
    }
}
