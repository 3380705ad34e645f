//! The kinds of change that section names commonly stand for.

use super::words;

/// Each category, with the names that mean it. Names are singular; a plural matches too.
const CATEGORIES: [(&str, &[&str]); 9] = [
    ("added", &["added", "addition", "feature", "new feature", "implemented enhancement", "minor change"]),
    (
        "changed",
        &[
            "changed",
            "change",
            "enhancement",
            "improvement",
            "refactor",
            "refactoring",
            "performance",
            "performance improvement",
            "api change",
        ],
    ),
    ("breaking", &["breaking", "breaking change", "major change"]),
    ("deprecated", &["deprecated", "deprecation"]),
    ("removed", &["removed", "removal"]),
    ("fixed", &["fixed", "fix", "bug fix", "bugfix", "bugs fixed", "fixed bug", "bug or regression", "patch change"]),
    ("security", &["security", "security fix"]),
    ("documentation", &["documentation", "doc", "documented"]),
    ("internal", &["internal", "internal change", "chore", "maintenance"]),
];

/// The category that a section's name stands for, if it is a well-known name.
pub(crate) fn category(name: &str) -> Option<&'static str> {
    if name.len() > 30 {
        return None;
    }
    let mut name = words(name).fold(String::with_capacity(name.len() + 1), |name, word| name + word + " ");
    name.pop();
    name.make_ascii_lowercase();
    let means = |known: &&str| name.strip_prefix(known).is_some_and(|ending| matches!(ending, "" | "s" | "es"));
    CATEGORIES.iter().find(|(_, names)| names.iter().any(means)).map(|(category, _)| *category)
}
