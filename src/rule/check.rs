//! One check of a rule: a kind crossed with a type of node. What it says of the nodes that fail is its [`Verdict`].

use std::sync::OnceLock;

use super::condition::Filter;
use super::definition::SEVERITIES;
use super::habit;
use super::key::{Key, Shape, key, names_of};
use super::kind::{self, KINDS, Kind, Matching, is_kind};
use super::source::RuleSource;
use super::verdict::{FIX_KEYS, Verdict};
use crate::finding::{Completion, Finding};
use crate::rule::node::{LintContext, Need, NodeType, Nodes, need_of, node_type};
use crate::syntax::Format;
use crate::text::toml::Result;

/// A check also has the key of its kind.
pub(crate) const CHECK_KEYS: &[Key] = &[
    key("on", Shape::Node, "The type of node that is checked."),
    key("formats", Shape::List(&Shape::Choice(|| names_of(&Format::NAMED))), "The input formats that it runs on."),
    key("when", Shape::Condition, "The check sees only the nodes that meet this."),
    key("unless", Shape::Condition, "The check does not see the nodes that meet this."),
    key("report-when", Shape::Condition, "A failing node is reported only if it meets this."),
    key("report-unless", Shape::Condition, "A failing node is not reported if it meets this."),
    key("note-when", Shape::Condition, "The finding is only a note if its node meets this."),
    key("note-unless", Shape::Condition, "The finding is only a note unless its node meets this."),
    key(
        "habit",
        Shape::Either(&[Shape::Table(habit::KEYS), Shape::Bool]),
        "Reports a node only if its neighbours pass.",
    ),
    key("at", Shape::Text, "The field or variable to underline."),
    key("message", Shape::Text, "A template that says what is wrong."),
    key("help", Shape::OneOrMore(&Shape::Text), "What to do. The first template with all its values is used."),
    key("label", Shape::Text, "A template for a second place, such as the first of two duplicates."),
    key("fix", Shape::Table(&[FIX_KEYS]), "The repair."),
    key("safe-when", Shape::Condition, "The fix is safe if its node meets this, and otherwise unsafe."),
    key("complete", Shape::Choice(|| names_of(&Completion::NAMED)), "What `--pr` and `--author` fill in."),
    key("severity", Shape::Choice(|| names_of(&SEVERITIES)), "A severity in place of the rule's."),
];

pub(super) struct Check {
    /// Among the checks of its rule.
    index: usize,
    pub on: &'static dyn NodeType,
    /// Whether it judges the name or the form of a fragment, and not a text.
    pub is_on_file: bool,
    /// The input formats that it runs on. Empty means all.
    formats: Vec<Format>,
    /// Compiled once there is a node to check.
    detection: OnceLock<Result<Box<Detection>>>,
    /// Compiled once a node fails.
    verdict: OnceLock<Result<Box<Verdict>>>,
}

struct Detection {
    /// Which nodes take part, as suspects and as neighbours.
    selection: Filter,
    kind: Box<dyn Kind>,
    /// Whether `report-when` and `report-unless` stand in for a kind, so that they have been applied.
    is_by_conditions: bool,
}

impl Check {
    pub fn new(source: &RuleSource, index: usize) -> Result<Self> {
        let plain =
            |key| source.written(index, key).filter(|value| value.as_str().is_none_or(|it| !it.starts_with('{')));
        let (on, formats) = match (plain("on"), source.written(index, "formats")) {
            (Some(on), None) => (node_type(on)?, Vec::new()),
            _ => {
                let data = source.spell_out(index, |key| matches!(key, "on" | "formats"))?;
                (node_type(data.require("on")?)?, data.each("formats", |name| name.choice("format", &Format::NAMED))?)
            }
        };
        let is_on_file = need_of(on) == Some(Need::Fragment);
        Ok(Self { index, on, is_on_file, formats, detection: OnceLock::new(), verdict: OnceLock::new() })
    }

    /// Fails if the check at `index` has a key that no check has.
    pub fn expect_keys(source: &RuleSource, index: usize) -> Result<()> {
        let known = CHECK_KEYS.iter().map(|key| key.name).chain(KINDS.iter().map(|kind| kind.name));
        source.spell_out(index, |_| true)?.expect_keys(&known.collect::<Vec<_>>()).map(drop)
    }

    pub fn checks_spelling(&self, source: &RuleSource) -> bool {
        source.written(self.index, "spelling").is_some()
    }

    pub fn verdict(&self, source: &RuleSource) -> Result<&Verdict> {
        let Detection { kind, is_by_conditions, .. } = self.detection(source)?;
        let compile = || {
            let is_applied = |key: &str| is_for_detection(key) || (*is_by_conditions && is_for_reporting(key));
            let data = source.spell_out(self.index, |key| !is_applied(key))?;
            Verdict::read(&data, self.on, kind.variables(), source).map(Box::new)
        };
        self.verdict.get_or_init(compile).as_deref().map_err(Clone::clone)
    }

    /// It cannot fail if the check has been compiled, or is built in: the tests compile all of those.
    pub fn run(&self, source: &RuleSource, context: &LintContext<'_>) -> Result<Vec<Finding>> {
        let is_for_format = self.formats.is_empty() || self.formats.contains(&context.changelog.document.format);
        if !is_for_format || context.has_too_many_findings() || self.on.count(context) == 0 {
            return Ok(Vec::new());
        }
        let Detection { selection, kind, .. } = self.detection(source)?;
        let nodes = selection.select(Nodes::all(context, self.on));
        let mut violations = if nodes.is_empty() { Vec::new() } else { kind.violations(&nodes) };
        let mut fails = vec![false; nodes.len()];
        violations.iter().for_each(|violation| fails[violation.node] = true);
        violations.retain(|violation| context.focus.includes(nodes.at(violation.node).span()));
        if violations.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.verdict(source)?.findings(&source.definition.name, &nodes, &fails, violations))
    }

    fn detection(&self, source: &RuleSource) -> Result<&Detection> {
        let compile = || {
            let data = source.spell_out(self.index, is_for_detection)?;
            let selection = Filter::read(&data, ["when", "unless"], self.on)?;
            if let Some(kind) = kind::read(&data, self.on)? {
                return Ok(Box::new(Detection { selection, kind, is_by_conditions: false }));
            }
            let conditions = source.spell_out(self.index, is_for_reporting)?;
            let reporting = Filter::read(&conditions, ["report-when", "report-unless"], self.on)?;
            if selection.is_empty() && reporting.is_empty() {
                let error = data.error("this check has neither a kind nor a condition");
                return Err(error.suggest("", KINDS.iter().map(|kind| kind.name)));
            }
            Ok(Box::new(Detection { selection, kind: Box::new(Matching(reporting)), is_by_conditions: true }))
        };
        self.detection.get_or_init(compile).as_deref().map_err(Clone::clone)
    }
}

fn is_for_detection(key: &str) -> bool {
    matches!(key, "when" | "unless") || is_kind(key)
}

fn is_for_reporting(key: &str) -> bool {
    matches!(key, "report-when" | "report-unless")
}
