//! Finds the place for a comment that silences one finding.

use std::collections::BTreeMap;

use super::document::Document;
use super::linter::Linter;
use crate::finding::Finding;
use crate::source::{Lines, line_end_at};
use crate::span::Span;

/// Where to insert what. Each place is tried, since a comment beside broken syntax may not reach it.
pub(super) fn silencing_comment(
    document: &Document,
    lines: &Lines<'_>,
    linter: &Linter,
    finding: &Finding,
) -> Option<(usize, String)> {
    let (text, comment) = (&document.text, format!("<!-- changelint-ignore {} -->", finding.rule));
    let line = lines.line(lines.position(finding.span.start()).line);
    let content = line.trimmed(text);
    let indentation = Span::new(line.start(), content.start()).of(text);
    // The end of the line is the better place, since a comment between two items splits their list.
    let behind = takes_comment(content.of(text)).then(|| (content.end(), format!(" {comment}")));
    let above = (content.start(), format!("{comment}{}{indentation}", line_end_at(text, line.start())));
    let before = counts(document.findings.as_deref()?);
    behind.into_iter().chain([above]).find(|(offset, inserted)| {
        let mut edited = text.clone();
        edited.insert_str(*offset, inserted);
        linter.findings(&edited).is_ok_and(|findings| {
            let after = counts(&findings);
            after.get(finding.rule()) < before.get(finding.rule())
                && after.iter().all(|(rule, count)| Some(count) <= before.get(rule))
        })
    })
}

/// Not where it would become part of a link definition, a code fence or a line break.
fn takes_comment(line: &str) -> bool {
    let is_definition = line.starts_with('[') && line.contains("]:");
    !(is_definition || line.starts_with("```") || line.starts_with("~~~") || line.ends_with('\\'))
}

fn counts(findings: &[Finding]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    findings.iter().for_each(|finding| *counts.entry(finding.rule()).or_default() += 1);
    counts
}
