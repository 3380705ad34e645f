//! New entries that say nothing, or stand in the wrong place.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::numbers::Citations;
use super::report::Report;
use crate::changelog::diff::Change;
use crate::changelog::{Threshold, sample_entry};
use crate::finding::Completion;
use crate::rule::node::LintContext;
use crate::text::{LONGEST_EXAMPLE, Sorted, abridged, quote};

pub(super) fn filler(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, Some(change)) = (context.changelog, context.change) else { return };
    let base = &change.base;
    // A template leaves such entries, as it does empty bullets under a heading that had none.
    let old_texts = LazyCell::new(|| FxHashSet::from_iter(base.entries.iter().map(|it| it.span.of(base.text()))));
    let had_unreleased =
        base.releases.iter().any(|it| it.unreleased.is_some() && !base.entries.starting_in(it.body).is_empty());
    let example = LazyCell::new(|| sample(context, change).map(|it| format!(", as in `{it}`")).unwrap_or_default());
    for new in change.new_entries.iter().filter(|new| !new.is_written) {
        let (entry, span) = (&changelog.entries[new.index], new.span);
        let is_bare = entry.first_word(changelog).is_none() && entry.attributions(changelog).references.is_empty();
        let is_unreleased = changelog.release_of(span.start()).is_some_and(|it| it.unreleased.is_some());
        let is_template = (is_bare && is_unreleased && !had_unreleased) || old_texts.contains(span.of(context.text()));
        if entry.says_nothing(changelog) && !is_template && context.additions.releases == 0 {
            let help = format!("describe the change for its users{}", *example);
            report.add_on(span, "this entry does not say what changed").help(help);
        }
        if let Some(credit) = entry.stand_in(changelog) {
            let own = context.facts.author.as_ref().map(|author| format!("write `@{author}`"));
            report
                .add(credit.label, format!("`{}` is a placeholder", context.quote(credit.label)))
                .within(span)
                .help(own.unwrap_or_else(|| "put your own handle here".to_owned()))
                .completed_by(Completion::Handle);
        }
    }
}

pub(super) fn in_released_version(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, Some(change)) = (context.changelog, context.change) else { return };
    let citations = LazyCell::new(|| Citations::of(context));
    for new in change.new_entries.iter().filter(|new| new.is_in_published_release) {
        let Some(release) = changelog.release_of(new.span.start()) else { continue };
        let number = citations.as_ref().and_then(|citations| citations.number_of(new));
        if !number.as_ref().is_some_and(|number| number.was_merged_before(release)) {
            let name = quote(&release.name(context.text()));
            report
                .add_on(new.span, format!("this entry is new, but {name} is already released"))
                .note_if(number.is_some_and(|number| number.is_forgotten()))
                .help(
                    "move it to the unreleased changes; if it was only forgotten, end it with \
                     `<!-- changelint-ignore entry-in-released-version -->`",
                );
        }
    }
}

pub(super) fn takes_link(context: &LintContext<'_>, report: &mut Report<'_>) {
    for new in context.change.iter().flat_map(|it| &it.new_entries).filter(|new| new.took_citation_of.is_some()) {
        report
            .add_on(new.span, "this entry has taken the link of the entry above it")
            .help("move it below that link, and give it a link of its own");
    }
}

/// An invented entry, written as the nearest old ones are.
pub(super) fn sample(context: &LintContext<'_>, change: &Change) -> Option<String> {
    let (changelog, facts) = (context.changelog, context.facts);
    let values = [facts.pr.as_deref().unwrap_or("NUMBER"), facts.author.as_deref().unwrap_or("AUTHOR")];
    let entries = change.neighbours(changelog, Threshold::default());
    let sample = sample_entry(changelog, entries, change.template(changelog).as_ref(), values)?;
    Some(abridged(&sample, LONGEST_EXAMPLE))
}
