//! A file and its versions, each parsed once, and what the change did between them.

use std::sync::Arc;

use super::fragment::EntryFile;
use super::parsed::Parsed;
use super::release_file::ReleaseFile;
use crate::changelog::diff::Change;
use crate::error::Error;
use crate::facts::{Package, TagIndex};
use crate::settings::Settings;
use crate::syntax::Format;

/// What a file is, and what it is judged by. It is the same for every version of its text.
#[derive(Clone)]
pub(crate) struct Subject {
    pub format: Format,
    pub settings: Arc<Settings>,
    /// Present for a fragment or a description, whose entries a tool will later move into the changelog.
    pub entry_file: Option<Arc<EntryFile>>,
    /// Present for a changelog that is one of a folder with a file for each release.
    pub release_file: Option<Arc<ReleaseFile>>,
}

/// A file before a change.
#[derive(Default)]
pub(crate) struct Base {
    /// A merge has several, and only what is new against each of them is new. That of a new file is empty.
    pub parents: Vec<Parsed>,
    /// The tags that the change did not make, if it touches a release that may be published.
    pub tags: Arc<TagIndex>,
    pub package: Package,
}

pub(crate) struct Loaded {
    pub head: Arc<Parsed>,
    pub base: Option<Arc<Base>>,
    /// How a changelog differs from each parent, and last, for a merge, from all of them.
    pub(super) changes: Vec<Change>,
}

impl Subject {
    pub fn changelog(format: Format, settings: Arc<Settings>) -> Self {
        Self { format, settings, entry_file: None, release_file: None }
    }

    pub fn is_changelog(&self) -> bool {
        self.entry_file.is_none()
    }

    pub fn is_description(&self) -> bool {
        self.entry_file.as_ref().is_some_and(|file| file.placement.is_none())
    }

    pub fn parse(&self, text: &str) -> Result<Parsed, Error> {
        if let Some(file) = &self.release_file {
            return file.parse(text, self.format, &self.settings);
        }
        // Its limits are tighter, so they are met first.
        let fragment = self.entry_file.as_ref().map(|file| file.read(text, self.format)).transpose()?;
        Ok(Parsed { fragment, ..Parsed::new(text, self.format, &self.settings)? })
    }

    /// `texts` are those of the parents.
    pub fn base(&self, texts: impl IntoIterator<Item: AsRef<str>>) -> Result<Base, Error> {
        // The change may be the one that brings a fragment within its limits.
        let parse = |text: &str| match self.parse(text) {
            Err(Error::FragmentLimit(_)) => Parsed::new(text, self.format, &self.settings),
            parsed => parsed,
        };
        Ok(Base {
            parents: texts.into_iter().map(|it| parse(it.as_ref())).collect::<Result<_, _>>()?,
            ..Base::default()
        })
    }
}

impl Loaded {
    pub fn new(head: Arc<Parsed>, base: Option<Arc<Base>>) -> Self {
        let mut changes = Vec::new();
        if let Some(Base { parents, tags, package }) = base.as_deref().filter(|_| head.fragment.is_none()) {
            let compare = |parent: &Parsed, others: &[Change]| {
                Change::between(&parent.changelog, &head.changelog, tags, package, others)
            };
            changes.extend(parents.iter().map(|parent| compare(parent, &[])));
            if let [first, _, ..] = &parents[..] {
                changes.push(compare(first, &changes[1..]));
            }
        }
        Self { head, base, changes }
    }

    /// Present for a changelog that has a base.
    pub fn change(&self) -> Option<&Change> {
        self.changes.last()
    }

    pub fn parents(&self) -> &[Parsed] {
        self.base.as_ref().map_or(&[], |base| &base.parents)
    }
}
