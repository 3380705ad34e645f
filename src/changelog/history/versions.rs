//! Versions as a heading, a tag and a manifest each spell them, and the order of releases by them.

use std::cmp::Reverse;

use crate::changelog::model::Changelog;
use crate::changelog::names::words;
use crate::changelog::release::{Release, Version};
use crate::facts::DeclaredVersion;
use crate::syntax::Paragraph;
use crate::text::{FxIndexMap, Sorted, Span};

/// Equal for `1.2` and `1.2.0`, and for `1.0.0rc1` and `1.0.0-rc.1`. Build metadata is left out.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VersionKey {
    pub numbers: [u64; 4],
    suffix: String,
}

impl Version<'_> {
    pub fn key(&self) -> VersionKey {
        let written = self.suffix.split('+').next().unwrap_or_default().to_ascii_lowercase();
        let runs = written.as_bytes().chunk_by(|one, next| {
            (one.is_ascii_digit(), one.is_ascii_alphabetic()) == (next.is_ascii_digit(), next.is_ascii_alphabetic())
        });
        let parts: Vec<_> =
            runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok()).collect();
        let is_number = |at: usize| parts.get(at).is_some_and(|part| part.as_bytes()[0].is_ascii_digit());
        let mut suffix = String::new();
        for (at, &part) in parts.iter().enumerate() {
            // The spellings that PEP 440 takes for one. A stage without a number has 0, and a number alone is a `post`.
            let (spelt, is_numbered) = (part.trim_start_matches('0'), is_number(at + 1));
            suffix += match part {
                "alpha" => "a",
                "beta" => "b",
                "c" | "pre" | "preview" if is_numbered => "rc",
                "post" | "rev" | "r" if is_numbered && at == 0 => "",
                _ => spelt,
            };
            if is_number(at) && is_numbered {
                suffix.push('.');
            }
        }
        // `-0` is not the final release.
        if suffix.is_empty() && !parts.is_empty() {
            suffix.push('0');
        }
        VersionKey { numbers: self.sort_key().0, suffix }
    }

    /// Which number it raises by one over `previous`, with zeros after it. `suffix` if it raises none.
    pub fn step_from(&self, previous: &Version<'_>) -> Option<&'static str> {
        let (own, other) = (self.sort_key().0, previous.sort_key().0);
        let Some(raised) = (0..own.len()).find(|&at| own[at] != other[at]) else { return Some("suffix") };
        let follows = other[raised].checked_add(1) == Some(own[raised]) && own[raised + 1..].iter().all(|&it| it == 0);
        follows.then_some(["major", "minor", "patch", "patch"][raised])
    }
}

impl DeclaredVersion {
    pub fn parsed(&self) -> Option<Version<'_>> {
        Version::read(self.version.trim_start_matches(['v', 'V']))
    }
}

pub(super) fn versions_in(text: &str) -> impl Iterator<Item = Version<'_>> {
    text.split([' ', '/']).filter_map(Version::find).map(|(_, version)| version).filter(Version::is_dotted)
}

impl Changelog {
    /// For each package, the indices and versions of its releases, lowest first. No list is empty.
    pub fn releases_by_package(&self) -> Vec<Vec<(usize, Version<'_>)>> {
        let text = self.text();
        let mut packages: FxIndexMap<_, Vec<_>> = FxIndexMap::default();
        for (index, release) in self.releases.iter().enumerate() {
            if let Some(version) = release.parsed_version(text) {
                packages.entry(release.package.map(|name| name.of(text))).or_default().push((index, version));
            }
        }
        packages.values_mut().for_each(|releases| releases.sort_by_key(|(_, version)| version.sort_key()));
        packages.into_values().collect()
    }

