//! SARIF 2.1.0, with all that GitHub's code scanning requires.

use std::collections::BTreeSet;
use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::fingerprint::fingerprinted;
use super::json_stream::{self, Streamed};
use super::{FileReport, ReportContext, faulty};
use crate::finding::Safety;
use crate::text::{Lines, Span, Unit, printable};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Serialize)]
struct Log<Results> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<Results>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<Results> {
    tool: Value,
    column_kind: &'static str,
    results: Results,
}

pub(super) fn write(files: &[FileReport], context: &ReportContext<'_>, out: &mut dyn Write) -> io::Result<()> {
    let names: BTreeSet<_> = files.iter().flat_map(|file| &file.findings).map(|finding| finding.rule()).collect();
    let rules: Vec<_> = names.iter().map(|name| rule(name, context)).collect();
    let run = Run {
        tool: json!({ "driver": { "name": "changelint", "version": env!("CARGO_PKG_VERSION"), "rules": rules } }),
        column_kind: "utf16CodeUnits",
        results: Streamed(|| faulty(files).flat_map(|file| results(file, context))),
    };
    json_stream::write(&Log { schema: SCHEMA, version: "2.1.0", runs: [run] }, out)
}

fn rule(name: &str, context: &ReportContext<'_>) -> Value {
    let pointer = format!("Run `changelint explain {name}` for the rule's documentation.");
    let definition = context.rules.iter().find(|rule| rule.name == name && !rule.summary.is_empty());
    let (summary, explanation) = definition.map_or((name, ""), |rule| (&rule.summary, &rule.explanation));
    let help = format!("{explanation}\n\n{pointer}");
    json!({
        "id": name,
        "shortDescription": { "text": summary },
        "fullDescription": { "text": summary },
        "help": { "text": help.trim_start(), "markdown": help.trim_start() },
    })
}

fn results<'f>(file: &'f FileReport, context: &ReportContext<'_>) -> impl Iterator<Item = Value> + use<'f> {
    let artifact = json!({ "uri": uri(file, context) });
    let lines = Lines::new(file.lines.text(), Unit::Utf16);
    fingerprinted(file, &context.place_of(file)).map(move |(finding, fingerprint)| {
        let physical = |span| json!({ "artifactLocation": artifact, "region": region(&lines, span) });
        let help = finding.help().map(|help| format!("; {help}")).unwrap_or_default();
        let mut result = json!({
            "ruleId": finding.rule,
            "level": finding.severity.to_string(),
            "message": message(&format!("{}{help}", finding.message)),
            "locations": [{ "physicalLocation": physical(finding.span) }],
            // upload-sarif fills in GitHub's own key, and warns of each result that has another value under it.
            "partialFingerprints": { "changelint/v1": fingerprint.to_string() },
        });
        if let Some(label) = finding.evidence() {
            result["relatedLocations"] =
                json!([{ "id": 1, "physicalLocation": physical(label.span), "message": message(&label.message) }]);
        }
        // SARIF cannot say that a fix is a guess.
        if let Some(fix) = finding.fix().filter(|fix| fix.safety == Safety::Safe) {
            let edit =
                json!({ "deletedRegion": region(&lines, fix.span), "insertedContent": { "text": fix.replacement } });
            result["fixes"] =
                json!([{ "artifactChanges": [{ "artifactLocation": artifact, "replacements": [edit] }] }]);
        }
        result
    })
}

fn uri(file: &FileReport, context: &ReportContext<'_>) -> String {
    let place = context.path_of(file);
    let encoded = percent_encode(&super::with_slashes(&place), NOT_IN_URI).to_string();
    if place.is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

fn region(lines: &Lines<'_>, span: Span) -> Value {
    let (start, end) = (lines.position(span.start()), lines.position(span.end()));
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}

/// In a message, braces would be placeholders and brackets would be links.
fn message(text: &str) -> Value {
    let text = printable(text).replace('{', "{{").replace('}', "}}");
    json!({ "text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") })
}
