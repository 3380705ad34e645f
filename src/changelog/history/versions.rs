//! Versions as a heading, a tag and a manifest each spell them, and the step from one to the next.

use crate::changelog::release::Version;

/// Equal for `1.2` and `1.2.0`, and for `1.0.0rc1` and `1.0.0-rc.1`. Build metadata is left out.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VersionKey {
    pub numbers: [u64; 4],
    suffix: String,
}

impl Version<'_> {
    pub fn key(&self) -> VersionKey {
        let written = self.suffix.split('+').next().unwrap_or_default().to_ascii_lowercase();
        let mut suffix = written.trim_start_matches(['-', '.', ' ', '~']).to_owned();
        let (stage, number) = suffix.split_at(suffix.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(suffix.len()));
        // The spellings that PEP 440 takes for one.
        let stage = match stage {
            "alpha" => "a",
            "beta" => "b",
            "c" | "pre" | "preview" if !number.is_empty() => "rc",
            other => other,
        };
        suffix = [stage, number.trim_start_matches(['-', '.', ' '])].concat();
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

pub(super) fn versions_in(text: &str) -> impl Iterator<Item = Version<'_>> {
    text.split([' ', '/']).filter_map(Version::find).map(|(_, version)| version).filter(Version::is_dotted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Version<'_> {
        Version::read(text).unwrap()
    }

    #[test]
    fn spellings_of_one_version_have_one_key() {
        for (one, other) in [("1.2", "1.2.0"), ("1.0.0rc1", "1.0.0-RC.1"), ("1.0a2", "1.0.0-alpha.2"), ("1.0+7", "1.0")]
        {
            assert!(version(one).key() == version(other).key(), "{one}");
        }
        for (one, other) in [("1.0.0rc1", "1.0.0"), ("1.0.0-rc.1.1", "1.0.0-rc.11"), ("1.0.post1", "1.0.dev1")] {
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
