//! The packages that a system's fragments may name.

use globset::Glob;

use super::config::ToolConfig;
use super::naming::cleaned;
use super::spec::{Holds, Layout, Spec};

pub(crate) struct Package {
    pub name: String,
    /// From the system's root, with `/` between its steps.
    pub folder: String,
    /// Whether the system leaves it out of its releases.
    pub(super) is_ignored: bool,
}

impl Spec {
    /// Whether its fragments name the packages of an npm workspace.
    pub fn names_workspace(&self) -> bool {
        let names_packages =
            self.layout == Layout::FrontMatter || self.keys.iter().any(|it| it.holds == Holds::Package);
        names_packages && self.packages.names.is_none()
    }

    /// Those of its configuration, or else those of the `workspace`, each of which is a folder and a name. Nothing if
    /// they are not known.
    pub(super) fn packages_in(&self, config: &ToolConfig, workspace: Vec<(String, String)>) -> Option<Vec<Package>> {
        let own = self.packages.names.iter().flat_map(|names| config.values(names)).map(|name| {
            let changelog =
                self.packages.changelog.iter().flat_map(|it| config.fill(&it.replace("NAME", &name))).next();
            (changelog.and_then(|path| Some(cleaned(path.rsplit_once('/')?.0))).unwrap_or_default(), name)
        });
        let patterns = config.values(&self.packages.ignored);
        let glob = |pattern: &String| {
            Some((Glob::new(pattern.trim_start_matches('!')).ok()?.compile_matcher(), !pattern.starts_with('!')))
        };
        let ignored: Vec<_> = patterns.iter().filter_map(glob).collect();
        let package = |(folder, name): (String, String)| {
            let is_ignored =
                ignored.iter().rfind(|(glob, _)| glob.is_match(&name)).is_some_and(|&(_, is_ignored)| is_ignored);
            Package { name, folder, is_ignored }
        };
        Some(own.chain(workspace).map(package).collect::<Vec<_>>()).filter(|packages| !packages.is_empty())
    }
}
