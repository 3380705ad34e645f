//! Lints a file of lone entries: first its name and its form, and then the entries, as their changelog will have them.

mod host;
mod splice;

pub(crate) use host::Host;

use std::sync::Arc;

use super::parsed::Parsed;
use super::suppression::{Silencer, silencers};
use super::{complete, engine};
use crate::changelog::{Changelog, diff, numbers};
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::fragment::{Fragment, MissingEntry, Placement, System};
use crate::rule::node::Focus;
use crate::settings::Settings;
use crate::syntax::Format;
use crate::text::{OffsetMap, Span};
use splice::Splice;

/// All that is known of a fragment or a description besides its text.
pub(crate) struct EntryFile {
    pub system: Arc<System>,
    /// Absent for a description.
    pub placement: Option<Placement>,
    pub host: Arc<Host>,
}

impl EntryFile {
    pub fn is_description(&self) -> bool {
        self.placement.is_none()
    }

    /// What `text` holds, however it was saved.
    pub fn read(&self, text: &str, format: Format) -> Result<Fragment<'_>, Error> {
        Fragment::read(&OffsetMap::new(text).0, &self.system, self.placement.as_ref(), format)
    }

    /// The pull requests that `fragment` may stand for: the one in its name, and those that its entries cite.
    pub fn numbers(&self, fragment: &Fragment<'_>, settings: &Settings) -> Vec<String> {
        let parsed =
            fragment.entries.iter().filter_map(|it| Parsed::new(&it.passage.text, fragment.format, settings).ok());
        let cited = parsed.flat_map(|Parsed { changelog, .. }| {
            numbers(&changelog, Span::new(0, changelog.text().len())).map(str::to_owned).collect::<Vec<_>>()
        });
        self.placement.iter().filter_map(|placement| placement.pr.clone()).chain(cited).collect()
    }

    /// Those in the entries of `file`, which YAML or a fence may hide from a reader of the whole.
    pub(super) fn silencers(&self, file: &Changelog, settings: &Settings) -> Vec<Silencer> {
        let fragment = file.text().contains("changelint-").then(|| self.read(file.text(), file.document.format).ok());
        let passages = fragment.iter().flatten().flat_map(|fragment| &fragment.entries).map(|entry| &entry.passage);
        let mut all = Vec::new();
        for passage in passages {
            let Ok(parsed) = Parsed::new(&passage.text, file.document.format, settings) else { continue };
            let relocate = |it: Silencer| Silencer {
                span: passage.origin(parsed.offsets.to_original(it.span)),
                reach: Span::new(0, file.text().len()),
            };
            all.extend(silencers(&parsed.changelog, settings).into_iter().map(relocate));
        }
        all
    }

    /// The findings on the name and the form of `file`, with spans in its normalized text. The rules on changes run
    /// only if it `is_new`.
    pub(super) fn file_findings(
        &self,
        file: &Changelog,
        settings: &Settings,
        facts: &Facts,
        is_new: bool,
    ) -> Result<Vec<Finding>, Error> {
        let fragment = self.read(file.text(), file.document.format)?;
        let lacks_note = facts.requires_entry && self.is_description() && !fragment.is_taken();
        let missing = lacks_note.then(|| MissingEntry::note(&fragment, file.text()));
        findings_on(Focus::File { fragment: Some(&fragment), missing: missing.as_ref() }, file, settings, facts, is_new)
    }

    /// The same for the entries in it.
    pub(super) fn entry_findings(
        &self,
        file: &Changelog,
        settings: &Settings,
        facts: &Facts,
        is_new: bool,
    ) -> Result<Vec<Finding>, Error> {
        let fragment = self.read(file.text(), file.document.format)?;
        if fragment.entries.is_empty() {
            return Ok(Vec::new());
        }
        let are_finished = self.system.is_finished;
        // Where the tool links the pull request, a number in the text is not meant to be that.
        let facts = if are_finished { facts } else { &Facts::default() };
        let splice = Splice::new(&fragment, &self.host);
        let (parsed, empty) =
            (Parsed::new(&splice.text, fragment.format, settings)?, Parsed::new("", fragment.format, settings)?);
        let base = self.host.excerpt(fragment.format).map_or(&empty.changelog, |excerpt| &excerpt.changelog);
        let change = is_new.then(|| diff::describe(base, &parsed.changelog, facts, &[]));
        let focus = Focus::Entries { span: splice.own_part(&parsed.changelog), words: &self.host.words, are_finished };
        let mut findings = engine::findings_in(focus, &parsed.changelog, settings, facts, change.as_ref())?;
        change.iter().for_each(|change| complete::offer(&parsed.changelog, change, facts, &mut findings));
        let relocate = |finding| {
            let finding = splice.relocate(finding, &fragment)?;
            let fix = finding.fix.as_ref().filter(|_| is_new);
            Some(Finding { corrected: fix.and_then(|fix| complete::corrected_lines(file.text(), fix)), ..finding })
        };
        Ok(parsed.restore(&splice.text, findings).into_iter().filter_map(relocate).collect())
    }
}

/// The findings on a fragment that a change lacks. They lie at the start of `file`, which stands in for it.
pub(super) fn missing_findings(
    missing: &MissingEntry,
    file: &Changelog,
    settings: &Settings,
    facts: &Facts,
) -> Result<Vec<Finding>, Error> {
    findings_on(Focus::File { fragment: None, missing: Some(missing) }, file, settings, facts, true)
}

fn findings_on(
    focus: Focus<'_>,
    file: &Changelog,
    settings: &Settings,
    facts: &Facts,
    is_new: bool,
) -> Result<Vec<Finding>, Error> {
    // This change has no entries of its own, and only tells of the pull request.
    let change = is_new.then(|| diff::describe(file, file, facts, &[]));
    let findings = engine::findings_in(focus, file, settings, facts, change.as_ref())?;
    Ok(findings.into_iter().map(|finding| Finding { release: String::new(), ..finding }).collect())
}
