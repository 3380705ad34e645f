//! A rule as its file states it.

use std::sync::Arc;

use jiff::civil::Date;

use super::key::{Key, Shape, TEXTS, expect_keys, key, names_of};
use super::named::{Arguments, PARAMETER_KEYS, Parameter, inherited_parameters, shared_parameters};
use super::node::Need;
use crate::changelog::history::{Patch, index_tags, trace_origins};
use crate::facts::{
    DeclaredVersion, FragmentTool, HalfBump, History, Leftover, Merged, MergedPullRequests, Origin, Plan, PullRequest,
    Tag, merged_pull_requests,
};
use crate::finding::Severity;
use crate::text::toml::{Result, TomlValue};

pub(crate) const RULE_KEYS: &[Key] = &[
    key("name", Shape::Text, "Lower-case letters, digits, `-` and `_`. By default, it is the file's name."),
    key("summary", Shape::Text, "One sentence for `changelint rules`."),
    key("explanation", Shape::Text, "Text for `changelint explain`."),
    key("severity", Shape::Choice(|| names_of(&SEVERITIES)), "It is `warning` by default."),
    key("enabled", Shape::Bool, "Whether the rule runs without being turned on."),
    key("needs", Shape::List(&Shape::Choice(|| names_of(&Need::NAMED))), "What must be there for the rule to run."),
    key("supersedes", TEXTS, "Rules whose findings are dropped in a node that this rule reports."),
    key("breaks-entry", Shape::Bool, "Whether an entry that this rule reports draws no finding from a habit."),
    key("silenceable", Shape::Bool, "`false` if neither a comment nor a baseline may silence the rule."),
    key("first-check-wins", Shape::Bool, "Whether only the first check reports a place that several do."),
    key("merge-within", Shape::Choice(|| vec!["entry"]), "Makes one finding of all that the rule has in an entry."),
    key("params", Shape::Map(&Shape::Table(&[PARAMETER_KEYS])), "Values that a configuration can replace."),
    key("defaults", Shape::Check, "Keys that all the checks share."),
    key("check", Shape::OneOrMore(&Shape::Check), "What the rule looks for."),
    key(
        "example",
        Shape::List(&Shape::Table(&[EXAMPLE_KEYS, HISTORY_KEYS])),
        "Changelogs for `changelint test-rules`.",
    ),
];

const EXAMPLE_KEYS: &[Key] = &[
    key("invalid", Shape::Text, "A changelog in which the rule must find something."),
    key("valid", Shape::Text, "A changelog in which it must find nothing."),
    key("fixed", Shape::Text, "What fixing `invalid` must give."),
    key("config", Shape::Settings, "Settings for this example."),
    key("base", Shape::Text, "The changelog before a change."),
    key("changed", Shape::Text, "Another file that the change touches. It stands for `--require-entry`."),
    key(
        "code",
        Shape::Text,
        "Lines of the program. With `base` the change adds them, and else they stand for `sources`.",
    ),
    key("file-version", Shape::Text, "Makes the texts those of a file that is named for this version."),
    key("tool", Shape::Text, "With `base`: the tool that writes the changelog from fragments."),
    key("pr", Shape::Number, "The number for `--pr`."),
    key("fragment", Shape::Table(&[FRAGMENT_KEYS]), "Makes the texts those of a fragment or a description."),
];

const FRAGMENT_KEYS: &[Key] = &[
    key("system", Shape::Text, "The name of a built-in fragment system, or `description`."),
    key("path", Shape::Text, "The fragment's path. Without one, the change lacks its fragment."),
    key("twin", Shape::Text, "Another file that the system takes for the same fragment."),
];

pub(super) const SEVERITIES: [(&str, Severity); 3] =
    [("error", Severity::Error), ("warning", Severity::Warning), ("note", Severity::Note)];

