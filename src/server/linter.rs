//! Lints the text of one file as the command line would.

use std::sync::Arc;

use crate::baseline::Record;
use crate::error::Error;
use crate::finding::Finding;
use crate::gate::Fragment;
use crate::lint::Parsed;
use crate::settings::Settings;

pub(super) struct Linter {
    pub settings: Arc<Settings>,
    pub baseline: Option<Record>,
    pub is_fragment: bool,
}

impl Linter {
    pub fn findings(&self, text: &str) -> Result<Vec<Finding>, Error> {
        let in_changelog = |text: &str| {
            let parsed = Parsed::new(text, &self.settings)?;
            let mut findings = parsed.findings(&self.settings, None);
            if let Some(baseline) = &self.baseline {
                baseline.sift(&parsed, &self.settings, &[], &mut findings);
            }
            Ok(parsed.restore(findings))
        };
        if self.is_fragment { Fragment::new(text).findings(in_changelog) } else { in_changelog(text) }
    }
}
