//! A new entry that is out of place in a list which is sorted by scope, or grouped by tag.

use rustc_hash::FxHashSet;

use super::report::Report;
use crate::changelog::{Entry, Threshold};
use crate::rule::node::LintContext;
use crate::text::{Span, quote};

/// How many old entries are asked, and how many of their pairs must be in order: nine in ten of twenty.
const HABIT: Threshold = Threshold::new(300, 90, 18);
const FEWEST_PAIRS: usize = 20;

/// An entry with a scope or a tag.
struct Labelled {
    span: Span,
    run: usize,
    /// In lower case.
    label: String,
}

pub(super) fn check(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(change) = context.change.filter(|_| !context.kind.is_write_up()) else { return };
    let labelled = |entry: &Entry| {
        let label = entry.parts(context.changelog).prefix?.name.of(context.text());
        Some(Labelled { span: entry.span, run: entry.run, label: label.trim_matches('`').to_lowercase() })
    };
    let new: Vec<_> =
        change.new_entries.iter().filter_map(|it| labelled(&context.changelog.entries[it.index])).collect();
    if new.is_empty() {
        return;
    }
    let old: Vec<_> = change.neighbours(context.changelog, HABIT).filter_map(labelled).collect();
    let lists: Vec<_> = old.chunk_by(|one, next| one.run == next.run).collect();
    let is_habit = |pairs: Vec<bool>| {
        pairs.len() >= FEWEST_PAIRS && HABIT.is_met(pairs.iter().filter(|&&is_kept| is_kept).count(), pairs.len())
    };
    let is_sorted = is_habit(lists.iter().flat_map(|list| ascents(list)).collect());
    let is_grouped = is_habit(lists.iter().flat_map(|list| reunions(list)).collect());
    for own in &new {
        let Some(list) = lists.iter().find(|list| list[0].run == own.run) else { continue };
        let (above, below) = list.split_at(list.partition_point(|other| other.span < own.span));
        let (above, below, name) = (above.last(), below.first(), quote(&own.label));
        let (message, place) = if is_sorted && ascents(list).all(|it| it) {
            let fits = above.is_none_or(|it| it.label <= own.label) && below.is_none_or(|it| own.label <= it.label);
            let place = list.iter().rfind(|other| other.label <= own.label).or(list.first()).filter(|_| !fits);
            (format!("this list is sorted by scope, and `{name}` is out of order"), place)
        } else if is_grouped && reunions(list).all(|it| it) {
            let fits = above.iter().chain(&below).any(|other| other.label == own.label);
            let place = list.iter().rfind(|other| other.label == own.label).filter(|_| !fits);
            (format!("this list is grouped by tag, and its other `{name}` entries stand elsewhere"), place)
        } else {
            continue;
        };
        if let Some(place) = place {
            let side = if place.label > own.label { "above" } else { "below" };
            let draft = report.add_on(own.span, message).learned();
            draft.label(Some(place.span.first_line(context.text())), format!("move it {side} this one"));
        }
    }
}

/// For each change of label, whether it goes up.
fn ascents(list: &[Labelled]) -> impl Iterator<Item = bool> {
    list.windows(2).filter(|pair| pair[0].label != pair[1].label).map(|pair| pair[0].label < pair[1].label)
}

/// For each entry whose label the list has had, whether it follows its like. Until a second label, none has a choice.
fn reunions(list: &[Labelled]) -> impl Iterator<Item = bool> {
    let mut seen = FxHashSet::default();
    list.windows(2).filter_map(move |pair| {
        seen.insert(&pair[0].label);
        (seen.len() > 1 && seen.contains(&pair[1].label)).then(|| pair[0].label == pair[1].label)
    })
}
