//! Matches releases with their tags, and compares their dates.

use std::borrow::Cow;

use jiff::civil;
use rustc_hash::{FxHashMap, FxHashSet};

use super::spelling::{Dates, NEAR_DAYS, TagName, Tags, own_tags, tags_of};
use super::versions::{VersionKey, versions_in};
use crate::changelog::model::Changelog;
use crate::changelog::release::{Date, MONTHS, Version};
use crate::facts::{Package, Tag, TagIndex};
use crate::text::{Span, capitalized, located, with_replaced};

/// Tags are known by their indices in the list that was given, and releases by theirs in the changelog.
#[derive(Default)]
pub(crate) struct Tagging {
    /// The tag of each release.
    pub of_release: Vec<Option<usize>>,
    is_of_part: Vec<bool>,
    /// For each release, whether a lower version of its package has a tag.
    pub follows_a_tag: Vec<bool>,
    /// The tags of the changelog's packages, one for each version, in the order of their places.
    pub tags: Vec<VersionTag>,
}

pub(crate) struct VersionTag {
    /// The heading of its release, or else of the one before.
    pub span: Span,
    pub tag: usize,
    /// The release of that heading.
    pub release: usize,
    /// Whether a heading names its version, here or in another file of the package.
    pub is_listed: bool,
    /// Whether it precedes the oldest release, by version or by date.
    pub precedes_file: bool,
    /// If it is above the highest release, how many final versions are.
    pub overhang: usize,
}

located!(VersionTag);