#[derive(Clone, Debug)]
pub(crate) struct RuleDefinition {
    pub name: String,
    pub group: String,
    pub summary: String,
    pub explanation: String,
    pub severity: Severity,
    /// Whether it runs without being asked for.
    pub is_enabled: bool,
    pub needs: Vec<Need>,
    pub supersedes: Vec<TomlValue>,
    parameters: Vec<Parameter>,
    pub data: TomlValue,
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
    pub config: Option<TomlValue>,
    /// The changelog before the change, for a rule on changes.
    pub base: Option<String>,
    /// Another file that the change touches. It stands for `--require-entry`.
    pub changed: Option<String>,
    /// Lines of the program.
    pub code: Option<String>,
    pub tool: Option<FragmentTool>,
    /// The version in the name of the file, if it is that of one release.
    pub file_version: Option<String>,
    /// Stands for `--pr`.
    pub pr: Option<usize>,
    /// Those before the change.
    pub merged: Arc<MergedPullRequests>,
    pub history: History,
    pub half_bump: Option<HalfBump>,
    /// The table that makes its texts those of a fragment or a description.
    pub fragment: Option<TomlValue>,
    pub data: TomlValue,
}

impl RuleDefinition {
    /// `file_stem` names the rule unless it names itself.
    pub fn read(data: TomlValue, group: &str, file_stem: Option<&str>) -> Result<Self> {
        expect_keys(&data, &[RULE_KEYS])?;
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
        data.each("example", Example::read)?;
        let prose = |key| Ok(data.optional(key, TomlValue::text)?.unwrap_or_default().trim().to_owned());
        Ok(Self {
            name: name.to_owned(),
            group: group.to_owned(),
            summary: prose("summary")?,
            explanation: prose("explanation")?,
            severity: data
                .optional("severity", |value| value.choice("severity", &SEVERITIES))?
                .unwrap_or(Severity::Warning),
            is_enabled: data.optional("enabled", TomlValue::bool)?.unwrap_or(true),
            needs: data.each("needs", |name| name.choice("need", &Need::NAMED))?,
            supersedes: data.each("supersedes", |name| Ok(name.clone()))?,
            parameters: Parameter::read_all(&data)?,
            data,
        })
    }

    pub fn is_built_in(&self) -> bool {
        self.data.file.is_built_in
    }

    /// Those of a built-in rule are read only now.
    pub fn examples(&self) -> Result<Vec<Example>> {
        let whole = self.is_built_in().then(|| self.data.reread()).transpose()?;
        whole.as_ref().unwrap_or(&self.data).each("example", Example::read)
    }

    pub fn checks(&self) -> &[TomlValue] {
        self.data.get("check").map(TomlValue::one_or_more).unwrap_or_default()
    }

    /// Its own parameters, and then those of the named conditions that it uses.
    pub fn parameters(&self) -> Vec<&Parameter> {
        let mut inherited = inherited_parameters(self.checks().iter().chain(self.data.get("defaults")));
        inherited.retain(|parameter| self.parameters.iter().all(|own| own.name != parameter.name));
        self.parameters.iter().chain(inherited).collect()
    }

    /// With the parameters of every named condition, which saves finding those that it uses.
    pub(super) fn arguments<'a>(&'a self, configured: &'a [(String, TomlValue)]) -> Arguments<'a> {
        Arguments {
            rule: &self.name,
            declared: self.parameters.iter().chain(shared_parameters()).collect(),
            configured,
        }
    }

    /// Fails unless `value` suits the parameter `key`.
    pub fn validate_parameter(&self, key: &TomlValue, value: &TomlValue) -> Result<()> {
        let arguments = Arguments { rule: &self.name, declared: self.parameters(), configured: &[] };
        let expected = arguments.get(key.text()?, key)?.type_name();
        if expected == value.type_name() { Ok(()) } else { Err(value.mistyped(expected)) }
    }
}

