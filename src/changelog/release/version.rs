//! Version numbers: SemVer, PEP 440, CalVer and their looser relatives.

use std::cmp::Ordering;

use crate::changelog::names::is_one_of;
use crate::text::{run_length, split_run};

/// Words before a version that do not name a package.
pub(super) const VERSION_WORDS: [&str; 7] = ["v", "version", "ver", "release", "rel", "tag", "build"];
/// Pre-release stages that every scheme orders alike, earliest first.
const STAGES: [&[&str]; 3] = [&["alpha", "a"], &["beta", "b"], &["rc"]];

/// The most bytes in a stage and its number, such as `preview 12`.
const LONGEST_STAGE: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Version<'t> {
    /// Without any `v`.
    pub text: &'t str,
    numbers: [u64; 4],
    /// What follows the numbers, such as `-rc.1`.
    pub suffix: &'t str,
}

impl<'t> Version<'t> {
    /// Reads the version that `text` starts with.
    pub fn read(text: &'t str) -> Option<Self> {
        let mut numbers = [0; 4];
        let mut rest = text;
        for (index, number) in numbers.iter_mut().enumerate() {
            let Some(next) = (if index == 0 { Some(rest) } else { after_dot(rest, index) }) else { break };
            let (digits, tail) = split_run(next, |byte| byte.is_ascii_digit());
            match digits.parse() {
                Ok(value) => (*number, rest) = (value, tail),
                Err(_) if index == 0 => return None,
                Err(_) => break,
            }
        }
        let suffix = &rest[..suffix_length(rest)];
        Some(Self { text: &text[..text.len() - rest.len() + suffix.len()], numbers, suffix })
    }

    /// Finds the version in a name such as `v1.2.0` or `widget-v1.2.0`, and gives what precedes it too.
    pub fn find(name: &'t str) -> Option<(&'t str, Self)> {
        let bytes = name.as_bytes();
        // The digits of `%40`, which is how a URL writes `@`, are no number.
        let starts_number = |&at: &usize| match bytes[..at] {
            _ if !bytes[at].is_ascii_digit() => false,
            [.., b'%'] | [.., b'%', _] => false,
            [.., b'%', _, _] => true,
            ref before => !matches!(before.last(), Some(b'0'..=b'9' | b'.')),
        };
        let mut versions = (0..name.len())
            .filter(starts_number)
            .take(8)
            .filter_map(|at| Some((&name[..at], Self::read(&name[at..])?)));
        versions
            .find(|(prefix, version)| version.is_dotted() || (matches!(*prefix, "" | "v") && version.text.len() <= 4))
    }

    pub fn is_dotted(&self) -> bool {
        self.text[..self.text.len() - self.suffix.len()].contains('.')
    }

    /// Whether it has a major and a minor number at most, and so may name the whole series of `other`.
    pub fn is_series_of(&self, other: &Self) -> bool {
        let written = self.text[..self.text.len() - self.suffix.len()].split('.').count();
        written <= 2 && self.numbers[..written] == other.numbers[..written]
    }

    /// The major and minor number.
    pub fn series(&self) -> (u64, u64) {
        (self.numbers[0], self.numbers[1])
    }

    pub fn bump(&self) -> &'static str {
        match self.numbers {
            [_, 0, 0, 0] => "major",
            [_, _, 0, 0] => "minor",
            _ => "patch",
        }
    }

    /// A total order, for sorting. Unlike comparison, it puts unknown suffixes before the final release.
    pub fn sort_key(&self) -> ([u64; 4], Option<(usize, u64)>, &'t str) {
        (self.numbers, self.stage(), self.suffix)
    }

    /// The stage and its number, if the suffix is a well-known one.
    fn stage(&self) -> Option<(usize, u64)> {
        if self.suffix.is_empty() {
            return Some((STAGES.len(), 0));
        }
        let separators = ['-', '.', ' ', '\\', '(', ')'];
        let (name, rest) = split_run(self.suffix.trim_matches(separators), |byte| byte.is_ascii_alphabetic());
        // A letter alone, as in `1.0.2a`, is as likely to be a patch.
        let number =
            if rest.is_empty() && name.len() > 1 { 0 } else { rest.trim_start_matches(separators).parse().ok()? };
        Some((STAGES.iter().position(|names| is_one_of(name, names))?, number))
    }
}

impl PartialEq for Version<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

/// Versions that differ only in a suffix such as `-1` have no order: schemes disagree on it.
impl PartialOrd for Version<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match self.numbers.cmp(&other.numbers) {
            Ordering::Equal if self.suffix != other.suffix => Some(self.stage()?.cmp(&other.stage()?)),
            order => Some(order),
        }
    }
}

