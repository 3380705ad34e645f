//! Judges a changelog against its base: which findings are new, and what the change did. Does no I/O.

mod change;
mod fill;
mod fragment;
mod pieces;
mod rewording;
mod style;

pub(crate) use change::additions;
pub(crate) use fragment::Fragment;

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::finding::Finding;
use crate::lint::{Identity, Ledger, Parsed};
use crate::node::Request;
use crate::settings::Settings;

/// A base, linted once, against which any number of texts can be judged.
pub(crate) struct Gate<'g> {
    base: Parsed<'g>,
    old_findings: Vec<Identity>,
    settings: &'g Settings,
    request: &'g Request,
}

/// The findings of a text, in order, with spans in the cleaned text.
pub(crate) struct Judged {
    pub new: Vec<Finding>,
    pub old: Vec<Finding>,
}

impl<'g> Gate<'g> {
    /// The base of a new file is empty.
    pub fn new(base: &'g str, settings: &'g Settings, request: &'g Request) -> Result<Self, Error> {
        let is_new_file = base.is_empty();
        let base = Parsed::new(base, settings)?;
        let findings = if is_new_file { Vec::new() } else { base.findings(settings, None) };
        let old_findings = findings.iter().map(|finding| Identity::of(finding, base.changelog.text())).collect();
        Ok(Self { base, old_findings, settings, request })
    }

    pub fn judge(&self, head: &Parsed<'_>) -> Judged {
        let (base, changelog) = (&self.base.changelog, &head.changelog);
        let change = change::describe(base, changelog, self.request);
        let findings = head.findings(self.settings, Some(&change));
        let old_releases: FxHashSet<_> = base.releases.iter().map(|release| release.name(base.text())).collect();
        let mut ledger = Ledger::new(self.old_findings.iter().map(|identity| (identity.clone(), 1)), changelog);
        // Text that was there claims first, so that of two copies of a fault the one just written is reported.
        let (touched, mut untouched): (Vec<_>, Vec<_>) =
            (0..findings.len()).partition(|&index| change.touches(findings[index].node));
        untouched.retain(|&index| !ledger.claim(&findings[index]));
        untouched.retain(|&index| !ledger.claim_moved(&findings[index]) && !findings[index].learned);
        let written = touched.into_iter().filter(|&index| {
            let finding = &findings[index];
            !(ledger.claim(finding) || (!old_releases.contains(&finding.release) && ledger.claim_renamed(finding)))
        });
        let new: FxHashSet<_> = written.chain(untouched).collect();
        let mut judged = Judged { new: Vec::new(), old: Vec::new() };
        for (index, finding) in findings.into_iter().enumerate() {
            if new.contains(&index) { &mut judged.new } else { &mut judged.old }.push(finding);
        }
        fill::offer(changelog, &change, &mut judged.new);
        judged
    }
}
