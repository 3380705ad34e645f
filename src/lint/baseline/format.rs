//! The text of a baseline: TOML, sorted, with one finding to a line.

use std::collections::BTreeMap;

use super::known_findings::FindingKey;
use super::record::Record;
use crate::changelog::Version;
use crate::text::toml::{Result, TomlValue, quoted};

const VERSION: usize = 1;

/// By each changelog's path from the baseline's folder.
pub(crate) type Records = BTreeMap<String, Record>;

pub(crate) fn read(data: &TomlValue) -> Result<Records> {
    let version = data.require("version")?;
    if version.number(0..=usize::MAX)? != VERSION {
        let error = version.error(format!("this changelint reads only version {VERSION} of the baseline"));
        return Err(error.help("upgrade changelint, or delete the file and run `changelint check --write-baseline`"));
    }
    Ok(data.expect_keys(&["version", "file"])?.each("file", read_file)?.into_iter().collect())
}

fn read_file(table: &TomlValue) -> Result<(String, Record)> {
    table.expect_keys(&["path", "latest-release", "findings"])?;
    let mut record =
        Record { latest_release: table.optional("latest-release", TomlValue::string)?, ..Record::default() };
    for (key, count) in table.each("findings", read_finding)? {
        let total = record.counts.entry(key).or_default();
        *total = total.saturating_add(count);
    }
    Ok((table.require("path")?.string()?, record))
}

fn read_finding(table: &TomlValue) -> Result<(FindingKey, usize)> {
    table.expect_keys(&["release", "rule", "text", "count"])?;
    let key = FindingKey {
        release: table.optional("release", TomlValue::string)?.unwrap_or_default(),
        rule: table.require("rule")?.string()?,
        text: table.require("text")?.string()?,
    };
    Ok((key, table.optional("count", |count| count.number(1..=u32::MAX as usize))?.unwrap_or(1)))
}

pub(crate) fn write(records: &Records) -> String {
    let mut text = format!(
        "# Findings that changelint does not report. Written by `changelint check --write-baseline`.\nversion = {VERSION}\n"
    );
    for (path, record) in records.iter().filter(|(_, record)| !record.counts.is_empty()) {
        text += &format!("\n[[file]]\npath = {}\n", quoted(path));
        text.extend(record.latest_release.iter().map(|name| format!("latest-release = {}\n", quoted(name))));
        text += "findings = [\n";
        let mut findings: Vec<_> = record.counts.iter().collect();
        // The newest version first, as in a changelog.
        findings.sort_by_cached_key(|(key, _)| {
            Version::find(&key.release).map(|(package, version)| (package, std::cmp::Reverse(version.sort_key())))
        });
        for (FindingKey { release, rule, text: underlined }, &count) in findings {
            let release = if release.is_empty() { String::new() } else { format!("release = {}, ", quoted(release)) };
            let count = if count == 1 { String::new() } else { format!(", count = {count}") };
            text += &format!("  {{ {release}rule = {}, text = {}{count} }},\n", quoted(rule), quoted(underlined));
        }
        text += "]\n";
    }
    text
}
