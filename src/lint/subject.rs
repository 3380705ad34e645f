//! A file to lint, apart from its text: what it is, and what it is judged by.

use super::engine;
use super::lone::{self, EntryFile};
use super::parsed::Parsed;
use super::suppression::{Silencer, silencers};
use crate::changelog::Changelog;
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::fragment::MissingEntry;
use crate::settings::Settings;
use crate::syntax::Format;

/// It is the same for every version of the file's text.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'s> {
    pub kind: &'s Kind,
    pub format: Format,
    pub settings: &'s Settings,
    pub facts: &'s Facts,
}

pub(crate) enum Kind {
    Changelog,
    /// A fragment or a description, whose entries a tool will later move into the changelog.
    Entries(Box<EntryFile>),
    /// A changed file, which stands in for the fragment that the change lacks. Its text is not read.
    MissingFragment(Box<MissingEntry>),
}

impl Kind {
    pub fn is_changelog(&self) -> bool {
        matches!(self, Self::Changelog)
    }

    pub fn is_description(&self) -> bool {
        matches!(self, Self::Entries(file) if file.is_description())
    }
}

impl<'s> Subject<'s> {
    /// A changelog in the format that `settings` give.
    pub fn changelog(settings: &'s Settings, facts: &'s Facts) -> Self {
        Self { kind: &Kind::Changelog, format: settings.format(None), settings, facts }
    }

    pub(super) fn parse(self, text: &str) -> Result<Parsed, Error> {
        // Its limits are tighter, so they are met first.
        if let Kind::Entries(file) = self.kind {
            file.read(text, self.format)?;
        }
        Parsed::new(text, self.format, self.settings)
    }

    /// The findings in the text of `file`, without a comparison with any base. `is_new` matters only to lone entries.
    pub(super) fn text_findings(self, file: &Changelog, is_new: bool) -> Result<Vec<Finding>, Error> {
        match self.kind {
            Kind::Changelog => engine::findings(file, self.settings, self.facts, None),
            Kind::Entries(own) => own.entry_findings(file, self.settings, self.facts, is_new),
            Kind::MissingFragment(_) => Ok(Vec::new()),
        }
    }

    /// The comments in `file` that can silence findings.
    pub(super) fn silencers(self, file: &Changelog) -> Vec<Silencer> {
        let mut all = silencers(file, self.settings);
        if let Kind::Entries(own) = self.kind {
            all.extend(own.silencers(file, self.settings));
            all.sort_by_key(|it| it.span.start());
            all.dedup_by_key(|it| it.span.start());
        }
        all
    }

    /// Those on its name and its form. They are never old, since renaming a file keeps its text.
    pub(super) fn file_findings(self, file: &Changelog, is_new: bool) -> Result<Vec<Finding>, Error> {
        match self.kind {
            Kind::Changelog => Ok(Vec::new()),
            Kind::Entries(own) => own.file_findings(file, self.settings, self.facts, is_new),
            Kind::MissingFragment(missing) => lone::missing_findings(missing, file, self.settings, self.facts),
        }
    }
}
