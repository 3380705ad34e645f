//! How an open file is linted: as a whole, and with the notes on what it adds to HEAD.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Severity;
use crate::lint::baseline::Record;
use crate::lint::{self, Base, Loaded, Outcome, Subject};
use crate::text::Source;

pub(super) struct FileLinter {
    pub subject: Subject,
    baseline: Option<Record>,
    base: Option<Arc<Base>>,
}

impl FileLinter {
    /// `committed` is the file as HEAD has it. Without that, a fragment is new, and nothing in a changelog is.
    pub fn new(subject: Subject, baseline: Option<Record>, committed: Option<Vec<u8>>) -> Self {
        let bytes = committed.or_else(|| (!subject.is_changelog()).then(Vec::new));
        let source = bytes.and_then(|bytes| Source::decode(&bytes).ok());
        let base = source.and_then(|source| subject.base([source.text]).ok()).map(Arc::new);
        Self { subject, baseline, base }
    }

    pub fn lint(&self, text: &str) -> Result<Outcome, Error> {
        let (head, facts) = (Arc::new(self.subject.parse(text)?), Facts::default());
        let run = |base| {
            lint::run(text, &Loaded::new(Arc::clone(&head), base), self.subject.input(&facts, self.baseline.as_ref()))
        };
        let mut outcome = run(None)?;
        if self.base.is_some() {
            let mut notes = run(self.base.clone())?.findings;
            let shown: FxHashSet<_> = outcome.findings.iter().map(|it| (it.rule(), it.range())).collect();
            notes.retain(|it| it.severity == Severity::Note && !shown.contains(&(it.rule(), it.range())));
            outcome.findings.extend(notes);
            outcome.findings.sort_by_key(|finding| finding.span.start());
        }
        Ok(outcome)
    }
}