impl Example {
    fn read(data: &TomlValue) -> Result<Self> {
        expect_keys(data, &[EXAMPLE_KEYS, HISTORY_KEYS])?;
        if ["changed", "pr", "tool"].iter().any(|key| data.get(key).is_some()) && data.get("fragment").is_none() {
            data.require("base")?;
        }
        if data.get("valid").and(data.get("fixed")).is_some() {
            return Err(data.error("an example has either `valid` or `fixed`"));
        }
        if data.get("valid").is_none() {
            data.require("invalid")?;
        }
        let merged = data.optional("merged", TomlValue::pairs)?.unwrap_or_default().iter();
        let subjects = merged.map(|(number, title)| Ok(format!("{} (#{})", title.text()?, number.text()?)));
        let subjects = subjects.collect::<Result<Vec<_>>>()?;
        Ok(Self {
            merged: Arc::new(merged_pull_requests(subjects.iter().map(String::as_str))),
            invalid: data.optional("invalid", TomlValue::string)?,
            valid: data.optional("valid", TomlValue::string)?.or(data.optional("fixed", TomlValue::string)?),
            is_fix: data.get("fixed").is_some(),
            config: data.get("config").cloned(),
            base: data.optional("base", TomlValue::string)?,
            changed: data.optional("changed", TomlValue::string)?,
            code: data.optional("code", TomlValue::string)?,
            file_version: data.optional("file-version", TomlValue::string)?,
            tool: data.optional("tool", TomlValue::string)?.map(|name| FragmentTool { name, new_file: None }),
            pr: data.optional("pr", |number| number.number(1..=u32::MAX as usize))?,
            fragment: data.optional("fragment", |table| expect_keys(table, &[FRAGMENT_KEYS]).cloned())?,
            history: read_history(data)?,
            half_bump: declared(data)?.map(|declared| HalfBump { declared, is_against_habit: true }),
            data: data.clone(),
        })
    }
}

const HISTORY_KEYS: &[Key] = &[
    key("tags", Shape::Map(&Shape::Text), "The repository's tags, each with its date."),
    key("merged", Shape::Map(&Shape::Text), "The numbers of merged pull requests, each with its title."),
    key("release", Shape::Text, "The version for `--release`."),
    key("manifest", Shape::Text, "With `release` or `base`: the version that the package's manifest declares."),
    key("committed", Shape::Text, "With `release`: the date of the commit that is to be tagged."),
    key("fragments", TEXTS, "With `release`: the fragments that are left."),
];

/// The repository that an example describes. Tags or merged pull requests stand for `--history`, unless the example names a release.
fn read_history(example: &TomlValue) -> Result<History> {
    let pairs = |key| Ok(example.optional(key, TomlValue::pairs)?.unwrap_or_default().iter());
    let commit_date = example.optional("committed", day)?;
    let tags = pairs("tags")?.map(|(name, date)| tag(name, date, commit_date)).collect::<Result<_>>()?;
    let tags = Arc::new(index_tags(tags, []));
    let merged: Vec<_> = pairs("merged")?.map(|(number, title)| pull_request(number, title)).collect::<Result<_>>()?;
    let declared = Vec::from_iter(declared(example)?);
    let leftovers = example.each("fragments", |file| Ok(Leftover { file: file.string()?, is_due: true }))?;
    let lines: Vec<_> = merged.iter().map(|pr| (Origin::PullRequest(pr.number), format!("- {}", pr.title))).collect();
    let origins = trace_origins(lines.iter().map(|(origin, line)| Patch::new(Some(*origin), &[(true, line)])));
    let name = example.optional("release", TomlValue::string)?;
    Ok(History {
        is_requested: name.is_none() && !(tags.is_empty() && merged.is_empty()),
        origins: (name.is_none() && !merged.is_empty()).then(|| Arc::new(origins)),
        plan: name.map(|name| Plan {
            name,
            declared,
            commit_date,
            is_committed: true,
            leftovers,
            merged: Some(Merged { new: merged, earlier: Vec::new() }),
            is_written_after_tag: false,
        }),
        tags,
        ..History::default()
    })
}

fn declared(example: &TomlValue) -> Result<Option<DeclaredVersion>> {
    example.optional("manifest", |version| {
        example.get("base").map_or_else(|| example.require("release"), Ok)?;
        Ok(DeclaredVersion { file: "Cargo.toml".into(), version: version.string()?, is_semver: true })
    })
}

fn tag(name: &TomlValue, date: &TomlValue, head: Option<Date>) -> Result<Tag> {
    let date = Some(day(date)?);
    Ok(Tag { name: name.string()?, date, commit_date: date, is_reached: true, is_behind: date < head })
}

fn day(date: &TomlValue) -> Result<Date> {
    date.text()?.parse().map_err(|_| date.error("expected a date, such as \"2025-01-31\""))
}

fn pull_request(number: &TomlValue, title: &TomlValue) -> Result<PullRequest> {
    let parsed = number.text()?.parse().map_err(|_| number.error("expected the number of a pull request"))?;
    Ok(PullRequest { number: parsed, title: title.string()?, ..PullRequest::default() })
}
