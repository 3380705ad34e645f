//! Lists of path patterns in a configuration, which are written as in `.gitignore`.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::{Deserialize, Deserializer, de};

use crate::text::toml::parsed;

#[derive(Default)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Vec<String>"))]
pub(crate) struct Globs(Option<Gitignore>);

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether a pattern matches `relative`, a path from the configuration's folder, or a folder above it.
    pub fn matches(&self, relative: &Path) -> bool {
        let mut paths = relative.ancestors().filter(|path| !path.as_os_str().is_empty());
        // A path need not exist, so each is taken for one that `name/` matches too.
        self.0.as_ref().is_some_and(|patterns| paths.any(|path| patterns.matched(path, true).is_ignore()))
    }
}

impl<'de> Deserialize<'de> for Globs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let lines = Vec::<Line>::deserialize(deserializer)?;
        let patterns = (!lines.is_empty()).then(|| builder(&lines)?.build().map_err(explained));
        patterns.transpose().map(Self).map_err(de::Error::custom)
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
