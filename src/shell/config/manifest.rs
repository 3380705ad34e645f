//! The `[manifest]` table: where a package declares its version, if not in a well-known file.

use std::path::PathBuf;

use regex::Regex;
use serde::{Deserialize, Deserializer};

use crate::text::toml::parsed;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ManifestKeys {
    /// The file, from the folder of the package.
    pub path: PathBuf,
    /// A regular expression whose first group is the version.
    #[serde(deserialize_with = "pattern")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub pattern: Regex,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    // The last line of the crate's message names the cause.
    let cause = |error: regex::Error| error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
    parsed(deserializer, |text| Regex::new(text).map_err(|error| format!("invalid pattern: {}", cause(error))))
}
