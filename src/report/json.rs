//! A versioned JSON document with full spans.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{FileReport, faulty};
use crate::finding::{Finding, Safety};
use crate::source::{Lines, Unit};
use crate::span::Span;

/// Raised only by a change that could break a reader. New keys do not raise it.
const VERSION: u32 = 1;

pub(super) fn write(files: &[FileReport], out: &mut dyn Write) -> io::Result<()> {
    let mut findings = Vec::new();
    for file in faulty(files) {
        let lines = Lines::new(&file.text, Unit::Character);
        findings.extend(file.findings.iter().map(|found| finding(file, &lines, found)));
    }
    serde_json::to_writer_pretty(
        &mut *out,
        &json!({ "version": VERSION, "files": files.len(), "findings": findings }),
    )?;
    writeln!(out)
}

fn finding(file: &FileReport, lines: &Lines<'_>, finding: &Finding) -> Value {
    let point = |offset| {
        let position = lines.position(offset);
        json!({ "line": position.line, "column": position.column, "offset": offset })
    };
    let span = |span: Span| json!({ "start": point(span.start), "end": point(span.end) });
    json!({
        "path": file.path.to_string_lossy(),
        "rule": finding.rule,
        "severity": finding.severity.to_string(),
        "message": finding.message,
        "help": finding.help,
        "span": span(finding.span),
        "evidence": finding.evidence.as_ref().map(|label| json!({ "message": label.message, "span": span(label.span) })),
        "fix": finding.fix.as_ref().map(|fix| json!({
            "safety": if fix.safety == Safety::Safe { "safe" } else { "unsafe" },
            "replacement": fix.replacement,
            "span": span(fix.span),
        })),
    })
}
