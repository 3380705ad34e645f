//! Quick fixes, "ignore this here" and fix-all.

use std::collections::BTreeMap;

use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind, TextEdit, WorkspaceEdit};

use super::open_file::{OpenFile, Places};
use super::workspace::FileLinter;
use crate::finding::{Finding, Safety};
use crate::lint::fix_until_stable;
use crate::text::{Lines, Sorted, Span, Unit, line_end_at, printable};

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.changelint");
pub(super) const KINDS: [CodeActionKind; 2] = [CodeActionKind::QuickFix, FIX_ALL];

/// A longer menu would be of no use, and each finding costs a lint.
const MOST_FINDINGS: usize = 10;
/// Bytes of text that a title quotes.
const LONGEST_QUOTE: usize = 60;

pub(super) fn offer(file: &OpenFile, linter: &FileLinter, params: &CodeActionParams) -> Vec<CodeAction> {
    let (text, places, only) = (&file.text, file.places(), &params.context.only);
    let findings = file.findings.as_deref().unwrap_or_default();
    let is_asked_for = |kind: &CodeActionKind| only.iter().flatten().any(|asked| covers(asked, kind));
    let mut actions = Vec::new();
    if only.is_none() || is_asked_for(&CodeActionKind::QuickFix) {
        let selection = places.span(params.range);
        let touched =
            findings.iter().filter(|it| it.span.start() <= selection.end() && selection.start() <= it.span.end());
        let touched: Vec<_> = touched.take(MOST_FINDINGS).collect();
        actions.extend(touched.iter().filter_map(|finding| quick_fix(text, &places, finding)));
        actions.extend(touched.iter().filter_map(|finding| ignore(file, &places, linter, finding)));
    }
    // Fixing takes several lints, and some editors ask whenever the cursor moves.
    let is_menu = only.is_none() && params.context.trigger_kind != Some(CodeActionTriggerKind::Automatic);
    let has_safe_fix = findings.iter().filter_map(Finding::fix).any(|fix| fix.safety == Safety::Safe);
    if has_safe_fix && (is_menu || is_asked_for(&FIX_ALL)) {
        actions.extend(fix_all(text, &places, linter));
    }
    actions
}

/// Kinds form a tree: `source` covers `source.fixAll`.
fn covers(general: &CodeActionKind, kind: &CodeActionKind) -> bool {
    format!("{kind}.").starts_with(&format!("{general}."))
}

fn quick_fix(text: &str, places: &Places<'_>, finding: &Finding) -> Option<CodeAction> {
    let fix = finding.fix()?;
    let (old, new) = (fix.span.of(text), fix.replacement.as_str());
    let is_quotable = |it: &str| it.len() <= LONGEST_QUOTE && !it.trim().is_empty() && !it.contains(['\n', '\r']);
    let what = if is_quotable(old) && is_quotable(new) {
        printable(&format!("Replace `{old}` with `{new}`"))
    } else {
        format!("Fix this {}", finding.rule)
    };
    let is_safe = fix.safety == Safety::Safe;
    Some(CodeAction {
        is_preferred: Some(is_safe),
        diagnostics: Some(vec![places.diagnostic(finding)]),
        ..action(what + if is_safe { "" } else { " (a guess)" }, CodeActionKind::QuickFix, places, fix.span, new)
    })
}

fn ignore(file: &OpenFile, places: &Places<'_>, linter: &FileLinter, finding: &Finding) -> Option<CodeAction> {
    let (offset, comment) = silencing_comment(file, &places.lines, linter, finding)?;
    let title = format!("Ignore {} here", finding.rule);
    Some(CodeAction {
        diagnostics: Some(vec![places.diagnostic(finding)]),
        ..action(title, CodeActionKind::QuickFix, places, Span::empty(offset), &comment)
    })
}

