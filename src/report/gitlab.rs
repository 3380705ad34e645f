//! GitLab's Code Quality report.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::escape::printable;
use super::fingerprint::fingerprinted;
use super::json_stream::{self, Streamed};
use super::{Context, FileReport, faulty};
use crate::finding::Severity;

pub(super) fn write(files: &[FileReport], context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    json_stream::write(&Streamed(|| faulty(files).flat_map(|file| issues(file, context.place_of(file)))), out)
}

fn issues(file: &FileReport, path: String) -> impl Iterator<Item = Value> {
    let lines = &file.lines;
    fingerprinted(file, &path).map(move |(finding, fingerprint)| {
        let (begin, end) = (lines.position(finding.span.start()).line, lines.position(finding.span.end()).line);
        json!({
            "check_name": finding.rule,
            "description": printable(&finding.message),
            "fingerprint": fingerprint.to_string(),
            "severity": if finding.severity == Severity::Error { "major" } else { "minor" },
            "location": { "path": path, "lines": { "begin": begin, "end": end } },
        })
    })
}
