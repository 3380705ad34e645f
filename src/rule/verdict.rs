//! The part of a check that says which of the failing nodes are reported, and in what words.

use super::condition::{Condition, Filter};
use super::definition::SEVERITIES;
use super::key::{Key, Shape, expect_keys, key, names_of};
use super::node::{Node, NodeType, Nodes, is_only_a_place};
use super::source::RuleSource;
use super::template::{Names, Template, Variable, Violation, failing, retain_among};
use crate::finding::{Completion, Finding, Fix, Label, Safety, Severity};
use crate::text::toml::{Result, TomlValue};

pub(super) const FIX_KEYS: &[Key] = &[
    key("replace", Shape::Text, "A template for the new text."),
    key("at", Shape::Text, "The field or variable that it replaces. By default, that is the underline."),
    key("safety", Shape::Choice(|| names_of(&SAFETIES)), "A safe fix is applied by `--fix` alone."),
];

pub(super) const REPORTING_KEYS: [&str; 2] = ["report-when", "report-unless"];

const SAFETIES: [(&str, Safety); 2] = [("safe", Safety::Safe), ("unsafe", Safety::Unsafe)];

pub(super) struct Verdict {
    severity: Severity,
    /// Which of the reported nodes get that severity, and not just a note. Absent if the user has chosen the severity.
    certainty: Option<Filter>,
    /// Which of the nodes that fail are reported.
    reporting: Filter,
    at: Option<Variable>,
    message: Template,
    /// Alternatives: the first whose variables all have values is used.
    help: Vec<Template>,
    label: Option<Template>,
    fix: Option<FixTemplate>,
    /// Decides the safety of the fix for each node.
    safe_when: Option<Condition>,
    completion: Option<Completion>,
}

struct FixTemplate {
    at: Option<Variable>,
    replace: Template,
    safety: Safety,
}

impl Verdict {
    /// `variables` are those of the check's kind and its habit.
    pub fn read(
        data: &TomlValue,
        on: &'static dyn NodeType,
        variables: &[String],
        source: &RuleSource,
    ) -> Result<Self> {
        let names = Names { on, variables, arguments: &source.arguments() };
        let template = |data| Template::read(data, &names);
        let own_severity = data.optional("severity", |value| value.choice("severity", &SEVERITIES))?;
        Ok(Self {
            severity: source.severity.or(own_severity).unwrap_or(source.definition.severity),
            certainty: Some(Filter::read(data, ["note-unless", "note-when"], on)?)
                .filter(|_| source.severity.is_none()),
            reporting: Filter::read(data, REPORTING_KEYS, on)?,
            at: read_at(data, &names)?,
            message: template(data.require("message")?)?,
            help: data.get("help").iter().flat_map(|help| help.one_or_more()).map(template).collect::<Result<_>>()?,
            label: data.optional("label", template)?,
            fix: data.optional("fix", |fix| FixTemplate::read(fix, &names))?,
            safe_when: data.optional("safe-when", |condition| Condition::read(condition, on))?,
            completion: data.optional("complete", |name| name.choice("completion", &Completion::NAMED))?,
        })
    }

    pub fn findings<'s>(&self, rule: &str, nodes: &Nodes<'s>, mut violations: Vec<Violation<'s>>) -> Vec<Finding> {
        let reported = self.reporting.select(failing(nodes, &violations));
        retain_among(&mut violations, nodes, &reported);
        if !nodes.context.add_findings(violations.len()) {
            return Vec::new();
        }
        violations.iter().map(|violation| self.finding(rule, nodes.at(violation.node), violation)).collect()
    }

    fn finding<'s>(&self, rule: &str, node: Node<'s>, violation: &Violation<'s>) -> Finding {
        let text = node.context.text();
        let place_of = |variable: &Variable| variable.value(node, violation)?.span;
        let span =
            self.at.as_ref().and_then(place_of).or(violation.span).unwrap_or_else(|| node.span().first_line(text));
        let fix = self.fix.as_ref().and_then(|template| {
            let span = template.at.as_ref().map_or(Some(span), place_of)?;
            let replacement = template.replace.fill(node, violation)?;
            let grade = |condition: &Condition| if condition.holds(node) { Safety::Safe } else { Safety::Unsafe };
            let safety = self.safe_when.as_ref().map_or(template.safety, grade);
            (replacement != span.of(text)).then_some(Fix { span, replacement, safety })
        });
        let label = violation.evidence.zip(self.label.as_ref());
        let evidence = label.and_then(|(span, label)| Some(Label::new(span, text, label.render(node, violation)?)));
        let is_doubtful = self.certainty.as_ref().is_some_and(|it| violation.is_doubtful || !it.admits(node));
        let severity = if is_doubtful { Severity::Note } else { self.severity };
        Finding {
            help: self.help.iter().find_map(|help| help.render(node, violation)),
            evidence,
            fix,
            completion: self.completion,
            node: if is_only_a_place(node.node_type) { span } else { node.span() },
            learned: violation.is_learned,
            ..Finding::new(rule, severity, span, self.message.render_lossy(node, violation))
        }
    }
}

impl FixTemplate {
    fn read(data: &TomlValue, names: &Names<'_>) -> Result<Self> {
        expect_keys(data, &[FIX_KEYS])?;
        Ok(Self {
            at: read_at(data, names)?,
            replace: Template::read(data.require("replace")?, names)?,
            safety: data.optional("safety", |value| value.choice("safety", &SAFETIES))?.unwrap_or(Safety::Unsafe),
        })
    }
}

fn read_at(table: &TomlValue, names: &Names<'_>) -> Result<Option<Variable>> {
    table.optional("at", |name| Variable::resolve(name.text()?, names, name))
}
