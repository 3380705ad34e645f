//! Which new entries depart from the old ones around them, and whether their author would want to hear of it.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::Shape;
use crate::changelog::diff::{Change, ChangeKind};
use crate::changelog::{Entry, Threshold};
use crate::rule::algorithm::report::{Draft, Report};
use crate::rule::node::LintContext;
use crate::rule::poll::{Breach, Poll};
use crate::text::{Located, Sorted, Span};

/// More entries in a row than this with one form are a convention of their own.
const MAX_RUN: usize = 3;

/// Entries in the order of the text.
pub(super) struct Shapes<'c> {
    pub context: &'c LintContext<'c>,
    pub all: Vec<Shape<'c>>,
    /// The indices of those that are not new.
    pub old: Vec<usize>,
}

/// A new entry, the nearest old one that does otherwise, and how many do.
pub(super) struct Departure<'s> {
    index: usize,
    pub own: &'s Shape<'s>,
    pub example: &'s Shape<'s>,
    breach: Breach,
}

impl<'c> Shapes<'c> {
    pub fn within(reach: usize, context: &'c LintContext<'c>, change: &Change) -> Self {
        let (changelog, new) = (context.changelog, &change.new_entries);
        let shape = |(index, entry): (usize, &'c Entry)| {
            new.get(new.partition_point(|it| it.index + reach < index)).filter(|it| it.index <= index + reach)?;
            let is_new = new.holding(entry.span.start()).is_some();
            let is_judged = is_new && !context.is_generated(entry) && !is_remark(context, change, entry);
            Some(Shape { is_new, is_judged, ..Shape::of(changelog, entry) })
        };
        let mut all: Vec<_> = changelog.entries.iter().enumerate().filter_map(shape).collect();
        // Where a good part of a list is pasted, so is the rest. And a backport copies its entry.
        let is_pasted = 3 * all.iter().filter(|it| it.is_new && !it.is_judged).count() >= new.len();
        let old: FxHashSet<_> = all.iter().filter(|it| !it.is_new).map(|it| it.span().of(context.text())).collect();
        all.iter_mut().for_each(|it| it.is_judged &= !is_pasted && !old.contains(it.span().of(context.text())));
        Self { context, old: (0..all.len()).filter(|&index| !all[index].is_new).collect(), all }
    }

    pub fn added(&self) -> impl Iterator<Item = (usize, &Shape<'c>)> {
        self.all.iter().enumerate().filter(|(_, shape)| shape.is_judged)
    }

    /// The new entries whose neighbours give the answer `usual` to `ask`, or without one, any other answer than they do.
    pub fn departures<'s, G: Eq + Hash, V: Eq + Hash>(
        &'s self,
        threshold: Threshold,
        usual: Option<V>,
        ask: impl Fn(&'s Shape<'c>) -> Option<(G, V)>,
    ) -> Vec<Departure<'s>> {
        let poll = Poll::of(self.context, &self.all, threshold, ask);
        let departure = |(index, own)| {
            let breach =
                usual.as_ref().map_or_else(|| poll.departure(index, MAX_RUN), |it| poll.breach_of(index, it))?;
            Some(Departure { index, own, example: &self.all[breach.example?], breach })
        };
        let found = self
            .added()
            .filter_map(departure)
            .filter(|found| !self.follows_nearest(found, |other| poll.answer(other) == poll.answer(found.index)));
        let mut found: Vec<_> = found.collect();
        if self.context.kind.is_write_up() {
            self.keep_unmeant(&poll, &mut found);
        }
        found
    }

    /// Whether the old entries next to it do the same. That is the newest style, even if the change has edited them.
    pub fn follows_nearest(&self, found: &Departure<'_>, is_alike: impl Fn(usize) -> bool) -> bool {
        let (above, below) = self.old.split_at(self.old.partition_point(|&index| index < found.index));
        let nearest = above.iter().rev().take(MAX_RUN).chain(below.iter().take(MAX_RUN));
        nearest.filter(|&&index| is_alike(index)).count() >= MAX_RUN
    }

    /// Whoever writes up a release sets its style. So a departure counts if it is a slip among entries that keep the
    /// habit, or if all who share it break a habit that had no exception.
    fn keep_unmeant<V: Eq + Hash>(&self, poll: &Poll<V>, found: &mut Vec<Departure<'_>>) {
        let (mut written, mut certain) = (FxHashMap::default(), FxHashMap::default());
        let answers =
            (0..self.all.len()).filter(|&index| self.all[index].is_new).filter_map(|index| poll.answer(index));
        answers.clone().for_each(|answer| *written.entry(Some(answer)).or_insert(0) += 1);
        for Departure { index, breach, .. } in found.iter() {
            *certain.entry(poll.answer(*index)).or_insert(0) += usize::from(breach.agreeing == breach.asked);
        }
        let (all, count) = (answers.count(), |index: usize| written.get(&poll.answer(index)).copied().unwrap_or(0));
        found.retain(|Departure { index, breach, .. }| match count(*index) {
            own @ MAX_RUN.. => certain.get(&poll.answer(*index)) == Some(&own),
            _ => all < MAX_RUN || 2 * breach.example.map_or(0, count) >= all,
        });
    }

    /// The same for a form that has many variants. A release that brings one of its own has chosen it.
    pub fn slips<'s, G: Eq + Hash, V: Eq + Hash>(
        &'s self,
        threshold: Threshold,
        ask: impl Fn(&'s Shape<'c>) -> Option<(G, V)>,
    ) -> Vec<Departure<'s>> {
        let found = self.departures(threshold, None, ask);
        if self.context.kind.is_write_up() && found.len() >= MAX_RUN { Vec::new() } else { found }
    }
}

/// Whether a forgotten entry comes with a section of its own, such as "Notes". No habit governs that.
fn is_remark(context: &LintContext<'_>, change: &Change, entry: &Entry) -> bool {
    context.kind == ChangeKind::Backfill && change.brings_section_of(context.changelog, entry.span)
}

impl Departure<'_> {
    pub fn report<'r>(&self, report: &'r mut Report<'_>, span: Span, message: impl Into<String>) -> Draft<'r> {
        let Breach { agreeing, asked, .. } = self.breach;
        let draft = report.add(span, message).within(self.own.span()).learned();
        draft
            .help(format!("{agreeing} of the {asked} entries around it do"))
            .label(Some(self.example.span()), "like this")
    }
}
