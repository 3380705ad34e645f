//! One check of a rule: a kind crossed with a type of node. What it says of the nodes that fail is its [`Verdict`].

use std::sync::OnceLock;

use super::algorithm::{ALGORITHMS, Algorithm, Report};
use super::condition::Filter;
use super::definition::SEVERITIES;
use super::habit::{self, Habit};
use super::key::{Key, Shape, key, names_of};
use super::kind::{KINDS, Kind, Reach, is_kind};
use super::source::RuleSource;
use super::template::{failing, retain_among};
use super::verdict::{FIX_KEYS, REPORTING_KEYS, Verdict};
use crate::finding::{Completion, Finding};
use crate::rule::node::{Container, LintContext, Need, NodeType, Nodes, Stage, need_of, node_type};
use crate::syntax::Format;
use crate::text::Sorted;
use crate::text::toml::{Result, TomlValue};

/// A check also has the key of its kind.
pub(crate) const CHECK_KEYS: &[Key] = &[
    key("algorithm", Shape::Text, "In a built-in rule, the function that finds the faults in place of a kind."),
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
    key(
        "complete",
        Shape::Choice(|| names_of(&Completion::NAMED)),
        "What `--pr` and `--author` fill in, or `merge` for the markers of a conflict.",
    ),
    key("severity", Shape::Choice(|| names_of(&SEVERITIES)), "A severity in place of the rule's."),
];

pub(super) struct Check {
    /// Among the checks of its rule.
    index: usize,
    /// For an algorithm, the entries: its `report-unless` tests the one that holds a finding.
    pub on: &'static dyn NodeType,
    algorithm: Option<&'static Algorithm>,
    pub stage: Stage,
    /// The input formats that it runs on. Empty means all.
    formats: Vec<Format>,
    /// Compiled once there is a node to check.
    detection: OnceLock<Result<Box<Detection>>>,
    /// Compiled once a node fails.
    screening: OnceLock<Result<Box<Screening>>>,
    /// Compiled once a node passes the screening.
    verdict: OnceLock<Result<Box<Verdict>>>,
}

struct Detection {
    /// Which nodes take part, as suspects and as neighbours.
    selection: Filter,
    kind: Kind,
    /// Whether `report-when` and `report-unless` stand in for a kind, so that they have been applied.
    is_by_conditions: bool,
}

/// What rules out most of the nodes that fail, at little cost.
struct Screening {
    /// Only `report-when`.
    reporting: Filter,
    habit: Option<Habit>,
}

impl Check {
    pub fn new(source: &RuleSource, index: usize) -> Result<Self> {
        let formats = match source.written(index, "formats") {
            Some(_) => source
                .spell_out(index, |key| key == "formats")?
                .each("formats", |it| it.choice("format", &Format::NAMED))?,
            None => Vec::new(),
        };
        let algorithm = source.written(index, "algorithm").map(|name| find_algorithm(source, name)).transpose()?;
        let on = match source.written(index, "on") {
            _ if algorithm.is_some() => Container::Entry.node_type(),
            Some(on) if on.as_str().is_some_and(|name| !name.starts_with('{')) => node_type(on)?,
            _ => node_type(source.spell_out(index, |key| key == "on")?.require("on")?)?,
        };
        let own_stage = if need_of(on) == Some(Need::Fragment) { Stage::File } else { Stage::Text };
        let stage = algorithm.map_or(own_stage, |algorithm| algorithm.stage);
        let (detection, screening, verdict) = Default::default();
        Ok(Self { index, on, algorithm, stage, formats, detection, screening, verdict })
    }

    /// Fails if the check at `index` has a key that no check has.
    pub fn expect_keys(source: &RuleSource, index: usize) -> Result<()> {
        let known = CHECK_KEYS.iter().map(|key| key.name).chain(KINDS.iter().map(|kind| kind.name));
        source.spell_out(index, |_| true)?.expect_keys(&known.collect::<Vec<_>>()).map(drop)
    }

    /// Compiles all of it now, so that a mistake shows.
    pub fn validate(&self, source: &RuleSource) -> Result<()> {
        match self.algorithm {
            Some(algorithm) => parameters(source, algorithm).and_then(|_| self.reporting(source)).map(drop),
            None => self.verdict(source).map(drop),
        }
    }

    pub fn has_habit(&self, source: &RuleSource) -> bool {
        source.written(self.index, "habit").is_some_and(|habit| !matches!(habit.bool(), Ok(false)))
    }

    pub fn checks_spelling(&self, source: &RuleSource) -> bool {
        source.written(self.index, "spelling").is_some()
    }

    pub fn habit(&self, source: &RuleSource) -> Option<&Habit> {
        self.screening(source).ok()?.habit.as_ref()
    }

    fn screening(&self, source: &RuleSource) -> Result<&Screening> {
        let is_by_conditions = self.detection(source)?.is_by_conditions;
        let compile = || {
            let data =
                source.spell_out(self.index, |key| key == "habit" || (key == "report-when" && !is_by_conditions))?;
            Ok(Box::new(Screening {
                reporting: Filter::read(&data, REPORTING_KEYS, self.on)?,
                habit: data.optional("habit", |habit| Habit::read(habit, self.on))?.flatten(),
            }))
        };
        self.screening.get_or_init(compile).as_deref().map_err(Clone::clone)
    }

