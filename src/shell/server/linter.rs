//! How an open file is linted: as a whole, and with the notes on what it adds to HEAD.

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::finding::Severity;
use crate::lint::{self, Base, Input, Outcome};
use crate::shell::project::Target;
use crate::text::Source;

pub(super) struct FileLinter {
    pub target: Target,
    base: Option<Base>,
}

impl FileLinter {
    /// `committed` is the file as HEAD has it. Without that, a fragment is new, and nothing in a changelog is.
    pub fn new(target: Target, committed: Option<Vec<u8>>) -> Self {
        let bytes = committed.or_else(|| (!target.kind.is_changelog()).then(Vec::new));
        let source = bytes.and_then(|bytes| Source::decode(&bytes).ok());
        let base = source.and_then(|source| Base::new([source.text], target.subject()).ok());
        Self { target, base }
    }

    pub fn lint(&self, text: &str) -> Result<Outcome, Error> {
        let input = self.target.input(text);
        let mut outcome = lint::run(input)?;
        if self.base.is_some() {
            let mut notes = lint::run(Input { base: self.base.as_ref(), ..input })?.findings;
            let shown: FxHashSet<_> = outcome.findings.iter().map(|it| (it.rule(), it.range())).collect();
            notes.retain(|it| it.severity == Severity::Note && !shown.contains(&(it.rule(), it.range())));
            outcome.findings.extend(notes);
            outcome.findings.sort_by_key(|finding| finding.span.start());
        }
        Ok(outcome)
    }
}
