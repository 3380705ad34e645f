//! The package that a changelog belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::changelog::Changelog;
use crate::facts::Package;
use crate::rule::node::Need;
use crate::shell::error::RunError;
use crate::shell::files::slashed;
use crate::shell::git::Repository;
use crate::shell::project::discover::package_folder;
use crate::shell::project::manifest::package_names;
use crate::shell::project::target::Target;

/// A changelog that is being checked. Its paths start at the root of the repository.
pub(super) struct Owned<'t> {
    pub target: &'t mut Target,
    pub place: PathBuf,
    /// That of its package.
    pub folder: PathBuf,
}

impl<'t> Owned<'t> {
    /// Also puts the package into the target's facts.
    pub fn new(repository: &Repository, target: &'t mut Target) -> Result<Self, RunError> {
        let cause = "it lies outside the current folder's git repository, so it has no history to compare with";
        let place = repository.locate(&target.path).ok_or_else(|| RunError::in_file(&target.path, cause))?;
        let folder = folder_of(&repository.root, &place);
        if folder.ancestors().any(|it| it != Path::new("") && repository.root.join(it).join(".git").exists()) {
            let cause = "it lies in a submodule or another repository; run changelint there to check it";
            return Err(RunError::in_file(&target.path, cause));
        }
        target.facts.history.package = package(&repository.root, &folder);
        Ok(Self { target, place, folder })
    }

    pub fn needs(&self, need: Need) -> bool {
        self.target.settings.rules.iter().any(|rule| rule.needs.contains(&need))
    }

    pub fn is_planned(&self) -> bool {
        self.target.facts.history.plan.is_some()
    }
}

/// Nothing for a file that cannot be read, whose own check says why. Standard input can be read only once.
pub(super) fn parse(target: &Target) -> Option<Changelog> {
    let source = (!target.is_standard_input).then(|| target.read())?.ok()?;
    target.parse(&source.text)
}

/// The folder of the package whose changelog is at `place` under `root`.
pub(super) fn folder_of(root: &Path, place: &Path) -> PathBuf {
    package_folder(place, |file| root.join(file).exists())
}

pub(super) fn package(root: &Path, folder: &Path) -> Package {
    Package { folder: slashed(folder), names: package_names(&root.join(folder)) }
}

/// Where a package has several changelogs, such as one for each major version, each learns what the others list.
pub(super) fn share_versions(changelogs: &mut [Owned<'_>]) {
    let mut packages: BTreeMap<_, Vec<_>> = BTreeMap::new();
    changelogs.iter_mut().for_each(|changelog| packages.entry(changelog.folder.clone()).or_default().push(changelog));
    for members in packages.into_values().filter(|members| members.len() > 1) {
        let all: Vec<_> =
            members.iter().filter_map(|member| parse(member.target)).flat_map(|it| it.versions()).collect();
        members.into_iter().for_each(|member| member.target.facts.history.versions_elsewhere = all.clone());
    }
}
