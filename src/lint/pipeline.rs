//! The one lint call. The library, the commands, the server and the rules' examples all make it, and so agree.

use super::base::{Base, NewAndOld};
use super::baseline::Record;
use super::cite;
use super::new_comments;
use super::subject::Subject;
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::settings::Settings;
use crate::text::Span;

/// All that the findings depend on.
#[derive(Clone, Copy)]
pub(crate) struct Input<'i> {
    pub text: &'i str,
    pub subject: Subject<'i>,
    /// The text before a change. With one, only the findings that the change brought are reported.
    pub base: Option<&'i Base>,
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

impl<'i> Input<'i> {
    /// With neither a base nor a baseline.
    pub fn new(text: &'i str, subject: Subject<'i>) -> Self {
        Self { text, subject, base: None, baseline: None }
    }
}

/// Checks a changelog, which is Markdown unless the settings have `format = "rst"`.
///
/// The findings are in the order of the text, and their ranges count its bytes.
///
/// # Errors
///
/// If the text passes a limit on size or nesting.
pub fn lint(text: &str, settings: &Settings) -> Result<Vec<Finding>, Error> {
    run(Input::new(text, Subject::changelog(settings, &Facts::default()))).map(|outcome| outcome.findings)
}

pub(crate) fn run(Input { text, subject, base, baseline }: Input<'_>) -> Result<Outcome, Error> {
    let (parsed, Subject { kind, settings, facts, .. }) = (subject.parse(text)?, subject);
    let file = &parsed.changelog;
    let is_new = kind.is_description() || base.is_some_and(Base::is_empty);
    let NewAndOld { mut new, old } = match base {
        Some(base) if kind.is_changelog() => base.split_new(file, subject)?,
        Some(base) => base.split_unknown(file, subject, subject.text_findings(file, is_new)?),
        None => NewAndOld { new: subject.text_findings(file, is_new)?, old: Vec::new() },
    };
    new.extend(subject.file_findings(file, is_new)?);
    new.sort_by_key(|finding| finding.span.start());
    let gone = baseline.map_or(0, |baseline| baseline.retain_new(file, settings, facts, &old, &mut new));
    cite::offer(file, facts, &mut new);
    let bases = base.into_iter().flat_map(Base::changelogs);
    let comments = if is_new || base.is_some() { new_comments::find(file, bases, subject) } else { Vec::new() };
    let new_comments = comments.into_iter().map(|span| parsed.offsets.to_original(span)).collect();
    Ok(Outcome { findings: parsed.restore(text, new), gone, new_comments })
}
