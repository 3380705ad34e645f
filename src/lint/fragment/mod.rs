//! Lints a file of lone entries: its name and its form, and the entries as their changelog will have them.

mod host;
mod splice;

pub(crate) use host::Host;

use std::sync::Arc;

use super::complete;
use super::engine::{Engine, NewAndOld};
use super::identity::quoted;
use super::parsed::Parsed;
use crate::changelog::Changelog;
use crate::changelog::diff::{Change, pair_off};
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::fragment::{Fragment, MissingEntry, Placement, System};
use crate::rule::node::Focus;
use crate::settings::Settings;
use crate::syntax::Format;
use splice::Splice;

/// All that is known of a fragment or a description besides its text.
pub(crate) struct EntryFile {
    pub system: Arc<System>,
    /// Absent for a description.
    pub placement: Option<Placement>,
    pub host: Arc<Host>,
}

impl EntryFile {
    /// What `text` holds, however it was saved.
    pub(super) fn read(&self, text: &str, format: Format) -> Result<Fragment, Error> {
        Fragment::read(text, &self.system, self.placement.as_ref(), format)
    }

    /// The findings that none of its `parents` had, and the others, with spans in the normalized text of `head`.
    pub(super) fn findings(&self, engine: Engine<'_>, head: &Parsed, parents: &[Parsed]) -> Result<NewAndOld, Error> {
        let is_added = !parents.is_empty() && parents.iter().all(|parent| parent.changelog.text().is_empty());
        let is_new = is_added || self.placement.is_none();
        let all = self.entry_findings(engine, head, is_new)?;
        let (mut new, mut old): (Vec<_>, _) = (all.iter().collect(), Vec::new());
        for parent in parents.iter().filter(|_| !is_added && !all.is_empty()) {
            let before = self.entry_findings(engine, parent, false).unwrap_or_default();
            let key = |it: &Finding, file: &Parsed| Some((it.rule.clone(), quoted(it, file.changelog.text())));
            let pairs = pair_off(&mut before.iter().collect(), &mut new, |it| key(it, parent), |it| key(it, head));
            old.extend(pairs.into_iter().map(|(_, finding)| finding.clone()));
        }
        let mut new: Vec<_> = new.into_iter().cloned().collect();
        // Those on its name and its form are never old, since renaming a file keeps its text.
        let fragment = head.fragment.as_ref();
        let lacks_note = |it: &&Fragment| engine.facts.requires_entry && self.placement.is_none() && !it.is_taken();
        let missing = fragment.filter(lacks_note).map(|it| MissingEntry::note(it, head.changelog.text()));
        new.extend(file_findings(
            engine,
            &head.changelog,
            Focus::File { fragment, missing: missing.as_ref() },
            is_new,
        )?);
        new.sort_by_key(|finding| finding.span.start());
        Ok(NewAndOld { new, old })
    }

    /// The rules on changes run only if the file `is_new`.
    fn entry_findings(&self, engine: Engine<'_>, file: &Parsed, is_new: bool) -> Result<Vec<Finding>, Error> {
        let Some(fragment) = file.fragment.as_ref().filter(|it| !it.entries.is_empty()) else { return Ok(Vec::new()) };
        let are_finished = self.system.is_finished;
        // Where the tool links the pull request, a number in the text is not meant to be that.
        let of_code = Facts { misnames: Arc::clone(&engine.facts.misnames), ..Facts::default() };
        let engine = Engine { facts: if are_finished { engine.facts } else { &of_code }, ..engine };
        let splice = Splice::new(fragment, &self.host);
        let parsed = Parsed::new(&splice.text, fragment.format, engine.settings)?;
        let base = self.host.excerpt(fragment.format).map(|excerpt| Arc::clone(&excerpt.changelog)).unwrap_or_default();
        let change = is_new.then(|| Change::of_entries(&base, &parsed.changelog));
        let (mut context, scope) =
            (engine.context(&parsed.changelog, change.as_ref()), [splice.own_part(&parsed.changelog)]);
        (context.focus, context.scope) = (Focus::Entries { words: &self.host.words, are_finished }, Some(&scope[..]));
        let mut findings = engine.findings(context)?;
        change.iter().for_each(|change| complete::offer(&parsed.changelog, change, engine.facts, &mut findings));
        let adds_capital = self.system.adds_capital && engine.settings.pins.shape.capital.value().is_none();
        let relocate = |finding: Finding| {
            let is_left_to_tool = adds_capital && finding.fix.as_ref().is_some_and(|fix| splice.only_adds_capital(fix));
            splice.relocate(finding, fragment).filter(|_| !is_left_to_tool)
        };
        Ok(parsed.restore(&splice.text, findings).into_iter().filter_map(relocate).collect())
    }
}

/// The finding on a fragment that a change lacks, unless its rule is off. It has no place in any text.
pub(crate) fn missing_fragment(missing: &MissingEntry, settings: &Settings) -> Result<Vec<Finding>, Error> {
    let focus = Focus::File { fragment: None, missing: Some(missing) };
    let findings = file_findings(Engine { settings, facts: &Facts::default() }, &Changelog::default(), focus, true)?;
    let corrected = missing.draft.as_ref().map(|text| text.trim_end().to_owned());
    Ok(findings.into_iter().map(|finding| Finding { corrected: corrected.clone(), ..finding }).collect())
}

fn file_findings(engine: Engine<'_>, file: &Changelog, focus: Focus<'_>, is_new: bool) -> Result<Vec<Finding>, Error> {
    // This change has no entries of its own, and only tells of the pull request.
    let change = is_new.then(Change::default);
    let mut context = engine.context(file, change.as_ref());
    context.focus = focus;
    Ok(engine.findings(context)?.into_iter().map(|finding| Finding { release: String::new(), ..finding }).collect())
}