    /// Highest first.
    pub fn published_versions(&self) -> Vec<Version<'_>> {
        let published = self.releases.iter().filter(|release| release.unreleased.is_none());
        let mut versions: Vec<_> = published.filter_map(|release| release.parsed_version(self.text())).collect();
        versions.sort_by_key(|version| Reverse(version.sort_key()));
        versions
    }

    /// Whether `declared` is below the highest release, or is a final version above it that has no heading.
    pub fn is_out_of_step(&self, declared: &DeclaredVersion) -> bool {
        let Some((own, highest)) = declared.parsed().zip(self.published_versions().first().copied()) else {
            return false;
        };
        let is_announced = || {
            self.versions().iter().filter_map(|it| Version::read(it)).any(|it| it.key().numbers == own.key().numbers)
        };
        // R marks a version under way with a last number such as 9000.
        let is_final = own.suffix.is_empty() && own.key().numbers[2..].iter().all(|&number| number < 9000);
        own < highest || (own > highest && is_final && !is_announced())
    }

    /// For each release, the one of its package with the next lower version.
    pub fn predecessors(&self) -> Vec<Option<usize>> {
        let mut predecessors = vec![None; self.releases.len()];
        for pair in self.releases_by_package().iter().flat_map(|releases| releases.windows(2)) {
            let ((lower, lower_version), (higher, version)) = (pair[0], pair[1]);
            predecessors[higher] = if lower_version == version { predecessors[lower] } else { Some(lower) };
        }
        predecessors
    }

    /// Whether `release` says anything, in an entry or in prose. Its date may stand on a line of its own.
    pub fn has_notes(&self, release: &Release) -> bool {
        let says_something = |paragraph: &Paragraph| {
            self.headings.holding(paragraph.span.start()).is_none()
                && !release.date.is_some_and(|date| paragraph.span.contains(date))
                && !self.document.is_blank(paragraph.span)
        };
        self.document.paragraphs.starting_in(release.body).iter().any(says_something)
    }

    /// The first section or entry of `release` that says it breaks something.
    pub fn breaking_change(&self, release: &Release) -> Option<Span> {
        let text = self.text();
        let entries = self.entries.starting_in(release.body).iter().map(|entry| entry.span.first_line(text));
        let sections = self.sections.starting_in(release.body).iter();
        let mut sections = sections.filter(|it| it.category == Some("breaking") && !self.document.is_blank(it.body));
        sections
            .next()
            .map(|it| it.heading.span)
            .or_else(|| entries.into_iter().find(|it| announces_breaking_change(it.of(text))))
    }
}

/// As in `**Breaking:** Drop`, `[breaking] Drop` and `api: BREAKING CHANGE`, but not in `Fix line breaking`.
pub(crate) fn announces_breaking_change(entry: &str) -> bool {
    words(entry).take(3).any(|word| {
        let span = Span::locate(entry, word);
        let (before, after) = (span.before(entry, 40), span.after(entry, 40).to_ascii_lowercase());
        let is_label = !before.contains(char::is_alphabetic) || before.ends_with(['[', '(', '*']);
        let ends_label = after.trim_start_matches(" change").starts_with([':', ']', ')', '*', '_', '!']);
        let is_denied = before.to_ascii_lowercase().trim_end_matches(['-', ' ']).ends_with("non");
        !is_denied && (word == "BREAKING" || (word.eq_ignore_ascii_case("breaking") && is_label && ends_label))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Version<'_> {
        Version::read(text).unwrap()
    }

    #[test]
    fn spellings_of_one_version_have_one_key() {
        for (one, other) in [
            ("1.2", "1.2.0"),
            ("1.0.0rc1", "1.0.0-RC.1"),
            ("1.0a2", "1.0.0-alpha.2"),
            ("1.0+7", "1.0"),
            ("1.0.0a0", "1.0.0-alpha"),
            ("1.0.dev0", "1.0-dev"),
            ("1.0rc1", "1.0-rc.01"),
            ("1.0.post1", "1.0-1"),
            ("1.0a1.dev2", "1.0-alpha.1.dev.2"),
        ] {
            assert!(version(one).key() == version(other).key(), "{one}");
        }
        for (one, other) in [
            ("1.0.0rc1", "1.0.0"),
            ("1.0.0-rc.1.1", "1.0.0-rc.11"),
            ("1.0.post1", "1.0.dev1"),
            ("1.0-0", "1.0"),
            ("1.0-rc.0.1", "1.0-rc.1"),
        ] {
            assert!(version(one).key() != version(other).key(), "{one}");
        }
    }

    #[test]
    fn a_step_raises_one_number_by_one() {
        let steps = ["1.4.3", "1.5.0", "2.0.0-rc.1", "1.4.2-1", "1.4.4", "1.5.2", "10.5.0"];
        assert_eq!(
            steps.map(|next| version(next).step_from(&version("1.4.2"))),
            [Some("patch"), Some("minor"), Some("major"), Some("suffix"), None, None, None]
        );
    }
}
