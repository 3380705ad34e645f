//! The names from the program that a change brings to a file, which are then sought in its code.

use super::loaded::Loaded;
use super::parsed::Parsed;
use crate::changelog::Changelog;
use crate::settings::Settings;
use crate::spelling::{CodeName, SoughtNames};
use crate::text::Span;

/// Each name is looked for in the whole base.
const MOST_NAMES: usize = 1000;

impl Loaded {
    /// A name that the file had before was right then, and is left out.
    pub fn add_new_names(&self, settings: &Settings, names: &mut SoughtNames) {
        let mut add = |changelog: &Changelog, places: &[Span]| {
            for CodeName { span, is_literal } in changelog.code_names(places).into_iter().take(MOST_NAMES) {
                let name = span.of(changelog.text());
                let is_old = self.parents().iter().any(|parent| parent.changelog.text().contains(name));
                if !is_old && !settings.allowed_words.allows(name) {
                    *names.entry(name.to_owned()).or_insert(true) &= is_literal;
                }
            }
        };
        if let Some(change) = self.change() {
            add(&self.head.changelog, &change.written);
        }
        let Some(fragment) = &self.head.fragment else { return };
        for entry in
            fragment.entries.iter().filter_map(|it| Parsed::new(&it.passage.text, fragment.format, settings).ok())
        {
            add(&entry.changelog, &[Span::new(0, entry.changelog.text().len())]);
        }
    }
}
