//! Lints the text of one file as the command line would.

use std::sync::Arc;

use crate::baseline::Record;
use crate::checker::Checker;
use crate::error::Error;
use crate::finding::Finding;

use crate::settings::Settings;

pub(super) struct Linter {
    pub settings: Arc<Settings>,
    pub baseline: Option<Record>,
    pub is_fragment: bool,
}

impl Linter {
    pub fn findings(&self, text: &str) -> Result<Vec<Finding>, Error> {
        let Self { settings, baseline, is_fragment } = self;
        let checker = Checker { settings, is_fragment: *is_fragment, gate: None, baseline: baseline.as_ref() };
        Ok(checker.check(text)?.findings)
    }
}
