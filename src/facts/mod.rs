//! What is known of a changelog besides its text. The shell gathers it, and rules read it as fields.
//!
//! A fact that is unknown is absent, never false.

mod commits;

pub(crate) use commits::{
    CommitGraph, Landing, LoggedCommit, MergedPullRequests, merged_pull_requests, merges_advisory,
};

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::text::quote;
use crate::text::toml::quoted;

/// The facts of one file. A plain check has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// The number of the pull request that is being checked.
    pub pr: Option<String>,
    /// The handle of its author.
    pub author: Option<String>,
    pub title: Option<String>,
    /// The pull requests that the commits before it have merged, as far back as the clone shows.
    pub merged: Option<Arc<MergedPullRequests>>,
    /// Whether the change is not yet committed, and so can have no pull request.
    pub is_staged: bool,
    /// Whether the change touches no other files than changelogs.
    pub is_changelog_only: bool,
    /// Whether it is also committed already.
    pub is_changelog_commit: bool,
    /// Whether it takes away fragments, whose tool has then written its entries.
    pub consumes_fragments: bool,
    /// Whether it puts many back, and so undoes a release.
    pub restores_fragments: bool,
    /// Whether it is the merge of a security advisory's private fork.
    pub is_advisory: bool,
    /// Whether it adds this file, whose base is then the one that a part of its text came from.
    pub is_new_file: bool,
    pub deletion: Arc<Deletion>,
    /// The tool that writes this changelog from fragments, if the change has typed an entry into it against the habit.
    pub bypassed: Option<FragmentTool>,
    /// By the names in the change's entries that the code does not have.
    pub misnames: Arc<Misnames>,
    /// A label that would exempt the pull request from adding an entry.
    pub exempt_label: Option<String>,
    /// Whether entries are required, and no author, label or title is exempt.
    pub requires_entry: bool,
    /// A changed file that this changelog has to account for.
    pub changed_path: Option<String>,
    /// What may be the entry that it lacks.
    pub unknown_fragment: Option<UnknownFragment>,
    /// What the change adds in fragments, and in other changelogs of the same package.
    pub elsewhere: Additions,
    pub half_bump: Option<HalfBump>,
    pub history: History,
}

impl Facts {
    /// The author, as a credit can name them. An app, such as `renovate[bot]`, has no profile at the usual address.
    pub fn handle(&self) -> Option<&str> {
        let is_in_handle = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        self.author.as_deref().filter(|name| name.bytes().all(is_in_handle))
    }
}

/// What tells whether a change means to delete entries. It is gathered only if the change does delete some.
#[derive(Debug, Default)]
pub(crate) struct Deletion {
    /// Whether its title or its commits say that it undoes others.
    pub is_revert: bool,
    /// Whether it touches only changelogs and fragments.
    pub touches_only_entries: bool,
    /// The lines that it adds to pages and to fragments.
    pub written: String,
}

#[derive(Clone, Debug)]
pub(crate) struct FragmentTool {
    pub name: String,
    /// The path of a new fragment, in which words in capitals are to be filled in.
    pub new_file: Option<String>,
}

/// A new file that looks like a fragment, and is none of any known tool.
#[derive(Clone, Debug)]
pub(crate) struct UnknownFragment {
    pub file: String,
    /// For it and its like, from the root of the repository.
    pub pattern: String,
}

impl UnknownFragment {
    pub fn advice(&self) -> String {
        let (file, pattern) = (quote(&self.file), quote(&quoted(&self.pattern)));
        format!("put `fragments = [{pattern}]` under `[changes]` in the configuration, if `{file}` is a fragment")
    }
}

pub(crate) type Misnames = FxHashMap<String, Misname>;

/// What the code has in place of a name.
#[derive(Clone, Debug)]
pub(crate) struct Misname {
    pub meant: String,
    /// One that has it.
    pub file: String,
    /// Whether it is in a line that the change adds or removes.
    pub is_in_diff: bool,
    /// Whether every file was searched for the name as it is written.
    pub is_proven: bool,
}

/// A manifest that agreed with the changelog before a change, and no longer does.
#[derive(Clone, Debug)]
pub(crate) struct HalfBump {
    pub declared: DeclaredVersion,
    /// Whether the last releases are known to have moved both in one commit.
    pub is_against_habit: bool,
}

