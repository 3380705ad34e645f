//! The text of a baseline: TOML, sorted, with one finding to a line.

use std::collections::BTreeMap;

use super::Record;
use crate::changelog::Version;
use crate::data::{Data, Result};
use crate::lint::Identity;
use crate::report::printable;

const VERSION: usize = 1;

/// By each changelog's path from the baseline's folder.
pub(super) type Records = BTreeMap<String, Record>;

pub(super) fn read(data: &Data) -> Result<Records> {
    let version = data.require("version")?;
    if version.number(0..=usize::MAX)? != VERSION {
        let error = version.error(format!("this changelint reads only version {VERSION} of the baseline"));
        return Err(error.help("upgrade changelint, or delete the file and run `changelint check --write-baseline`"));
    }
    Ok(data.expect_keys(&["version", "file"])?.each("file", read_file)?.into_iter().collect())
}

fn read_file(table: &Data) -> Result<(String, Record)> {
    table.expect_keys(&["path", "latest-release", "findings"])?;
    let mut record = Record { latest_release: table.optional("latest-release", Data::string)?, ..Record::default() };
    for (identity, count) in table.each("findings", read_finding)? {
        let total = record.counts.entry(identity).or_default();
        *total = total.saturating_add(count);
    }
    Ok((table.require("path")?.string()?, record))
}

fn read_finding(table: &Data) -> Result<(Identity, usize)> {
    table.expect_keys(&["release", "rule", "text", "count"])?;
    let identity = Identity {
        release: table.optional("release", Data::string)?.unwrap_or_default(),
        rule: table.require("rule")?.string()?,
        text: table.require("text")?.string()?,
    };
    Ok((identity, table.optional("count", |count| count.number(1..=u32::MAX as usize))?.unwrap_or(1)))
}

pub(super) fn write(records: &Records) -> String {
    let mut text = format!(
        "# Findings that changelint does not report. Written by `changelint check --write-baseline`.\nversion = {VERSION}\n"
    );
    for (path, record) in records.iter().filter(|(_, record)| !record.counts.is_empty()) {
        text += &format!("\n[[file]]\npath = {}\n", quoted(path));
        text.extend(record.latest_release.iter().map(|name| format!("latest-release = {}\n", quoted(name))));
        text += "findings = [\n";
        let mut findings: Vec<_> = record.counts.iter().collect();
        // The newest version first, as in a changelog.
        findings.sort_by_cached_key(|(identity, _)| {
            Version::find(&identity.release).map(|(package, version)| (package, std::cmp::Reverse(version.sort_key())))
        });
        for (Identity { release, rule, text: underlined }, &count) in findings {
            let release = if release.is_empty() { String::new() } else { format!("release = {}, ", quoted(release)) };
            let count = if count == 1 { String::new() } else { format!(", count = {count}") };
            text += &format!("  {{ {release}rule = {}, text = {}{count} }},\n", quoted(rule), quoted(underlined));
        }
        text += "]\n";
    }
    text
}

/// A TOML string on one line, with escapes for whatever a reviewer could not see.
fn quoted(text: &str) -> String {
    let is_hidden =
        |c: char| c != ' ' && (c.is_whitespace() || printable(c.encode_utf8(&mut [0; 4])).contains('\u{fffd}'));
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '!'..='~' => quoted.push(character),
            _ if is_hidden(character) => quoted += &format!("\\u{:04X}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