/// What follows the dot before the number at `index`. A stray space beside it is passed over, if three short numbers
/// and nothing more make the version.
fn after_dot(rest: &str, index: usize) -> Option<&str> {
    // Some converters escape every mark, as in `1\.2\.0`.
    let rest = rest.strip_prefix('\\').unwrap_or(rest);
    let Some(next) = rest.strip_prefix(". ").or_else(|| rest.strip_prefix(" .")) else { return rest.strip_prefix('.') };
    let (numbers, tail) = split_run(next, |byte| byte.is_ascii_digit() || byte == b'.');
    let is_short = numbers.split('.').all(|number| (1..=2).contains(&number.len()));
    let is_end = tail.is_empty() || ["]", " -", " (", " /"].iter().any(|end| tail.starts_with(end));
    (is_short && is_end && index + numbers.split('.').count() == 3).then_some(next)
}

fn suffix_length(rest: &str) -> usize {
    let attached = |text: &str| {
        let run = &text[..run_length(text, |byte| byte.is_ascii_alphanumeric() || b"-+.~\\".contains(&byte))];
        run[..run.as_bytes().windows(2).position(|pair| pair == b"..").unwrap_or(run.len())]
            .trim_end_matches(['-', '+', '.', '~', '\\'])
            .len()
    };
    // `2.0.0 (rc1)`
    if let Some((stage, _)) =
        rest.strip_prefix(" (").and_then(|it| it[..it.floor_char_boundary(LONGEST_STAGE)].split_once(')'))
    {
        let spaced = format!(" {stage}");
        // Without a number, `0.5.0 (beta)` says how mature 0.5.0 is.
        let is_stage = stage.ends_with(|c: char| c.is_ascii_digit()) && suffix_length(&spaced) == spaced.len();
        return if is_stage { stage.len() + " ()".len() } else { 0 };
    }
    // `2.0 beta 3`
    let (word, tail) = split_run(rest.strip_prefix(' ').unwrap_or_default(), |byte| byte.is_ascii_alphabetic());
    if !is_one_of(word, &["alpha", "beta", "rc", "pre", "preview"]) {
        return attached(rest);
    }
    let spaced_number = tail.strip_prefix(' ').map(attached).filter(|length| (1..=2).contains(length));
    let is_number = tail.trim_start().starts_with(|c: char| c.is_ascii_digit());
    1 + word.len() + spaced_number.filter(|_| is_number).map_or_else(|| attached(tail), |length| length + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Version<'_> {
        Version::read(text).unwrap()
    }

    #[test]
    fn a_version_ends_where_the_heading_goes_on() {
        let texts = ["1.2.3 - 2024-01-31", "1.2.0-rc.1]", "2.0 beta 3 (x)", "1.3.0. /", "1.0...2.0", "1.3. 2024-01-31"];
        assert_eq!(texts.map(|text| version(text).text), ["1.2.3", "1.2.0-rc.1", "2.0 beta 3", "1.3.0", "1.0", "1.3"]);
        assert!(Version::read("v1").is_none() && Version::read("99999999999999999999.1").is_none());
    }

    #[test]
    fn a_stray_space_does_not_make_another_version() {
        for text in ["1. 2.3", "1.2. 3]", "1 .2.3 - 2024-01-31"] {
            assert_eq!(version(text), version("1.2.3"), "{text}");
        }
        assert_eq!(version("1.2. 3 March 2024").text, "1.2");
    }

    #[test]
    fn versions_are_ordered_by_number_and_stage() {
        let rising = ["1.9", "1.10.0a1", "1.10.0-beta.2", "1.10.0-beta.10", "1.10.0rc1", "1.10.0", "1.10.0.1"];
        assert!(rising.windows(2).all(|pair| version(pair[0]) < version(pair[1])));
        assert_eq!(version("1.0.0-1").partial_cmp(&version("1.0.0")), None);
        assert_eq!(version("1.0.2a").partial_cmp(&version("1.0.2")), None);
    }

    #[test]
    fn a_version_is_found_in_a_tag() {
        let found = |tag| Version::find(tag).map(|(prefix, version)| (prefix, version.text));
        assert_eq!(found("sha2-v0.10.1"), Some(("sha2-v", "0.10.1")));
        assert_eq!(found("w%401.4.0"), Some(("w%40", "1.4.0")));
        assert_eq!(found("%40acme%2Fw%401.4.0"), Some(("%40acme%2Fw%40", "1.4.0")));
        assert_eq!(found("v12"), Some(("v", "12")));
        assert_eq!(found("2cc9672e751943f5"), None);
    }
}
