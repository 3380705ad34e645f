//! The findings that a baseline has accepted in one changelog, and its file: TOML, sorted, with one finding to a line.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::known_findings::{FindingKey, KnownFindings};
use crate::changelog::{Changelog, Release, Version};
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::lint::engine::Engine;
use crate::lint::identity::unreleased_urls;
use crate::lint::loaded::Subject;
use crate::lint::parsed::Parsed;
use crate::text::toml::{Result, TomlValue, quoted};
use crate::text::{Located, Sorted, Span, gaps};

#[derive(Default)]
pub(crate) struct Record {
    /// The name of the newest release that was published then.
    pub latest_release: Option<String>,
    pub counts: BTreeMap<FindingKey, usize>,
}

impl Record {
    /// Accepts all the findings in a file that has no base.
    pub fn of(file: &Parsed, subject: &Subject, facts: &Facts) -> Result<Self, Error> {
        let (changelog, engine) = (&file.changelog, Engine { settings: &subject.settings, facts });
        let mut findings = match &subject.entry_file {
            Some(entry_file) => entry_file.findings(engine, file, &[])?.new,
            None => engine.findings(engine.context(changelog, None))?,
        };
        let unsilenceable = subject.settings.unsilenceable();
        findings.retain(|finding| !unsilenceable.contains(&finding.rule()));
        let mut counts = BTreeMap::new();
        findings.iter().for_each(|finding| *counts.entry(FindingKey::of(finding, changelog.text())).or_default() += 1);
        Ok(Self { latest_release: changelog.latest_release().map(|release| release.name(changelog.text())), counts })
    }

    /// Drops the accepted ones from `findings`, after those in `unreported` have had their share. Gives the number
    /// of accepted findings that are gone.
    pub(in crate::lint) fn retain_new(
        &self,
        changelog: &Changelog,
        engine: Engine<'_>,
        unreported: &[Finding],
        findings: &mut Vec<Finding>,
    ) -> usize {
        let (later, Engine { settings, facts }) = (self.later_releases(changelog), engine);
        let later_versions: Vec<_> = later.iter().filter(|it| it.unreleased.is_none()).map(|it| it.extent()).collect();
        let unsilenceable = settings.unsilenceable();
        let accepted = self.counts.iter().filter(|(key, _)| !unsilenceable.contains(&key.rule.as_str()));
        let mut known = KnownFindings::new(accepted.map(|(key, &count)| (key.clone(), count)), changelog);
        let mut unreported: Vec<_> = unreported.iter().collect();
        unreported.retain(|finding| !(known.take_match(finding) || known.take_renamed(finding)));
        // What was unreleased is most likely in a version that has come out since.
        findings
            .retain(|finding| !(later_versions.holding(finding.span.start()).is_some() && known.take_renamed(finding)));
        findings.retain(|finding| !known.take_match(finding));
        findings.retain(|finding| !known.take_renamed(finding));
        unreported.retain(|finding| !known.take_mended(finding));
        findings.retain(|finding| !known.take_mended(finding));
        if !later_versions.is_empty() {
            let later: Vec<_> = later.iter().map(|release| release.extent()).collect();
            drop_shifted(changelog, engine, &later, findings);
        }
        let gone = known.unmatched().filter(|(rule, _)| !facts.history.is_consulted() && settings.runs_all_of(rule));
        gone.fold(0, |total, (_, count)| count.saturating_add(total))
    }

    /// The releases on the newer side of the one that was the latest, in the order of the text.
    fn later_releases<'c>(&self, changelog: &'c Changelog) -> Vec<&'c Release> {
        let mut releases = changelog.releases_newest_first();
        if let Some(latest) = &self.latest_release {
            releases.truncate(releases.iter().position(|it| it.name(changelog.text()) == *latest).unwrap_or(0));
        }
        releases.sort_by_key(|release| release.span());
        releases
    }
}

/// Later releases shift the habits and the word counts. What only they bring out in older text is not reported.
fn drop_shifted(changelog: &Changelog, engine: Engine<'_>, later: &[Span], findings: &mut Vec<Finding>) {
    let outdated = unreleased_urls(changelog);
    let is_suspect = |finding: &Finding| {
        finding.learned && later.holding(finding.span.start()).is_none() && !outdated.any_overlaps(finding.span)
    };
    if !findings.iter().any(is_suspect) {
        return;
    }
    // Blank lines take their place, so that spans stay comparable.
    let text = changelog.text();
    let mut blanked = String::with_capacity(text.len());
    for kept in gaps(Span::new(0, text.len()), later.iter().copied()) {
        blanked.extend(std::iter::repeat_n('\n', kept.start() - blanked.len()));
        blanked.push_str(kept.of(text));
    }
    let Ok(older) = Parsed::new(&blanked, changelog.document.format, engine.settings) else { return };
    let Ok(without_later) = engine.findings(engine.context(&older.changelog, None)) else { return };
    let without_later = older.restore(&blanked, without_later);
    let confirmed: FxHashSet<_> = without_later.iter().map(|finding| (&finding.rule, finding.span.start())).collect();
    findings.retain(|finding| !is_suspect(finding) || confirmed.contains(&(&finding.rule, finding.span.start())));
}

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