fn fix_all(text: &str, places: &Places<'_>, linter: &FileLinter) -> Option<CodeAction> {
    let fixed = fix_until_stable(text, Safety::Safe, |text| linter.lint(text)).ok()?.text;
    // Replacing only the lines that differ leaves the cursor and the marks elsewhere alone.
    let (old, new) = (text.split_inclusive('\n'), fixed.split_inclusive('\n'));
    let head = shared_length(old.zip(new));
    let (old, new) = (text[head..].split_inclusive('\n'), fixed[head..].split_inclusive('\n'));
    let tail = shared_length(old.rev().zip(new.rev()));
    let (replaced, inserted) = (Span::new(head, text.len() - tail), &fixed[head..fixed.len() - tail]);
    Some(action("Apply all safe changelint fixes".into(), FIX_ALL, places, replaced, inserted))
}

fn shared_length<'t>(lines: impl Iterator<Item = (&'t str, &'t str)>) -> usize {
    lines.take_while(|(old, new)| old == new).map(|(old, _)| old.len()).sum()
}

fn action(title: String, kind: CodeActionKind, places: &Places<'_>, replaced: Span, inserted: &str) -> CodeAction {
    let edit = TextEdit { range: places.range(replaced), new_text: inserted.to_owned() };
    let edit = WorkspaceEdit { changes: Some([(places.uri.clone(), vec![edit])].into()), ..WorkspaceEdit::default() };
    CodeAction { title, kind: Some(kind), edit: Some(edit), ..CodeAction::default() }
}

/// Where to insert what. Each place is tried, since a comment beside broken syntax may not reach it.
fn silencing_comment(
    file: &OpenFile,
    lines: &Lines<'_>,
    linter: &FileLinter,
    finding: &Finding,
) -> Option<(usize, String)> {
    let format = linter.subject.format;
    let (text, comment) = (&file.text, format.comment(&format!("changelint-ignore {}", finding.rule)));
    let number = lines.position(finding.span.start()).line;
    let line = lines.line(number);
    let content = line.trimmed(text);
    // The end of the line is the better place, since a comment between two items splits their list.
    let behind = format.takes_closing_comment(content.of(text)).then(|| (content.end(), format!(" {comment}")));
    let line_end = line_end_at(text, line.start());
    let above = if format.sets_comments_apart() {
        let first = first_line_of_block(text, linter, number)?;
        let line = lines.line(first);
        let indentation = Span::new(line.start(), line.trimmed(text).start()).of(text);
        let gap = if first == 1 || lines.line(first - 1).trimmed(text).is_empty() { "" } else { line_end };
        (line.start(), format!("{gap}{indentation}{comment}{line_end}{line_end}"))
    } else {
        let indentation = Span::new(line.start(), content.start()).of(text);
        (content.start(), format!("{comment}{line_end}{indentation}"))
    };
    let before = counts(file.findings.as_deref()?);
    behind.into_iter().chain([above]).find(|(offset, inserted)| {
        let mut edited = text.clone();
        edited.insert_str(*offset, inserted);
        linter.lint(&edited).is_ok_and(|outcome| {
            let after = counts(&outcome.findings);
            after.get(finding.rule()) < before.get(finding.rule())
                && after.iter().all(|(rule, count)| Some(count) <= before.get(rule))
        })
    })
}

/// The number of the line that starts the heading or paragraph in which the line `number` lies.
fn first_line_of_block(text: &str, linter: &FileLinter, number: usize) -> Option<usize> {
    let parsed = linter.subject.parse(text).ok()?;
    let document = &parsed.changelog.document;
    let lines = Lines::new(&document.text, Unit::Character);
    let last = lines.line(number).end().saturating_sub(1);
    let heading = document.headings.holding(last).map(|index| document.headings[index].span);
    let block = heading.or(document.paragraphs.holding(last).map(|index| document.paragraphs[index].span));
    Some(block.map_or(number, |block| lines.position(block.start()).line))
}

fn counts(findings: &[Finding]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    findings.iter().for_each(|finding| *counts.entry(finding.rule()).or_default() += 1);
    counts
}
