//! A regular expression in a configuration.

use regex::Regex;
use serde::{Deserialize, Deserializer};

use crate::text::toml::parsed;

#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
pub(crate) struct Pattern(pub Regex);

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The last line of the crate's message names the cause.
        let cause = |error: regex::Error| error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
        parsed(deserializer, |text| Regex::new(text).map(Self).map_err(|it| format!("invalid pattern: {}", cause(it))))
    }
}
