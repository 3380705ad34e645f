//! Version numbers: SemVer, PEP 440, CalVer and their looser relatives.

use std::cmp::Ordering;

use super::is_one_of;
use crate::scan::{run_length, split_run};

/// Pre-release stages that every scheme orders alike, earliest first.
const STAGES: [&[&str]; 3] = [&["alpha", "a"], &["beta", "b"], &["rc"]];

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
            let Some(next) = (if index == 0 { Some(rest) } else { rest.strip_prefix('.') }) else { break };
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
        let starts_number =
            |&at: &usize| bytes[at].is_ascii_digit() && !matches!(bytes[..at].last(), Some(b'0'..=b'9' | b'.'));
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
        let separators = ['-', '.', ' '];
        let (name, rest) = split_run(self.suffix.trim_start_matches(separators), |byte| byte.is_ascii_alphabetic());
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

fn suffix_length(rest: &str) -> usize {
    let attached = |text: &str| {
        let run = &text[..run_length(text, |byte| byte.is_ascii_alphanumeric() || b"-+.~".contains(&byte))];
        run[..run.as_bytes().windows(2).position(|pair| pair == b"..").unwrap_or(run.len())]
            .trim_end_matches(['-', '+', '.', '~'])
            .len()
    };
    // `2.0 beta 3`
    let (word, tail) = split_run(rest.strip_prefix(' ').unwrap_or_default(), |byte| byte.is_ascii_alphabetic());
    if !is_one_of(word, &["alpha", "beta", "rc", "pre", "preview"]) {
        return attached(rest);
    }
    let spaced_number = tail.strip_prefix(' ').map(attached).filter(|length| (1..=2).contains(length));
    let is_number = tail.trim_start().starts_with(|c: char| c.is_ascii_digit());
    1 + word.len() + spaced_number.filter(|_| is_number).map_or_else(|| attached(tail), |length| length + 1)
}