impl Tagging {
    /// `elsewhere` are the versions that other files of the `package` have.
    pub fn new(changelog: &Changelog, tags: &TagIndex, package: &Package, elsewhere: &[String]) -> Self {
        let count = changelog.releases.len();
        let mut tagging = Self {
            of_release: vec![None; count],
            is_of_part: vec![false; count],
            follows_a_tag: vec![false; count],
            tags: Vec::new(),
        };
        let text = changelog.text();
        if tags.by_stem.is_empty() {
            return tagging;
        }
        let packages = changelog.releases_by_package();
        let listed = Listed::new(changelog, elsewhere);
        for releases in &packages {
            let dates = releases.iter().map(|(index, it)| (it.key(), changelog.releases[*index].parsed_date(text)));
            let name = changelog.releases[releases[0].0].package.map(|name| name.of(text));
            let named = package_named(name, package, packages.len());
            let own = own_tags(tags, &named, &dates.collect::<Dates<'_>>());
            tagging.add_package(changelog, tags, releases, one_for_each_version(own, releases), &listed);
        }
        if package.folder.is_empty() {
            tagging.add_tags_of_parts(changelog, tags, tags.by_stem.keys().flat_map(|stem| tags_of(tags, stem)));
        }
        // Where headings named the project only for a while, its tags were found twice.
        tagging.tags.sort_by_key(|it| (it.tag, it.precedes_file, it.overhang));
        tagging.tags.dedup_by_key(|it| it.tag);
        tagging.tags.sort_by_key(|it| it.span);
        tagging
    }

    /// The tag of a release, unless it has only that of a part.
    pub fn own_tag(&self, release: usize) -> Option<usize> {
        self.of_release[release].filter(|_| !self.is_of_part[release])
    }

    /// A release of the whole repository may be one of only some packages, and so have only their tags.
    fn add_tags_of_parts<'t>(
        &mut self,
        changelog: &Changelog,
        tags: &[Tag],
        all: impl Iterator<Item = (usize, TagName<'t>)>,
    ) {
        let text = changelog.text();
        let untagged = changelog.releases.iter().enumerate().filter(|(index, _)| self.of_release[*index].is_none());
        let untagged: FxHashMap<_, _> = untagged
            .filter_map(|(index, it)| Some((it.parsed_version(text)?.key(), (index, it.parsed_date(text)?))))
            .collect();
        for (tag, name) in all {
            if let Some((release, date)) = untagged.get(&name.version.key())
                && date.days_from(&tags[tag]).is_some_and(|days| days <= NEAR_DAYS)
            {
                self.of_release[*release].get_or_insert(tag);
                self.is_of_part[*release] = true;
            }
        }
    }

    /// `releases` and `own` ascend by version.
    fn add_package(
        &mut self,
        changelog: &Changelog,
        tags: &[Tag],
        releases: &[(usize, Version<'_>)],
        own: Tags<'_>,
        listed: &Listed,
    ) {
        let by_key: FxHashMap<_, _> = own.iter().map(|(index, name)| (name.version.key(), *index)).collect();
        for (index, version) in releases {
            let others =
                changelog.releases[*index].versions.into_iter().flat_map(|it| versions_in(it.of(changelog.text())));
            self.of_release[*index] =
                [*version].into_iter().chain(others).find_map(|it| by_key.get(&it.key()).copied());
            self.follows_a_tag[*index] = own.first().is_some_and(|(_, lowest)| lowest.version < *version);
        }
        // Some projects tag `0.11b0` as `v0.11.0`.
        let untagged = releases.iter().filter(|(index, it)| self.of_release[*index].is_none() && !it.suffix.is_empty());
        let stages_only: FxHashSet<_> = untagged.map(|(_, version)| version.key().numbers).collect();
        let (oldest, highest) = (releases[0], releases[releases.len() - 1].1);
        let began = self.of_release[oldest.0].and_then(|tag| tags[tag].commit_date);
        let began = began.or_else(|| changelog.releases[oldest.0].parsed_date(changelog.text())?.certain());
        let overhang = own.iter().filter(|(_, name)| name.version > highest && name.version.suffix.is_empty()).count();
        for (tag, TagName { version, .. }) in own {
            let below = releases.partition_point(|(_, release)| release.sort_key() <= version.sort_key());
            let release = releases[below.saturating_sub(1)].0;
            self.tags.push(VersionTag {
                span: changelog.releases[release].heading.span,
                tag,
                release,
                is_listed: listed.has(&version) || stages_only.contains(&version.key().numbers),
                precedes_file: below == 0 || tags[tag].date.zip(began).is_some_and(|(made, began)| made < began),
                overhang: if version > highest { overhang } else { 0 },
            });
        }
    }
}

/// In a file of several packages, each is known only by the name in its headings.
fn package_named<'p>(name: Option<&str>, of_file: &'p Package, packages: usize) -> Cow<'p, Package> {
    let Some(name) = name.map(str::to_owned) else { return Cow::Borrowed(of_file) };
    Cow::Owned(if packages > 1 {
        Package { folder: name, names: Vec::new() }
    } else {
        Package { folder: of_file.folder.clone(), names: [of_file.names.as_slice(), &[name]].concat() }
    })
}

/// Sorted by version. A tag such as `v1` or `v1.2` moves on with each release, so the one written in full is kept.
fn one_for_each_version<'t>(mut tags: Tags<'t>, releases: &[(usize, Version<'_>)]) -> Tags<'t> {
    let written: FxHashSet<_> = releases.iter().map(|(_, version)| version.text).collect();
    tags.retain(|(_, name)| name.version.is_dotted() || written.contains(name.version.text));
    tags.sort_by_cached_key(|(_, name)| (name.version.key(), usize::MAX - name.version.text.len()));
    tags.dedup_by_key(|(_, name)| name.version.key());
    tags.sort_by_key(|(_, name)| name.version.sort_key());
    tags
}

/// The versions that headings name.
struct Listed {
    keys: FxHashSet<VersionKey>,
    /// For each series, the lowest and highest numbers of a heading such as `1.2.1 - 1.2.4`.
    ranges: FxHashMap<(u64, u64), [[u64; 4]; 2]>,
}

impl Listed {
    fn new(changelog: &Changelog, elsewhere: &[String]) -> Self {
        let text = changelog.text();
        let keys = elsewhere.iter().filter_map(|version| Version::read(version)).map(|version| version.key());
        let mut listed = Self { keys: keys.collect(), ranges: FxHashMap::default() };
        for release in &changelog.releases {
            let versions: Vec<_> = release.versions.iter().flat_map(|span| versions_in(span.of(text))).collect();
            listed.keys.extend(versions.iter().chain(&release.parsed_version(text)).map(Version::key));
            if let [one, other] = versions[..]
                && one.series() == other.series()
            {
                let mut ends = [one.key().numbers, other.key().numbers];
                ends.sort_unstable();
                listed.ranges.insert(one.series(), ends);
            }
        }
        // A patch may stand as a section of its minor release.
        let in_sections = changelog.sections.iter().filter_map(|it| versions_in(it.heading.content.of(text)).next());
        listed.keys.extend(in_sections.map(|version| version.key()));
        listed
    }

    fn has(&self, version: &Version<'_>) -> bool {
        let key = version.key();
        self.keys.contains(&key)
            || self.ranges.get(&version.series()).is_some_and(|[low, high]| (low..=high).contains(&&key.numbers))
    }
}

impl Date<'_> {
    /// How many days it lies outside the time from the tag's commit to the tag.
    pub fn days_from(&self, tag: &Tag) -> Option<u32> {
        let (day, made, committed) = (self.certain()?, tag.date?, tag.commit_date?);
        let nearest = day.clamp(made.min(committed), made.max(committed));
        Some(day.since(nearest).ok()?.get_days().unsigned_abs())
    }

    /// `other`, written as this date is.
    pub fn rewritten(&self, other: civil::Date) -> Option<String> {
        let day = self.certain().and(self.day)?;
        let is_padded = match self.month_name() {
            Some(_) => day.starts_with('0'),
            None => day.len() == 2 && self.month.len() == 2,
        };
        let number = |number: i8| if is_padded { format!("{number:02}") } else { number.to_string() };
        let ending = match other.day() {
            _ if day.ends_with(|last: char| last.is_ascii_digit()) => "",
            1 | 21 | 31 => "st",
            2 | 22 => "nd",
            3 | 23 => "rd",
            _ => "th",
        };
        let month = self.month_name().map_or_else(|| number(other.month()), |like| month_name(other.month(), like));
        let parts = [(self.year, other.year().to_string()), (self.month, month), (day, number(other.day()) + ending)];
        Some(with_replaced(self.text, parts))
    }
}

/// In full, unless `like` is cut short.
fn month_name(month: i8, like: &str) -> String {
    let name = MONTHS[usize::from(month.unsigned_abs()) - 1];
    let length = if MONTHS.iter().any(|full| like.eq_ignore_ascii_case(full)) { name.len() } else { 3 };
    capitalized(&name[..length])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_day_is_written_in_the_same_form() {
        let rewritten = |text| Date::find(text).unwrap().rewritten(civil::date(2026, 2, 3)).unwrap();
        assert_eq!(
            ["2024-11-30", "2024/1/5", "30.11.2024", "Nov. 30, 2024", "30th of November 2024"].map(rewritten),
            ["2026-02-03", "2026/2/3", "03.02.2026", "Feb. 3, 2026", "3rd of February 2026"]
        );
    }
}