/// What a change adds to one or more changelogs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Additions {
    pub entries: usize,
    pub releases: usize,
    /// The numbers that the new entries cite.
    pub numbers: Vec<String>,
}

impl Additions {
    pub fn add(&mut self, other: &Self) {
        self.entries += other.entries;
        self.releases += other.releases;
        self.numbers.extend_from_slice(&other.numbers);
    }
}

/// All of it is empty for a plain check.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Whether `--history` asks for the whole file to be compared with the repository.
    pub is_requested: bool,
    pub package: Package,
    /// Every tag of the repository. Empty where some may be missing, as in a shallow clone.
    pub tags: Arc<TagIndex>,
    pub origins: Option<Arc<Origins>>,
    pub plan: Option<Plan>,
    /// The versions that other files have releases of, such as an archive.
    pub versions_elsewhere: Vec<String>,
}

impl History {
    /// Whether its rules run. They take over findings of other rules, whose suppressions and baselines then only seem
    /// to be of no use.
    pub fn is_consulted(&self) -> bool {
        self.is_requested || self.plan.is_some()
    }
}

/// What a changelog is the changelog of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Package {
    /// From the root of the repository, with `/` between its steps. Empty for the root.
    pub folder: String,
    /// What its manifests call it.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tag {
    pub name: String,
    /// When it was made. A lightweight tag has the date of its commit, and one that the clone lacks has neither.
    pub date: Option<Date>,
    pub commit_date: Option<Date>,
    /// Whether its commit is HEAD or an ancestor of it.
    pub is_reached: bool,
    /// Whether HEAD also has other files than that commit.
    pub is_behind: bool,
}

/// A repository's tags, with the means to find those of one package among thousands. It reads as their list.
#[derive(Debug, Default)]
pub(crate) struct TagIndex {
    pub all: Vec<Tag>,
    /// The indices of the tags of versions, by the package that they name.
    pub by_stem: BTreeMap<String, Vec<usize>>,
    /// The package of each tag that has these numbers.
    pub stems_by_version: FxHashMap<[u64; 4], Vec<String>>,
    /// The stems that are the name of a package with a changelog.
    pub claimed: FxHashSet<String>,
}

impl Deref for TagIndex {
    type Target = [Tag];

    fn deref(&self) -> &[Tag] {
        &self.all
    }
}

/// Where entries came from, by the words of their first lines.
pub(crate) type Origins = FxHashMap<String, Origin>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// With its number.
    PullRequest(u64),
    /// A commit that names no pull request, in a history whose merges do.
    Direct,
}

/// The release that `--release` checks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// A version, or the name of a tag.
    pub name: String,
    pub declared: Vec<DeclaredVersion>,
    /// That of HEAD.
    pub commit_date: Option<Date>,
    /// Whether HEAD has the changelog as it is.
    pub is_committed: bool,
    /// Whether it has no heading, and the last two releases had none at their tags either.
    pub is_written_after_tag: bool,
    pub leftovers: Vec<Leftover>,
    pub merged: Option<Merged>,
}

/// A fragment that is still there.
#[derive(Clone, Debug)]
pub(crate) struct Leftover {
    pub file: String,
    /// Whether its tool is known to delete what it releases.
    pub is_due: bool,
}

/// A package's pull requests, oldest first, without those that are exempt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Merged {
    /// Since its previous tag.
    pub new: Vec<PullRequest>,
    /// The last of those that earlier releases in the changelog brought.
    pub earlier: Vec<PullRequest>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DeclaredVersion {
    /// The name of the manifest.
    pub file: String,
    pub version: String,
    /// Whether its ecosystem tells `1.0.0-rc.1` from `1.0.0-rc1`, as Cargo and npm do and Python does not.
    pub is_semver: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PullRequest {
    pub number: u64,
    pub title: String,
    /// The full names of its commits.
    pub commits: Vec<String>,
    /// The numbers in their messages, such as that of the issue which it closes.
    pub mentions: Vec<String>,
    /// Its author, if that is a bot.
    pub bot: Option<String>,
    /// The files and folders at the top of the package that it changes, sorted and each after a `/`.
    pub areas: String,
}
