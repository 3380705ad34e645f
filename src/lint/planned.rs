//! Tells the findings of the release that `--release` checks from those of the rest of its changelog.

use rustc_hash::FxHashSet;

use super::engine::{Engine, NewAndOld};
use crate::changelog::Changelog;
use crate::error::Error;
use crate::facts::Plan;
use crate::finding::Finding;
use crate::rule::node::Need;
use crate::text::Sorted;

/// The release's findings are the new ones.
pub(super) fn split(engine: Engine<'_>, changelog: &Changelog, plan: &Plan) -> Result<NewAndOld, Error> {
    let context = engine.context(changelog, None);
    let extent = context.history().planned.as_ref().map(|it| it.extent(changelog, plan)).unwrap_or_default();
    let on_releases =
        engine.settings.rules.iter().filter(|it| it.needs.iter().any(|it| [Need::Release, Need::Merged].contains(it)));
    let on_releases: Vec<_> = on_releases.map(|rule| rule.name.as_str()).collect();
    let is_own = |finding: &Finding| {
        // Of two duplicates, the older may be the one that is underlined. The example of a habit is not at fault.
        let twin = finding.evidence.as_ref().filter(|_| !finding.learned).map(|label| label.span);
        engine.facts.history.is_requested
            || (changelog.own_releases().is_empty() && changelog.named_version().is_some())
            || on_releases.contains(&finding.rule())
            || [finding.span].into_iter().chain(twin).any(|span| extent.holding(span.start()).is_some())
    };
    let (new, old) = engine.findings(context)?.into_iter().partition(is_own);
    Ok(NewAndOld { new, old })
}

impl NewAndOld {
    /// Makes `findings` new. They are of the same text.
    pub(super) fn add_new(&mut self, findings: Vec<Finding>) {
        let places: FxHashSet<_> = findings.iter().map(|it| (it.rule(), it.span)).collect();
        self.new.retain(|it| !places.contains(&(it.rule(), it.span)));
        self.old.retain(|it| !places.contains(&(it.rule(), it.span)));
        self.new.extend(findings);
        self.new.sort_by_key(|finding| finding.span.start());
    }
}
