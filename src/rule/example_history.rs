//! The repository that an example describes, in place of a real one.

use std::sync::Arc;

use super::key::{Key, Shape, key};
use crate::changelog::history::{Patch, index_tags, trace_origins};
use crate::facts::{DeclaredVersion, History, Origin, Plan, PullRequest, Tag};
use crate::text::toml::{Result, TomlValue};

pub(super) const KEYS: &[Key] = &[
    key("tags", Shape::Map(&Shape::Text), "The repository's tags, each with its date."),
    key("merged", Shape::Map(&Shape::Text), "The numbers of merged pull requests, each with its title."),
    key("release", Shape::Text, "The version for `--release`."),
    key("manifest", Shape::Text, "With `release`: the version that the package's manifest declares."),
];

/// Tags or merged pull requests stand for `--history`, unless the example names a release.
pub(super) fn read(example: &TomlValue) -> Result<History> {
    let pairs = |key| Ok(example.optional(key, TomlValue::pairs)?.unwrap_or_default().iter());
    let tags = Arc::new(index_tags(pairs("tags")?.map(|(name, date)| tag(name, date)).collect::<Result<_>>()?));
    let merged: Vec<_> = pairs("merged")?.map(|(number, title)| pull_request(number, title)).collect::<Result<_>>()?;
    let declared = example.optional("manifest", |version| {
        example.require("release")?;
        Ok(DeclaredVersion { file: "Cargo.toml".into(), version: version.string()?, is_semver: true })
    })?;
    let lines: Vec<_> = merged.iter().map(|pr| (Origin::PullRequest(pr.number), format!("- {}", pr.title))).collect();
    let origins = trace_origins(lines.iter().map(|(origin, line)| Patch::new(Some(*origin), &[(true, line)])));
    let name = example.optional("release", TomlValue::string)?;
    Ok(History {
        is_requested: name.is_none() && !(tags.is_empty() && merged.is_empty()),
        origins: (name.is_none() && !merged.is_empty()).then(|| Arc::new(origins)),
        plan: name.map(|name| Plan { name, declared: Vec::from_iter(declared), merged: Some(merged) }),
        tags,
        ..History::default()
    })
}

fn tag(name: &TomlValue, date: &TomlValue) -> Result<Tag> {
    let day = date.text()?.parse().map_err(|_| date.error("expected a date, such as \"2025-01-31\""))?;
    Ok(Tag { name: name.string()?, date: day, commit_date: day, is_reached: true })
}

fn pull_request(number: &TomlValue, title: &TomlValue) -> Result<PullRequest> {
    let parsed = number.text()?.parse().map_err(|_| number.error("expected the number of a pull request"))?;
    Ok(PullRequest { number: parsed, title: title.string()?, ..PullRequest::default() })
}
