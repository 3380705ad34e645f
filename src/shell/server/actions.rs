//! Quick fixes, "ignore this here" and fix-all.

use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind, TextEdit, WorkspaceEdit};

use super::convert::Places;
use super::linter::FileLinter;
use super::open_file::OpenFile;
use super::silence::silencing_comment;
use crate::finding::{Finding, Safety};
use crate::lint::fix_until_stable;
use crate::text::{Span, printable};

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
