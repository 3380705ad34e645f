//! The one lint call. The library, the commands, the server and the rules' examples all make it, and so agree.

use std::sync::Arc;

use super::baseline::Record;
use super::engine::{Engine, NewAndOld};
use super::fragment::EntryFile;
use super::loaded::{Base, Loaded, Subject};
use super::old_findings::{self, Scope};
use super::parsed::Parsed;
use super::{complete, conflict, new_comments, planned};
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::{Completion, Finding};
use crate::settings::Settings;
use crate::text::Span;

/// All that the findings depend on, besides the versions of the text.
#[derive(Clone, Copy)]
pub(crate) struct Input<'i> {
    pub settings: &'i Settings,
    pub entry_file: Option<&'i EntryFile>,
    pub facts: &'i Facts,
    pub baseline: Option<&'i Record>,
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// In the order of the text, with spans that count its bytes.
    pub findings: Vec<Finding>,
    /// How many of the baseline's findings are no longer there.
    pub gone: usize,
    /// The suppression comments that the change adds, or lets reach other text.
    pub new_comments: Vec<Span>,
}

/// Checks a changelog, which is Markdown unless the settings have `format = "rst"`.
///
/// The findings are in the order of the text, and their ranges count its bytes.
///
/// # Errors
///
/// If the text passes a limit on size or nesting.
pub fn lint(text: &str, settings: &Settings) -> Result<Vec<Finding>, Error> {
    let loaded = Loaded::new(Arc::new(Parsed::new(text, settings.format(None).unwrap_or_default(), settings)?), None);
    Ok(run(text, &loaded, Input { settings, entry_file: None, facts: &Facts::default(), baseline: None })?.findings)
}

impl Subject {
    pub fn input<'i>(&'i self, facts: &'i Facts, baseline: Option<&'i Record>) -> Input<'i> {
        Input { settings: &self.settings, entry_file: self.entry_file.as_deref(), facts, baseline }
    }

    /// For a `text` that has not been loaded.
    pub fn lint(
        &self,
        text: &str,
        base: Option<&Arc<Base>>,
        facts: &Facts,
        baseline: Option<&Record>,
    ) -> Result<Outcome, Error> {
        run(text, &Loaded::new(Arc::new(self.parse(text)?), base.cloned()), self.input(facts, baseline))
    }
}

/// `text` is what the head was loaded from. With a base, only the findings that the change brought are reported,
/// and with a plan only those of its release. With both, both are.
pub(crate) fn run(text: &str, loaded: &Loaded, input: Input<'_>) -> Result<Outcome, Error> {
    let (head, Input { settings, facts, baseline, .. }) = (&loaded.head, input);
    let (engine, file) = (Engine { settings, facts }, &*head.changelog);
    let is_description = head.fragment.as_ref().is_some_and(|fragment| fragment.placement.is_none());
    let of_release = facts.history.plan.as_ref().map(|plan| planned::split(engine, file, plan)).transpose()?;
    let NewAndOld { mut new, old } = match (input.entry_file, loaded.change(), of_release) {
        (Some(entry_file), ..) => entry_file.findings(engine, head, loaded.parents())?,
        (None, Some(change), of_release) => {
            // Old findings anywhere may use up a baseline's, and the parents of a merge differ in more than the change.
            let scope = (baseline.is_none() && loaded.parents().len() == 1).then(|| Scope::of(change, file, settings));
            let mut split = old_findings::split(engine, loaded, scope.flatten().as_ref())?;
            complete::offer(file, change, facts, &mut split.new);
            of_release.into_iter().for_each(|release| split.add_new(release.new));
            split
        }
        (None, None, Some(of_release)) => of_release,
        (None, None, None) => NewAndOld { new: engine.findings(engine.context(file, None))?, old: Vec::new() },
    };
    let gone = baseline.map_or(0, |baseline| baseline.retain_new(file, engine, &old, &mut new));
    if new.iter().any(|finding| finding.completion == Some(Completion::Origin)) {
        complete::offer_origins(&engine.context(file, loaded.change()), &mut new);
    }
    conflict::offer(file, settings, &mut new);
    let comments =
        if is_description || loaded.base.is_some() { new_comments::find(loaded, settings) } else { Vec::new() };
    let new_comments = comments.into_iter().map(|span| head.offsets.to_original(span)).collect();
    Ok(Outcome { findings: head.restore(text, new), gone, new_comments })
}