    fn verdict(&self, source: &RuleSource) -> Result<&Verdict> {
        let Detection { kind, is_by_conditions, .. } = self.detection(source)?;
        let counts = self.screening(source)?.habit.iter().flat_map(|_| habit::VARIABLES.map(String::from));
        let compile = || {
            let is_applied = |key: &str| is_for_detection(key) || (*is_by_conditions && is_for_reporting(key));
            let data = source.spell_out(self.index, |key| !is_applied(key))?;
            Verdict::read(&data, self.on, &[kind.variables.clone(), counts.collect()].concat(), source).map(Box::new)
        };
        self.verdict.get_or_init(compile).as_deref().map_err(Clone::clone)
    }

    /// It cannot fail if the check has been compiled, or is built in: the tests compile all of those.
    pub fn run(&self, source: &RuleSource, context: &LintContext<'_>) -> Result<Vec<Finding>> {
        let is_for_format =
            self.formats.is_empty() || self.formats.iter().any(|&it| context.changelog.document.format.is_kind_of(it));
        match self.algorithm {
            _ if !is_for_format || context.has_too_many_findings() => Ok(Vec::new()),
            Some(algorithm) => self.run_algorithm(algorithm, source, context),
            None => self.run_kind(source, context),
        }
    }

    fn run_kind<'s>(&self, source: &RuleSource, context: &'s LintContext<'s>) -> Result<Vec<Finding>> {
        if self.on.count(context) == 0 {
            return Ok(Vec::new());
        }
        let Detection { selection, kind, .. } = self.detection(source)?;
        let judge = |nodes: &Nodes<'s>| if nodes.is_empty() { Vec::new() } else { (kind.violations)(nodes) };
        let is_scoped = context.scope.is_some() && kind.reach != Reach::File;
        let mut nodes = selection.select(if is_scoped { Nodes::judged } else { Nodes::all }(context, self.on));
        // Comparing nodes costs more than screening them.
        let is_compared = kind.reach != Reach::Release;
        let mut violations = if is_compared { Vec::new() } else { judge(&nodes) };
        let suspects = if is_compared { nodes.clone() } else { failing(&nodes, &violations) };
        if suspects.is_empty() {
            return Ok(Vec::new());
        }
        let Screening { reporting, habit } = self.screening(source)?;
        let suspects = reporting.preselect(suspects);
        if suspects.is_empty() {
            return Ok(Vec::new());
        }
        // Only now does it matter how the neighbours do.
        let is_widened = is_scoped && (is_compared || habit.is_some());
        if is_widened {
            nodes = selection.select(Nodes::all(context, self.on));
        }
        if is_widened || is_compared {
            violations = judge(&nodes);
        }
        match habit {
            Some(habit) => violations = habit.filter(&nodes, &suspects, violations),
            None => retain_among(&mut violations, &nodes, &suspects),
        }
        if violations.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.verdict(source)?.findings(&source.definition.name, &nodes, violations))
    }

    fn run_algorithm(
        &self,
        algorithm: &Algorithm,
        source: &RuleSource,
        context: &LintContext<'_>,
    ) -> Result<Vec<Finding>> {
        let (definition, parameters) = (&source.definition, &parameters(source, algorithm)?);
        let mut report =
            Report { context, rule: &definition.name, severity: definition.severity, parameters, findings: Vec::new() };
        (algorithm.run)(context, &mut report);
        let mut findings = report.findings;
        if findings.is_empty() || !context.add_findings(findings.len()) {
            return Ok(Vec::new());
        }
        let reporting = self.reporting(source)?;
        findings.retain(|finding| {
            let entry = context.changelog.entries.holding(finding.node.start());
            entry.is_none_or(|index| reporting.admits(Container::Entry.node(context, index)))
        });
        findings.iter_mut().for_each(|finding| finding.severity = source.severity.unwrap_or(finding.severity));
        Ok(findings)
    }

    fn reporting(&self, source: &RuleSource) -> Result<Filter> {
        Filter::read(&source.spell_out(self.index, is_for_reporting)?, REPORTING_KEYS, self.on)
    }

    fn detection(&self, source: &RuleSource) -> Result<&Detection> {
        let compile = || {
            let data = source.spell_out(self.index, is_for_detection)?;
            let selection = Filter::read(&data, ["when", "unless"], self.on)?;
            if let Some(kind) = Kind::read(&data, self.on)? {
                return Ok(Box::new(Detection { selection, kind, is_by_conditions: false }));
            }
            let reporting = self.reporting(source)?;
            if selection.is_empty() && reporting.is_empty() {
                let error = data.error("this check has neither a kind nor a condition");
                return Err(error.suggest("", KINDS.iter().map(|kind| kind.name)));
            }
            Ok(Box::new(Detection { selection, kind: Kind::matching(reporting), is_by_conditions: true }))
        };
        self.detection.get_or_init(compile).as_deref().map_err(Clone::clone)
    }
}

/// Their names are no part of the language, so that they can change.
fn find_algorithm(source: &RuleSource, name: &TomlValue) -> Result<&'static Algorithm> {
    let found = ALGORITHMS.iter().find(|it| source.definition.is_built_in() && name.as_str() == Some(it.name));
    found.ok_or_else(|| {
        name.error("only a built-in rule can name an algorithm").help("configure that rule under `[rules]`")
    })
}

fn parameters(source: &RuleSource, algorithm: &Algorithm) -> Result<Vec<(&'static str, usize)>> {
    let read = |&(name, most)| Ok((name, source.arguments().get(name, &source.definition.data)?.number(0..=most)?));
    algorithm.parameters.iter().map(read).collect()
}

fn is_for_detection(key: &str) -> bool {
    matches!(key, "when" | "unless") || is_kind(key)
}

fn is_for_reporting(key: &str) -> bool {
    REPORTING_KEYS.contains(&key)
}
