//! Finds the place for a comment that silences one finding.

use std::collections::BTreeMap;

use super::linter::FileLinter;
use super::open_file::OpenFile;
use crate::finding::Finding;
use crate::text::{Lines, Sorted, Span, Unit, line_end_at};

/// Where to insert what. Each place is tried, since a comment beside broken syntax may not reach it.
pub(super) fn silencing_comment(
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
