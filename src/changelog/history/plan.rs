//! The release that is about to be made, as the changelog has it.

use rustc_hash::FxHashSet;

use super::spelling::TagName;
use super::tags::Tagging;
use crate::changelog::model::Changelog;
use crate::changelog::release::{Release, Version};
use crate::facts::{DeclaredVersion, Package, Plan, Tag};
use crate::syntax::normalize_label;
use crate::text::{Located, Sorted, Span, gaps, merged};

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

    /// Whether it is the file of one release or series, and its name or one of its headings has `version`.
    pub fn is_file_of(&self, version: &Version<'_>) -> bool {
        let headed = self.own_releases().iter().filter_map(|release| release.parsed_version(self.text()));
        self.named_version().is_some_and(|named| headed.chain([named]).any(|own| own.key() == version.key()))
    }

    /// The highest release in the series that a tag such as `v1` or `1.2.x` stands for.
    pub fn latest_of_series(&self, name: &TagName<'_>) -> Option<Version<'_>> {
        let series = name.version.text.strip_suffix(".x").or((!name.version.is_dotted()).then_some(name.version.text));
        let series = Version::read(series?).filter(|it| it.suffix.is_empty())?;
        self.published_versions().into_iter().find(|version| series.is_series_of(version))
    }
}

impl PlannedRelease {
    pub fn new(changelog: &Changelog, plan: &Plan) -> Option<Self> {
        let name = TagName::read(&plan.name)?;
        let own = changelog.own_releases();
        let release = changelog.releases_named(&name).first().copied().filter(|&index| index < own.len());
        let shown = release.map(|index| &own[index]).or_else(|| changelog.newest_first(own).next());
        let span = shown.map_or_else(|| changelog.first_line(), Located::span);
        Some(Self { span, version: name.version.text.to_owned(), release })
    }

    pub fn is_final(&self) -> bool {
        Version::read(&self.version).is_some_and(|version| version.suffix.is_empty() || version.suffix.starts_with('+'))
    }

    /// Whether its ecosystem takes `declared` for this version. Build metadata makes no difference.
    pub fn agrees_with(&self, declared: &DeclaredVersion) -> bool {
        let both = Version::read(&self.version).zip(declared.parsed());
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

    /// The indices of its package's tags with a lower version, highest first.
    pub fn lower_tags(&self, changelog: &Changelog, tagging: &Tagging, tags: &[Tag]) -> Vec<usize> {
        let package = |index: usize| changelog.releases[index].package.map(|name| name.of(changelog.text()));
        let Some(own) = Version::read(&self.version) else { return Vec::new() };
        let of_package =
            tagging.tags.iter().filter(|it| self.release.is_none_or(|own| package(it.release) == package(own)));
        let mut lower: Vec<_> =
            of_package.filter_map(|it| Some((TagName::read(&tags[it.tag].name)?.version, it.tag))).collect();
        // A final release answers for the work of its candidates too.
        lower.retain(|(version, _)| {
            version.sort_key() < own.sort_key() && (version.suffix.is_empty() || !own.suffix.is_empty())
        });
        lower.sort_by_key(|(version, _)| version.sort_key());
        lower.into_iter().rev().map(|(_, tag)| tag).collect()
    }

    /// Its own tag, if that is on an older commit.
    pub fn earlier_tag<'t>(&self, plan: &Plan, tagging: &Tagging, tags: &'t [Tag]) -> Option<&'t Tag> {
        let tag = &tags[tagging.own_tag(self.release?)?];
        let (own, planned) = (TagName::read(&tag.name)?, TagName::read(&plan.name)?);
        // A build number makes another tag, and so does the name of another package.
        let build = |name: &TagName<'_>| name.version.suffix.split_once('+').map(|(_, build)| build.to_owned());
        let is_same = build(&own) == build(&planned) && (planned.stem().is_empty() || own.stem() == planned.stem());
        (tag.is_behind && is_same).then_some(tag)
    }

    /// The parts of the text that it answers for, in order: its notes, what is unreleased, and the definitions of
    /// their links. If it has no heading, that may be the faulty line above the others.
    pub fn extent(&self, changelog: &Changelog, plan: &Plan) -> Vec<Span> {
        let (text, document) = (changelog.text(), &changelog.document);
        let own = TagName::read(&plan.name).map(|name| changelog.releases_named(&name)).unwrap_or_default();
        let is_pending =
            |it: &Release| it.unreleased.is_some() && (own.is_empty() || self.is_followed_by(changelog, it));
        let releases =
            changelog.releases.iter().enumerate().filter(|(index, it)| own.contains(index) || is_pending(it));
        let preamble = Span::new(0, changelog.releases.first().map_or(text.len(), |it| it.span().start()));
        let notes = own.is_empty().then_some(preamble).into_iter().chain(releases.map(|(_, it)| it.extent()));
        let holes = |span: Span| document.definitions.starting_in(span).iter().map(|it| it.span);
        let notes: Vec<_> = notes.flat_map(|span| gaps(span, holes(span))).collect();
        let links = notes.iter().flat_map(|&span| document.links.starting_in(span)).filter_map(|link| link.key);
        let brackets = notes.iter().flat_map(|&span| document.brackets.starting_in(span)).filter_map(|it| it.key());
        let keys: FxHashSet<_> = links.chain(brackets).map(|key| normalize_label(key.of(text))).collect();
        let used = document.definitions.iter().filter(|it| keys.contains(&normalize_label(it.label.of(text))));
        merged(notes.iter().copied().chain(used.map(|it| it.span)).collect())
    }
}
