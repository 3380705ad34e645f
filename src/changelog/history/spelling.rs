//! Which of a repository's tags are those of one package: `v1.2.3`, `pkg@1.2.3`, `pkg-v1.2.3` or `sub/v1.2.3`.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::versions::VersionKey;
use crate::changelog::names::is_one_of;
use crate::changelog::release::{Date, Version};
use crate::facts::{Package, Tag, TagIndex};

/// Words before a tag's version that name no package.
const GENERAL_STEMS: [&str; 5] = ["release", "releases", "rel", "version", "ver"];
/// How many spellings are looked for besides those that the package's names give.
const MOST_LEARNED: usize = 4;
/// A version that more tags have says nothing of whose they are, and trying each would be quadratic in a workspace.
const MOST_SHARING: usize = 50;
/// A tag within this many days of a release speaks for its spelling.
pub(super) const NEAR_DAYS: u32 = 14;

/// The name of a tag, or a version alone.
#[derive(Clone, Copy)]
pub(crate) struct TagName<'t> {
    /// All that precedes the version, such as `widget-v`.
    pub prefix: &'t str,
    pub version: Version<'t>,
}

/// Tags that name a version, each with its index among all tags.
pub(super) type Tags<'t> = Vec<(usize, TagName<'t>)>;

/// The date of each release of one package.
pub(super) type Dates<'t> = FxHashMap<VersionKey, Option<Date<'t>>>;

impl<'t> TagName<'t> {
    pub fn read(name: &'t str) -> Option<Self> {
        // In a heading, a number after a full stop starts no version. In a tag such as `v.1.2.3`, it does.
        let after_stop =
            || name.split_once('.').and_then(|(word, rest)| Some((&name[..=word.len()], Version::read(rest)?)));
        let (prefix, version) = Version::find(name).or_else(after_stop)?;
        (prefix.len() + version.text.len() == name.len()).then_some(Self { prefix, version })
    }

    /// The package that it names, folded. Empty if it names none.
    pub fn stem(&self) -> String {
        let separators = ['-', '_', '@', '/', ' '];
        let prefix = self.prefix.trim_end_matches('.');
        let before_v = prefix.strip_suffix(['v', 'V']).filter(|it| it.is_empty() || it.ends_with(separators));
        let stem = before_v.unwrap_or(prefix).trim_end_matches(separators);
        if is_one_of(stem, &GENERAL_STEMS) { String::new() } else { folded(stem) }
    }

    /// Whether it is the last words of a name of `package`, as `config` is of `kettle-config`.
    pub fn shortens(&self, package: &Package) -> bool {
        let ending = format!("-{}", self.stem());
        stems_of(package).iter().any(|name| name.ends_with(&ending))
    }

    /// Whether it names `package`, by a manifest's name or by its folder.
    pub fn names(&self, package: &Package) -> bool {
        stems_of(package).contains(&self.stem())
    }
}

/// `packages` are those of the repository.
pub(crate) fn index_tags(all: Vec<Tag>, packages: impl IntoIterator<Item = Package>) -> TagIndex {
    let mut index = TagIndex::default();
    for (position, name) in all.iter().enumerate().filter_map(|(at, tag)| Some((at, TagName::read(&tag.name)?))) {
        let stem = name.stem();
        index.by_stem.entry(stem.clone()).or_default().push(position);
        index.stems_by_version.entry(name.version.key().numbers).or_default().push(stem);
    }
    let claimed = packages.into_iter().flat_map(|package| stems_of(&package)).filter(|stem| !stem.is_empty());
    TagIndex { all, claimed: claimed.collect(), ..index }
}

pub(super) fn tags_of<'t>(all: &'t TagIndex, stem: &str) -> Tags<'t> {
    let indices = all.by_stem.get(stem).into_iter().flatten();
    indices.filter_map(|&index| Some((index, TagName::read(&all[index].name)?))).collect()
}

/// The stems that have a tag for one of `releases`, in order. The one without a name always counts.
fn possible_stems<'t>(all: &'t TagIndex, releases: &Dates<'_>) -> BTreeSet<&'t str> {
    let sharing = releases.keys().filter_map(|key| all.stems_by_version.get(&key.numbers));
    sharing.filter(|stems| stems.len() <= MOST_SHARING).flatten().map(String::as_str).chain([""]).collect()
}

/// The tags that bear a name of `package`, and those of any other spelling that its releases bear out.
pub(super) fn own_tags<'t>(all: &'t TagIndex, package: &Package, releases: &Dates<'_>) -> Tags<'t> {
    let named = stems_of(package);
    let (mut own, mut untagged) = (Vec::new(), releases.clone());
    let mut adopt = |tags: &Tags<'t>, untagged: &mut Dates<'_>| {
        tags.iter().for_each(|(_, name)| _ = untagged.remove(&name.version.key()));
        own.extend_from_slice(tags);
    };
    named.iter().for_each(|stem| adopt(&tags_of(all, stem), &mut untagged));
    let numbers = || releases.keys().map(|key| key.numbers);
    let range = numbers().min().unwrap_or_default()..=numbers().max().unwrap_or_default();
    for _ in 0..MOST_LEARNED {
        let is_first = untagged.len() == releases.len();
        // Packages of one repository share many versions by chance, so a spelling needs more than some that match.
        let support = |tags: &Tags<'_>| {
            let in_range = tags.iter().map(|(index, name)| (&all[*index], name.version.key()));
            let in_range: Vec<_> = in_range.filter(|(_, key)| range.contains(&key.numbers)).collect();
            let matched: Vec<_> = in_range.iter().filter_map(|(tag, key)| Some((tag, untagged.get(key)?))).collect();
            let distances: Vec<_> = matched.iter().filter_map(|(tag, date)| date.as_ref()?.days_from(tag)).collect();
            let is_borne_out = match distances.len() {
                0 if package.folder.is_empty() => is_first || matched.len() > 1,
                0 => matched.len() > 2 && 5 * matched.len() >= 4 * untagged.len(),
                dated => 2 * distances.iter().filter(|&&days| days <= NEAR_DAYS).count() > dated,
            };
            (is_borne_out && 2 * matched.len() > in_range.len()).then_some(matched.len())
        };
        if untagged.is_empty() {
            break;
        }
        // Of equals the last wins, which is to be the one without a name.
        let stems = possible_stems(all, &untagged).into_iter().rev();
        // Only the changelog of the whole repository may list the releases of another package.
        let stems = stems.filter(|stem| package.folder.is_empty() || !all.claimed.contains(*stem));
        let spellings = stems.map(|stem| tags_of(all, stem));
        let supported = spellings.filter_map(|tags| Some((support(&tags)?, tags)));
        let Some((_, tags)) = supported.max_by_key(|&(matched, _)| matched) else { break };
        adopt(&tags, &mut untagged);
    }
    own
}

/// For the package at the root, one of them is empty.
fn stems_of(package: &Package) -> Vec<String> {
    let names = package.names.iter().chain([&package.folder]);
    let mut stems: Vec<_> =
        names.flat_map(|name| [name.as_str()].into_iter().chain(name.rsplit('/').next())).map(folded).collect();
    stems.sort();
    stems.dedup();
    stems
}

fn folded(name: &str) -> String {
    name.trim_start_matches('@').to_lowercase().replace(['_', ' '], "-")
}
