//! Files that list the findings which a project has chosen to live with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::load::Target;
use crate::facts::Facts;
use crate::lint::baseline::{self, Record, Records};
use crate::rule::node::Focus;
use crate::shell::config::{ConfigCache, read_toml};
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, current_folder, slashed, write_anew};
use crate::text::toml::expect_light;

pub(super) const FILE_NAME: &str = "changelint-baseline.toml";

/// The baselines of one run.
pub(crate) struct Baselines<'b> {
    configs: &'b ConfigCache,
    by_folder: BTreeMap<PathBuf, Records>,
}

impl<'b> Baselines<'b> {
    pub fn new(configs: &'b ConfigCache) -> Self {
        Self { configs, by_folder: BTreeMap::new() }
    }

    /// Takes what the nearest baseline above `changelog` has accepted in it.
    pub fn take(&mut self, changelog: &Path) -> Result<Option<Record>, RunError> {
        let changelog = absolute(changelog);
        let Some(folder) = self.existing_folder(&changelog) else { return Ok(None) };
        Ok(self.load(folder)?.remove(&key(folder, &changelog)))
    }

    /// Puts `record` in the place of the changelog's old one. What rules that did not run had found is kept.
    pub fn update(&mut self, target: &Target, facts: &Facts, mut record: Record) -> Result<(), RunError> {
        let (changelog, settings) = (absolute(&target.path), &target.subject.settings);
        let folder =
            self.existing_folder(&changelog).map_or_else(|| self.new_folder(&changelog), |it| Ok(it.to_owned()))?;
        let old = self.load(&folder)?.entry(key(&folder, &changelog)).or_default();
        old.counts.retain(|key, _| {
            let rule = settings.rules.iter().find(|rule| rule.name == key.rule);
            rule.map_or(!settings.is_complete, |rule| !rule.can_run(facts, false, Focus::Changelog))
        });
        record.counts.append(&mut old.counts);
        *old = record;
        Ok(())
    }

    /// Writes each baseline without the changelogs that no longer exist. Gives its path and how many findings it has.
    pub fn write(self) -> Result<Vec<(PathBuf, usize)>, RunError> {
        let write = |(folder, mut records): (PathBuf, Records)| {
            // A name that is not Unicode cannot be looked up again.
            records.retain(|path, _| path.contains(char::REPLACEMENT_CHARACTER) || folder.join(path).exists());
            let path = folder.join(FILE_NAME);
            let text = baseline::write(&records);
            // One that could not be read again would stop every run.
            expect_light(FILE_NAME, &text)?;
            write_anew(&path, text.as_bytes())?;
            Ok((path, records.values().flat_map(|record| record.counts.values()).sum()))
        };
        self.by_folder.into_iter().map(write).collect()
    }

    /// Those that have been looked at.
    pub fn files(&self) -> Vec<PathBuf> {
        self.by_folder.keys().map(|folder| folder.join(FILE_NAME)).collect()
    }

    fn load(&mut self, folder: &Path) -> Result<&mut Records, RunError> {
        let path = folder.join(FILE_NAME);
        if !self.by_folder.contains_key(folder) && self.configs.snapshot.is_file(&path) {
            self.by_folder.insert(
                folder.to_owned(),
                baseline::read(&read_toml(&self.configs.snapshot, &path, &Bounds::OwnTree)?)?,
            );
        }
        Ok(self.by_folder.entry(folder.to_owned()).or_default())
    }

    fn existing_folder<'p>(&self, changelog: &'p Path) -> Option<&'p Path> {
        changelog.ancestors().skip(1).find(|folder| self.configs.snapshot.is_file(&folder.join(FILE_NAME)))
    }

    /// The current folder if the changelog lies in it, or else that of its configuration, or else its own.
    fn new_folder(&self, changelog: &Path) -> Result<PathBuf, RunError> {
        let (current, own) = (current_folder(), changelog.parent().unwrap_or(changelog));
        if own.starts_with(&current) {
            return Ok(current);
        }
        Ok(self.configs.nearest(own)?.map_or_else(|| own.to_owned(), |config| config.root.clone()))
    }
}

fn key(folder: &Path, changelog: &Path) -> String {
    slashed(changelog.strip_prefix(folder).unwrap_or(changelog))
}
