//! A versioned JSON document with full spans.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::json_stream::{self, Streamed};
use super::{FileReport, faulty};
use crate::finding::Safety;
use crate::source::{Lines, Position};
use crate::span::Span;

/// Raised only by a change that could break a reader. New keys do not raise it.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<Findings> {
    version: u32,
    files: usize,
    findings: Findings,
}

#[derive(Serialize)]
struct Finding<'f> {
    path: Cow<'f, str>,
    rule: &'f str,
    severity: String,
    message: &'f str,
    help: Option<&'f str>,
    span: Range,
    evidence: Option<Evidence<'f>>,
    fix: Option<Fix<'f>>,
}

#[derive(Serialize)]
struct Evidence<'f> {
    message: &'f str,
    span: Range,
}

#[derive(Serialize)]
struct Fix<'f> {
    safety: &'static str,
    replacement: &'f str,
    span: Range,
}

#[derive(Serialize)]
struct Range {
    start: Point,
    end: Point,
}

#[derive(Serialize)]
struct Point {
    line: usize,
    column: usize,
    offset: usize,
}

pub(super) fn write(files: &[FileReport], out: &mut dyn Write) -> io::Result<()> {
    let findings = Streamed(|| faulty(files).flat_map(findings));
    json_stream::write(&Document { version: VERSION, files: files.len(), findings }, out)
}

fn findings(file: &FileReport) -> impl Iterator<Item = Finding<'_>> {
    let lines = &file.lines;
    file.findings.iter().map(move |finding| Finding {
        path: file.path.to_string_lossy(),
        rule: &finding.rule,
        severity: finding.severity.to_string(),
        message: &finding.message,
        help: finding.help(),
        span: range(lines, finding.span),
        evidence: finding.evidence().map(|label| Evidence { message: &label.message, span: range(lines, label.span) }),
        fix: finding.fix().map(|fix| Fix {
            safety: if fix.safety == Safety::Safe { "safe" } else { "unsafe" },
            replacement: &fix.replacement,
            span: range(lines, fix.span),
        }),
    })
}

fn range(lines: &Lines<'_>, span: Span) -> Range {
    let point = |offset| {
        let Position { line, column } = lines.position(offset);
        Point { line, column, offset }
    };
    Range { start: point(span.start()), end: point(span.end()) }
}
