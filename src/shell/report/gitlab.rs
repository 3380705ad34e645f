//! GitLab's Code Quality report.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::fingerprint::fingerprinted;
use super::json_stream::{self, Streamed};
use super::{FileReport, ReportContext, faulty};
use crate::finding::Severity;
use crate::text::printable;

pub(super) fn write(files: &[FileReport], context: &ReportContext<'_>, out: &mut dyn Write) -> io::Result<()> {
    json_stream::write(&Streamed(|| faulty(files).flat_map(|file| issues(file, context.place_of(file)))), out)
}

fn issues(file: &FileReport, path: String) -> impl Iterator<Item = Value> {
    let lines = &file.lines;
    fingerprinted(file, &path).map(move |(finding, fingerprint)| {
        let (begin, end) = (lines.position(finding.span.start()).line, lines.position(finding.span.end()).line);
        let severity = match finding.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Note => "info",
        };
        json!({
            "check_name": finding.rule,
            "description": printable(&finding.message),
            "fingerprint": fingerprint.to_string(),
            "severity": severity,
            "location": { "path": path, "lines": { "begin": begin, "end": end } },
        })
    })
}
