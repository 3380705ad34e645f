//! JUnit XML: a suite for each file, with a case for each finding. That of a note passes.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::fingerprint::fingerprinted;
use super::{FileReport, ReportContext, paragraphs};
use crate::finding::Severity;
use crate::text::{Position, printable};

type Xml<'o> = Writer<&'o mut dyn Write>;

pub(super) fn write(files: &[FileReport], context: &ReportContext<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut xml: Xml<'_> = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "changelint", files, |xml| {
        files.iter().try_for_each(|file| {
            let path = context.place_of(file);
            group(xml, "testsuite", &printable(&path), std::slice::from_ref(file), |xml| cases(xml, file, &path))
        })
    })?;
    writeln!(xml.into_inner())
}

/// An element that counts the cases of `files`.
fn group<'o>(
    xml: &mut Xml<'o>,
    tag: &str,
    name: &str,
    files: &[FileReport],
    content: impl FnOnce(&mut Xml<'o>) -> io::Result<()>,
) -> io::Result<()> {
    let tests = files.iter().map(|file| file.findings.len().max(1)).sum::<usize>().to_string();
    let failures =
        files.iter().flat_map(|file| &file.findings).filter(|it| it.severity > Severity::Note).count().to_string();
    let attributes = [("name", name), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    xml.create_element(tag).with_attributes(attributes).write_inner_content(content).map(drop)
}

fn cases(xml: &mut Xml<'_>, file: &FileReport, path: &str) -> io::Result<()> {
    let (shown, lines) = (printable(path), &file.lines);
    let of_file = [("classname", shown.as_str()), ("file", &shown)];
    if file.findings.is_empty() {
        xml.create_element("testcase").with_attribute(("name", "changelint")).with_attributes(of_file).write_empty()?;
    }
    for (finding, fingerprint) in fingerprinted(file, path) {
        let Position { line, column } = lines.position(finding.span.start());
        // GitLab drops a case whose name repeats, and follows a case from run to run by its name.
        let name = format!("{} ({fingerprint})", finding.rule);
        let details: Vec<_> = paragraphs(finding, lines).collect();
        let body = format!("{shown}, line {line}, column {column}\n{}", details.join("\n"));
        let (severity, message) = (finding.severity.to_string(), printable(&finding.message));
        let case = xml.create_element("testcase").with_attribute(("name", name.as_str())).with_attributes(of_file);
        case.with_attribute(("line", line.to_string().as_str())).write_inner_content(|xml| {
            if finding.severity == Severity::Note {
                return xml.create_element("system-out").write_text_content(BytesText::new(&body)).map(drop);
            }
            let failure = xml.create_element("failure").with_attributes([("type", &*severity), ("message", &message)]);
            failure.write_text_content(BytesText::new(&body)).map(drop)
        })?;
    }
    Ok(())
}
