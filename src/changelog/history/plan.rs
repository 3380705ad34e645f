//! The release that is about to be made, as the changelog has it.

use rustc_hash::FxHashSet;

use super::spelling::TagName;
use super::tags::Tagging;
use super::versions::versions_in;
use crate::changelog::citation::IdKind;
use crate::changelog::entry::numbers;
use crate::changelog::model::Changelog;
use crate::changelog::release::{Release, Version};
use crate::facts::{DeclaredVersion, Package, Plan, PullRequest, Tag};
use crate::text::{Located, Sorted, Span};

/// How many entries show whether a project cites numbers.
const MOST_SAMPLES: usize = 40;
/// How much of a commit's name identifies it.
const SHORT_HASH: usize = 7;

pub(crate) struct PlannedRelease {
    /// Its heading, or else that of the newest release.
    pub span: Span,
    pub version: String,
    /// Its index, if the changelog has it.
    pub release: Option<usize>,
}

impl Changelog {
    /// The indices of the releases that a version or a tag stands for: 1.2 is 1.2.0, and `1.0.0rc1` is `1.0.0-rc.1`.
    pub fn releases_named(&self, name: &TagName<'_>) -> Vec<usize> {
        let (text, key) = (self.text(), name.version.key());
        let has_version = |release: &Release| release.parsed_version(text).is_some_and(|own| own.key() == key);
        let mut found: Vec<_> = (0..self.releases.len()).filter(|&index| has_version(&self.releases[index])).collect();
        let package = |index: &usize| self.releases[*index].package.map(|package| package.of(text).to_owned());
        let is_named =
            |index: &usize| package(index).is_some_and(|folder| name.names(&Package { folder, names: vec![] }));
        if found.iter().any(is_named) {
            found.retain(is_named);
        } else if !name.stem().is_empty() {
            found.retain(|index| package(index).is_none());
        }
        let is_exact = |index: &usize| self.releases[*index].version.is_some_and(|it| it.of(text) == name.version.text);
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        found
    }
}

impl PlannedRelease {
    pub fn new(changelog: &Changelog, plan: &Plan) -> Option<Self> {
        let name = TagName::read(&plan.name)?;
        let release = changelog.releases_named(&name).first().copied();
        let shown = release.map(|index| &changelog.releases[index]);
        let shown = shown.or_else(|| changelog.newest_first(&changelog.releases).next());
        let span = shown.map_or_else(|| changelog.first_line(), Located::span);
        Some(Self { span, version: name.version.text.to_owned(), release })
    }

    /// Whether its ecosystem takes `declared` for this version. Build metadata makes no difference.
    pub fn agrees_with(&self, declared: &DeclaredVersion) -> bool {
        let both = Version::read(&self.version).zip(Version::read(declared.version.trim_start_matches(['v', 'V'])));
        both.is_some_and(|(own, other)| {
            own.key() == other.key()
                && (!declared.is_semver || own.suffix.split('+').next() == other.suffix.split('+').next())
        })
    }

    /// Whether `other` is of the same package, and stands on its newer side.
    pub fn is_followed_by(&self, changelog: &Changelog, other: &Release) -> bool {
        let Some(own) = self.release.map(|index| &changelog.releases[index]) else { return false };
        let package = |release: &Release| release.package.map(|name| name.of(changelog.text()));
        let (older, newer) = if changelog.is_oldest_first { (other, own) } else { (own, other) };
        newer.span() < older.span() && (other.package.is_none() || package(other) == package(own))
    }

    /// A higher version on its newer side, unless dates or tags show this one to be a later backport.
    pub fn overtaken_by<'c>(&self, changelog: &'c Changelog, tagging: &Tagging) -> Option<&'c Release> {
        let (text, own) = (changelog.text(), self.release?);
        let day = |release: &Release| release.parsed_date(text)?.certain();
        let overtakes = |&(index, other): &(usize, &Release)| {
            other.unreleased.is_none()
                && self.is_followed_by(changelog, other)
                && other.parsed_version(text) > Version::read(&self.version)
                && day(other).zip(day(&changelog.releases[own])).is_none_or(|(other, own)| other >= own)
                && (tagging.of_release[index].is_none() || tagging.of_release[own].is_some())
        };
        changelog.releases.iter().enumerate().find(overtakes).map(|(_, release)| release)
    }

    /// The index of its package's tag with the next lower version.
    pub fn previous_tag(&self, changelog: &Changelog, tagging: &Tagging, tags: &[Tag]) -> Option<usize> {
        let package = |index: usize| changelog.releases[index].package.map(|name| name.of(changelog.text()));
        let (own, own_package) = (Version::read(&self.version)?, package(self.release?));
        let of_package = tagging.tags.iter().filter(|it| package(it.release) == own_package);
        let versions = of_package.filter_map(|it| Some((TagName::read(&tags[it.tag].name)?.version, it.tag)));
        // A final release answers for the work of its candidates too.
        let lower = versions.filter(|(version, _)| {
            version.sort_key() < own.sort_key() && (version.suffix.is_empty() || !own.suffix.is_empty())
        });
        lower.max_by_key(|(version, _)| version.sort_key()).map(|(_, tag)| tag)
    }

    /// Those of `merged` that no entry cites, where entries mostly do. One that names the version prepares the release.
    pub fn uncited<'m>(&self, changelog: &Changelog, merged: &'m [PullRequest]) -> Vec<&'m PullRequest> {
        let release = self.release.map(|index| &changelog.releases[index]);
        let Some(release) = release.filter(|it| citing_percent(changelog, it) >= 50) else { return Vec::new() };
        let text = changelog.text();
        let in_notes = changelog.references.iter().filter(|it| changelog.release_of(it.span.start()).is_some());
        let citations: Vec<_> = in_notes.filter_map(|reference| reference.citation()).collect();
        let ids = |kind: IdKind| citations.iter().filter(move |it| it.kind == kind).map(|it| it.id.of(text));
        let cited: FxHashSet<_> = ids(IdKind::Number).collect();
        let hashes: FxHashSet<_> = ids(IdKind::Hash).filter_map(|hash| hash.get(..SHORT_HASH)).collect();
        let cited_here: FxHashSet<_> = numbers(changelog, release.body).collect();
        let own = Version::read(&self.version);
        let is_accounted_for = |pr: &PullRequest| {
            cited.contains(pr.number.to_string().as_str())
                || pr.mentions.iter().any(|number| cited_here.contains(number.as_str()))
                || pr.commits.iter().filter_map(|id| id.get(..SHORT_HASH)).any(|id| hashes.contains(id))
                || versions_in(&pr.title).any(|version| Some(version) == own)
        };
        merged.iter().filter(|pr| !is_accounted_for(pr)).collect()
    }
}

/// Going by the entries that are older than `release`, or by its own if there are none.
fn citing_percent(changelog: &Changelog, release: &Release) -> usize {
    let entries = |span: Span| changelog.entries.starting_in(span).iter();
    let mut samples: Vec<_> = if changelog.is_oldest_first {
        entries(Span::new(0, release.span().start())).rev().take(MOST_SAMPLES).collect()
    } else {
        entries(Span::new(release.body.end(), changelog.text().len())).take(MOST_SAMPLES).collect()
    };
    if samples.is_empty() {
        samples.extend(entries(release.body));
    }
    100 * samples.iter().filter(|entry| numbers(changelog, entry.span).next().is_some()).count() / samples.len().max(1)
}
