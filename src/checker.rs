//! Finds what is to be reported in any version of one file. The command line and the editor share it, and so agree.

use crate::baseline::Record;
use crate::error::Error;
use crate::finding::Finding;
use crate::gate::{Fragment, Gate, Judged};
use crate::lint::Parsed;
use crate::settings::Settings;

pub(crate) struct Checker<'c> {
    pub settings: &'c Settings,
    pub is_fragment: bool,
    pub gate: Option<Gate<'c>>,
    pub baseline: Option<&'c Record>,
}

pub(crate) struct Checked {
    pub findings: Vec<Finding>,
    /// How many of the baseline's findings are no longer there.
    pub gone: usize,
}

impl Checker<'_> {
    pub fn check(&self, text: &str) -> Result<Checked, Error> {
        if !self.is_fragment {
            return self.check_changelog(text);
        }
        let fragment = Fragment::new(text);
        let Checked { findings, gone } = self.check_changelog(&fragment.as_changelog())?;
        Ok(Checked { findings: fragment.own_findings(findings), gone })
    }

    fn check_changelog(&self, text: &str) -> Result<Checked, Error> {
        let parsed = Parsed::new(text, self.settings)?;
        let Judged { mut new, old } = match &self.gate {
            Some(gate) => gate.judge(&parsed),
            None => Judged { new: parsed.findings(self.settings, None), old: Vec::new() },
        };
        let gone = self.baseline.map_or(0, |baseline| baseline.sift(&parsed, self.settings, &old, &mut new));
        Ok(Checked { findings: parsed.restore(new), gone })
    }
}
