//! Lists of path patterns in a configuration, which are written as in `.gitignore`.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::{Deserialize, Deserializer, de};

use crate::text::toml::parsed;

#[derive(Default)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Vec<String>"))]
pub(crate) struct Globs(
    /// In each, all the patterns start with `!`, or none does.
    Vec<Gitignore>,
);

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The last pattern decides that matches `relative`, a path from the configuration's folder, or a folder above it.
    pub fn matches(&self, relative: &Path) -> bool {
        let paths = || relative.ancestors().filter(|path| !path.as_os_str().is_empty());
        // A path need not exist, so each is taken for one that `name/` matches too.
        let decide = |run: &Gitignore| {
            paths().map(|path| run.matched(path, true)).find(|it| !it.is_none()).map(|it| it.is_ignore())
        };
        self.0.iter().rev().find_map(decide).unwrap_or(false)
    }
}

impl<'de> Deserialize<'de> for Globs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let lines = Vec::<Line>::deserialize(deserializer)?;
        let runs = lines.chunk_by(|one, other| one.0.starts_with('!') == other.0.starts_with('!'));
        let patterns: Result<_, _> = runs.map(|run| builder(run)?.build().map_err(explained)).collect();
        patterns.map(Self).map_err(de::Error::custom)
    }
}

/// One valid pattern, as a line of a `.gitignore` file.
struct Line(String);

impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer, |pattern| {
            let line = Self(match pattern.strip_prefix("./") {
                Some(anchored) => format!("/{anchored}"),
                None if pattern.starts_with('#') => format!("\\{pattern}"),
                None => pattern.to_owned(),
            });
            builder(std::slice::from_ref(&line))?;
            Ok(line)
        })
    }
}

fn builder(lines: &[Line]) -> Result<GitignoreBuilder, String> {
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    lines.iter().try_for_each(|line| builder.add_line(None, &line.0).map(drop).map_err(explained))?;
    Ok(builder)
}

fn explained(error: ignore::Error) -> String {
    match error {
        ignore::Error::Glob { err, .. } => format!("invalid pattern: {err}"),
        other => format!("invalid pattern: {other}"),
    }
}
