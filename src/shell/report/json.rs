//! A versioned JSON document with full spans.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::json_stream::{self, Streamed};
use super::{FileReport, faulty};
use crate::finding::{Safety, Severity};
use crate::text::{Position, Span};

/// Raised only by a change that could break a reader. New keys do not raise it.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct JsonReport<Findings, Notes> {
    version: u32,
    files: usize,
    findings: Findings,
    /// Apart, since readers of `findings` know only errors and warnings.
    notes: Notes,
}

#[derive(Serialize)]
struct JsonFinding<'f> {
    path: Cow<'f, str>,
    rule: &'f str,
    severity: String,
    message: &'f str,
    help: Option<&'f str>,
    span: Range,
    evidence: Option<Evidence<'f>>,
    fix: Option<JsonFix<'f>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    corrected: Option<&'f str>,
}

#[derive(Serialize)]
struct Evidence<'f> {
    message: &'f str,
    span: Range,
}

#[derive(Serialize)]
struct JsonFix<'f> {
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
    let list = |are_notes| Streamed(move || faulty(files).flat_map(move |file| findings(file, are_notes)));
    json_stream::write(
        &JsonReport { version: VERSION, files: files.len(), findings: list(false), notes: list(true) },
        out,
    )
}

fn findings(file: &FileReport, are_notes: bool) -> impl Iterator<Item = JsonFinding<'_>> {
    file.findings.iter().filter(move |finding| (finding.severity == Severity::Note) == are_notes).map(move |finding| {
        JsonFinding {
            path: file.path.to_string_lossy(),
            rule: &finding.rule,
            severity: finding.severity.to_string(),
            message: &finding.message,
            help: finding.help(),
            corrected: finding.corrected.as_deref(),
            span: range(file, finding.span),
            evidence: finding
                .evidence()
                .map(|label| Evidence { message: &label.message, span: range(file, label.span) }),
            fix: finding.fix().map(|fix| JsonFix {
                safety: if fix.safety == Safety::Safe { "safe" } else { "unsafe" },
                replacement: &fix.replacement,
                span: range(file, fix.span),
            }),
        }
    })
}

fn range(file: &FileReport, span: Span) -> Range {
    let point = |offset| {
        let Position { line, column } = file.lines.position(offset);
        Point { line, column, offset: file.passages.offset_in_file(offset) }
    };
    Range { start: point(span.start()), end: point(span.end()) }
}
