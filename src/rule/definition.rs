//! A rule as its file states it.

use std::borrow::Cow;

use crate::data::{Data, Result, Shape};
use crate::finding::Severity;

const KEYS: [&str; 9] =
    ["name", "summary", "severity", "enabled", "supersedes", "explanation", "params", "check", "example"];

pub(super) const SEVERITIES: [(&str, Severity); 2] = [("error", Severity::Error), ("warning", Severity::Warning)];

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub group: String,
    pub summary: String,
    pub explanation: String,
    pub severity: Severity,
    /// Whether it runs without being asked for.
    pub is_enabled: bool,
    pub supersedes: Vec<Data>,
    pub parameters: Vec<Parameter>,
    pub examples: Vec<Example>,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    pub about: String,
    pub default: Data,
}

#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// A changelog that the rule must report.
    pub invalid: Option<String>,
    /// One that it must leave alone.
    pub valid: Option<String>,
    /// Whether fixing `invalid` must give `valid`.
    pub is_fix: bool,
    /// Settings that both are checked with.
    pub config: Option<Data>,
    /// The changelog before the change, for a rule on changes.
    pub base: Option<String>,
    /// Another file that the change touches. It stands for `--require-entry`.
    pub changed: Option<String>,
    /// Stands for `--pr`.
    pub pr: Option<usize>,
    pub data: Data,
}

impl Definition {
    /// `file_stem` names the rule unless it names itself.
    pub fn read(data: Data, group: &str, file_stem: Option<&str>) -> Result<Self> {
        data.expect_keys(&KEYS)?;
        let name = match (data.get("name"), file_stem) {
            (None, Some(stem)) => stem,
            _ => data.require("name")?.text()?,
        };
        if name.is_empty() || !name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')) {
            let error = data.get("name").unwrap_or(&data).error(format!("`{name}` cannot be the name of a rule"));
            return Err(error.help("use lower-case letters, digits and hyphens"));
        }
        if data.require("check")?.one_or_more().is_empty() {
            return Err(data.error("a rule needs at least one check"));
        }
        let prose = |key| Ok(data.optional(key, Data::text)?.unwrap_or_default().trim().to_owned());
        let parameters = data.optional("params", Data::pairs)?.unwrap_or_default();
        Ok(Self {
            name: name.to_owned(),
            group: group.to_owned(),
            summary: prose("summary")?,
            explanation: prose("explanation")?,
            severity: data
                .optional("severity", |value| value.choice("severity", &SEVERITIES))?
                .unwrap_or(Severity::Warning),
            is_enabled: data.optional("enabled", Data::flag)?.unwrap_or(true),
            supersedes: data.each("supersedes", |name| Ok(name.clone()))?,
            parameters: parameters.iter().map(|(name, value)| Parameter::read(name, value)).collect::<Result<_>>()?,
            examples: data.each("example", Example::read)?,
            data,
        })
    }

    pub fn is_built_in(&self) -> bool {
        self.data.file.is_built_in
    }

    pub(super) fn checks(&self) -> &[Data] {
        self.data.get("check").map(Data::one_or_more).unwrap_or_default()
    }

    /// Fails unless `value` suits the parameter `key`.
    pub fn validate_parameter(&self, key: &Data, value: &Data) -> Result<()> {
        let default = &self.parameter(key.text()?, key)?.default;
        if default.type_name() == value.type_name() { Ok(()) } else { Err(value.mistyped(default.type_name())) }
    }

    fn parameter(&self, name: &str, place: &Data) -> Result<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name).ok_or_else(|| {
            let error = place.error(format!("the rule `{}` has no parameter `{name}`", self.name));
            error.suggest(name, self.parameters.iter().map(|parameter| parameter.name.as_str()))
        })
    }

    /// `data` with each `"{params.name}"` replaced by that parameter. Later `overrides` win.
    pub(super) fn with_parameters<'d>(&self, data: &'d Data, overrides: &[(&str, &Data)]) -> Result<Cow<'d, Data>> {
        if self.parameters.is_empty() && self.is_built_in() {
            return Ok(Cow::Borrowed(data));
        }
        let mut filled = data.clone();
        self.fill(&mut filled, overrides)?;
        Ok(Cow::Owned(filled))
    }

    fn fill(&self, data: &mut Data, overrides: &[(&str, &Data)]) -> Result<()> {
        match &mut data.shape {
            Shape::List(values) => values.iter_mut().try_for_each(|value| self.fill(value, overrides)),
            Shape::Table(pairs) => pairs.iter_mut().try_for_each(|(_, value)| self.fill(value, overrides)),
            Shape::Text(text) => {
                if let Some(name) =
                    text.strip_prefix("{params.").and_then(|rest| rest.strip_suffix('}')).map(str::to_owned)
                {
                    let default = &self.parameter(&name, data)?.default;
                    *data = overrides
                        .iter()
                        .rev()
                        .find(|(key, _)| *key == name)
                        .map_or(default, |(_, value)| value)
                        .clone();
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

impl Parameter {
    fn read(name: &Data, value: &Data) -> Result<Self> {
        value.expect_keys(&["default", "about"])?;
        let about = value.optional("about", Data::string)?.unwrap_or_default();
        Ok(Self { name: name.string()?, about, default: value.require("default")?.clone() })
    }
}

impl Example {
    fn read(data: &Data) -> Result<Self> {
        data.expect_keys(&["invalid", "valid", "fixed", "config", "base", "changed", "pr"])?;
        if data.get("changed").or(data.get("pr")).is_some() {
            data.require("base")?;
        }
        if data.get("valid").and(data.get("fixed")).is_some() {
            return Err(data.error("an example has either `valid` or `fixed`"));
        }
        if data.get("valid").is_none() {
            data.require("invalid")?;
        }
        Ok(Self {
            invalid: data.optional("invalid", Data::string)?,
            valid: data.optional("valid", Data::string)?.or(data.optional("fixed", Data::string)?),
            is_fix: data.get("fixed").is_some(),
            config: data.get("config").cloned(),
            base: data.optional("base", Data::string)?,
            changed: data.optional("changed", Data::string)?,
            pr: data.optional("pr", |number| number.number(1..=u32::MAX as usize))?,
            data: data.clone(),
        })
    }
}
