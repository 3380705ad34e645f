//! One check of a rule: a kind crossed with a type of node, and what to say when it fails.

use super::condition::Filter;
use super::definition::SEVERITIES;
use super::fault::Fault;
use super::habit::{self, Habit};
use super::kind::{self, Kind};
use super::template::{Names, Template, Variable};
use crate::data::{Data, Result};
use crate::finding::{Finding, Fix, Label, Safety, Severity};
use crate::node::{Node, NodeType, Nodes, Subject, node_type};
use crate::span::Span;

const KEYS: [&str; 12] =
    ["on", "when", "unless", "only", "except", "habit", "at", "message", "help", "label", "fix", "severity"];

pub(super) struct Check {
    pub on: &'static dyn NodeType,
    pub severity: Severity,
    /// Which nodes take part, as suspects and as neighbours.
    selection: Filter,
    pub kind: Box<dyn Kind>,
    habit: Option<Habit>,
    /// Which of the nodes that fail are reported.
    reporting: Filter,
    at: Option<Variable>,
    message: Template,
    /// Alternatives: the first whose variables all have values is used.
    help: Vec<Template>,
    label: Option<Template>,
    fix: Option<Repair>,
}

struct Repair {
    at: Option<Variable>,
    replace: Template,
    safety: Safety,
}

impl Check {
    pub fn read(data: &Data, rule_severity: Severity) -> Result<Self> {
        data.expect_keys(&[&KEYS[..], &kind::KINDS.map(|(name, _)| name)].concat())?;
        let on = node_type(data.require("on")?)?;
        let kind = kind::read(data, on)?;
        let habit = data.optional("habit", |habit| Habit::read(habit, on))?.flatten();
        let mut variables = kind.variables();
        variables.extend(habit.iter().flat_map(|_| habit::VARIABLES.map(String::from)));
        let names = Names { on, variables: &variables };
        let template = |data| Template::read(data, &names);
        Ok(Self {
            on,
            severity: data
                .optional("severity", |value| value.choice("severity", &SEVERITIES))?
                .unwrap_or(rule_severity),
            selection: Filter::read(data, ["when", "unless"], on)?,
            reporting: Filter::read(data, ["only", "except"], on)?,
            at: read_at(data, &names)?,
            message: template(data.require("message")?)?,
            help: data
                .get("help")
                .map(Data::one_or_more)
                .unwrap_or_default()
                .iter()
                .map(template)
                .collect::<Result<_>>()?,
            label: data.optional("label", template)?,
            fix: data.optional("fix", |fix| Repair::read(fix, &names))?,
            kind,
            habit,
        })
    }

    pub fn run(&self, rule: &str, subject: &Subject<'_>) -> Vec<Finding> {
        let nodes = self.selection.select(Nodes::all(subject, self.on));
        if nodes.is_empty() {
            return Vec::new();
        }
        let mut faults = self.kind.faults(&nodes);
        if faults.is_empty() {
            return Vec::new();
        }
        let mut fails = vec![false; nodes.len()];
        faults.iter().for_each(|fault| fails[fault.node] = true);
        // The cheapest tests come first: the rest of `reporting` may have patterns to compile.
        let suspects = self.reporting.preselect(nodes.picked((0..nodes.len()).filter(|&position| fails[position])));
        if suspects.len() < faults.len() {
            faults.retain(|fault| suspects.contains(nodes.at(fault.node)));
        }
        let is_reported = |fault: &Fault<'_>| self.reporting.admits(nodes.at(fault.node));
        let faults = match &self.habit {
            Some(habit) => habit.filter(&nodes, &fails, faults, is_reported),
            None => faults.into_iter().filter(is_reported).collect(),
        };
        faults.iter().map(|fault| self.finding(rule, nodes.at(fault.node), fault)).collect()
    }

    fn finding<'s>(&self, rule: &str, node: Node<'s>, fault: &Fault<'s>) -> Finding {
        let text = node.subject.text();
        let place_of = |variable: &Variable| variable.value(node, fault)?.span;
        let span = self.at.as_ref().and_then(place_of).or(fault.span).unwrap_or_else(|| node.span().first_line(text));
        let fix = self.fix.as_ref().and_then(|repair| {
            let span = repair.at.as_ref().map_or(Some(span), place_of)?;
            let replacement = repair.replace.fill(node, fault)?;
            (replacement != span.of(text)).then_some(Fix { span, replacement, safety: repair.safety })
        });
        let evidence = fault.evidence.zip(self.label.as_ref()).and_then(|(span, label)| {
            Some(Label { span: first_line_of(span, text), message: label.say(node, fault)? })
        });
        // A paragraph is only the place where a fault was found, not a thing that is at fault.
        let is_only_a_place = matches!(self.on.name(), "paragraph" | "document");
        Finding {
            rule: rule.to_owned(),
            severity: self.severity,
            span,
            message: self.message.say_anyway(node, fault),
            help: self.help.iter().find_map(|help| help.say(node, fault)),
            evidence,
            fix,
            node: if is_only_a_place { span } else { node.span() },
            release: String::new(),
            learned: fault.is_learned,
        }
    }
}

impl Repair {
    fn read(data: &Data, names: &Names<'_>) -> Result<Self> {
        const SAFETIES: [(&str, Safety); 2] = [("safe", Safety::Safe), ("unsafe", Safety::Unsafe)];
        data.expect_keys(&["replace", "at", "safety"])?;
        Ok(Self {
            at: read_at(data, names)?,
            replace: Template::read(data.require("replace")?, names)?,
            safety: data.optional("safety", |value| value.choice("safety", &SAFETIES))?.unwrap_or(Safety::Unsafe),
        })
    }
}

fn read_at(table: &Data, names: &Names<'_>) -> Result<Option<Variable>> {
    table.optional("at", |name| Variable::resolve(name.text()?, names, name))
}

/// Looks no further than a label can show, since many findings may cite one huge line.
fn first_line_of(span: Span, text: &str) -> Span {
    Span::new(span.start(), span.end().min(span.start() + 4000)).widened(text).first_line(text)
}
