//! A new entry that is written otherwise than the old ones around it.

mod departures;
mod pins;
mod shape;
mod terms;

pub(super) use pins::check_pins;

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::report::Report;
use crate::changelog::{Layout, Part, Reference, Tense, Threshold};
use crate::finding::Safety;
use crate::rule::node::LintContext;
use crate::text::{Located, Sorted, Span, difference, edit_between, quote};
use departures::Shapes;
use shape::Shape;
use terms::Terms;

/// Entries further than this from every new one are not asked, but for the names of their scopes.
const REACH: usize = 60;
/// How many of the commonest scopes a new one is compared with.
const MOST_SCOPES: usize = 200;

/// The findings in one entry are merged, and the first gives the underline.
pub(super) fn check(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(change) = context.change.filter(|change| !change.new_entries.is_empty()) else { return };
    let percent = report.parameter("min-percent");
    let [usual, lenient] = [percent, report.parameter("min-percent-lenient")].map(|it| Threshold::new(30, it, 5));
    let (near, terms) = (Shapes::within(REACH, context, change), Terms::learn(context.changelog, change));
    let (pins, is_finished) = (&context.pins.shape, !context.focus.is_unfinished());
    if pins.bullet.is_learned() {
        near.check_bullet(usual, report);
    }
    if near.added().any(|(_, shape)| shape.parts.prefix.is_some()) {
        Shapes::within(context.changelog.entries.len(), context, change).check_scope_names(report);
    }
    near.check_prefix(usual, report);
    if pins.capital.is_learned() {
        near.check_initial(usual, &terms, report);
    }
    if pins.tense.is_learned() {
        near.check_tense(lenient, report);
    }
    if pins.full_stop.is_learned() {
        near.check_stop(usual, lenient, report);
    }
    // A fragment's tool will add the link and the credit.
    if is_finished && pins.layout.is_learned() {
        near.check_layout(usual, report);
    }
    if is_finished && pins.full_stop.is_learned() {
        near.check_closing_stop(usual, lenient, report);
    }
    terms.check(near.added().map(|(_, shape)| shape.entry), percent, report);
}

impl Shapes<'_> {
    fn check_bullet(&self, threshold: Threshold, report: &mut Report<'_>) {
        let text = self.context.text();
        for found in self.slips(threshold, |it| Some(((), it.bullet()?.of(text)))) {
            let Some((own, usual)) = found.own.bullet().zip(found.example.bullet()) else { continue };
            let draft = found.report(report, own, format!("entries here start with `{}`", usual.of(text)));
            draft.label(Some(usual), "like this").fix(own, usual.of(text), Safety::Safe);
        }
    }

    fn check_scope_names(&self, report: &mut Report<'_>) {
        let (context, text) = (self.context, self.context.text());
        let name = |shape: &Shape<'_>| Some(shape.parts.prefix?.name);
        let ask = |shape: &Shape<'_>| {
            name(shape)
                .zip(shape.parts.prefix)
                .map(|(name, it)| ((name.of(text).to_lowercase(), it.form(text)), name.of(text)))
        };
        let recased = if self.context.kind.is_write_up() {
            Vec::new()
        } else {
            self.departures(Threshold::new(10, 80, 2), None, ask)
        };
        for found in recased {
            let Some((own, usual)) = name(found.own).zip(name(found.example)) else { continue };
            let message = format!("`{}` is written `{}` here", context.quote(own), context.quote(usual));
            found.report(report, own, message).label(Some(usual), "like this").guess(Some(usual.of(text)));
        }
        let mut uses: FxHashMap<_, Vec<_>> = FxHashMap::default();
        self.all
            .iter()
            .filter_map(name)
            .for_each(|it| uses.entry(it.of(text).to_ascii_lowercase()).or_default().push(it));
        let mut frequent: Vec<_> = uses.iter().filter(|(_, places)| places.len() >= 3).collect();
        frequent.sort_by_key(|(_, places)| (usize::MAX - places.len(), places[0]));
        for (entry, own) in self.added().filter_map(|(_, shape)| Some((shape.entry, name(shape)?))) {
            let key = own.of(text).to_ascii_lowercase();
            // The rules on spelling report a misspelt word.
            if key.len() >= 4
                && uses.get(&key).is_some_and(|places| places.len() == 1)
                && let Some((_, places)) =
                    frequent.iter().take(MOST_SCOPES).find(|it| edit_between(&key, it.0).is_some())
                && !context.misspellings().any_overlaps(own)
            {
                let usual = places[places.partition_point(|place| *place < own).min(places.len() - 1)];
                let (typed, meant) = (context.quote(own), context.quote(usual));
                let draft = report.add(own, format!("`{typed}` looks like a misspelling of `{meant}`")).learned();
                let draft = draft.within(entry.span).help(format!("the file has `{meant}` {} times", places.len()));
                draft.label(Some(usual), "like this").guess(Some(usual.of(text)));
            }
        }
    }

    fn check_prefix(&self, threshold: Threshold, report: &mut Report<'_>) {
        let text = self.context.text();
        // A fragment's tool may add one from its type or its component, and whoever writes up a release knows what has none.
        let may_have_one = |shape: &Shape<'_>| {
            self.context.pins.shape.scope.is_learned()
                && !shape.is_grouped
                && !self.context.focus.is_unfinished()
                && !self.context.kind.is_write_up()
        };
        for found in
            self.departures(threshold, Some(true), |it| may_have_one(it).then_some(((), it.parts.prefix.is_some())))
        {
            found.report(report, found.own.span().first_line(text), "entries here start with a scope or a tag");
        }
        // A warning of a breaking change is meant to stand out from the scopes.
        let scope =
            |it: &Shape<'_>| it.parts.prefix.filter(|it| !it.name.of(text).to_lowercase().starts_with("breaking"));
        for found in self.slips(threshold, |it| Some(((), scope(it)?.form(text)))) {
            let Some((own, usual)) = scope(found.own).zip(scope(found.example)) else { continue };
            let name = own.name.of(text);
            // Where scopes have marks before them, plain words before a colon may start a sentence: "Support file: URLs".
            if !(name.contains(' ') && own.written_with(text, "") == ": ") {
                let rewritten = usual.written_with(text, name);
                let (old, new) = difference(own.span.of(text), &rewritten);
                let draft = found.report(report, own.span, "entries here write their scope or tag in another form");
                draft.fix(Span::locate(text, old), new, Safety::Unsafe);
            }
        }
    }

    fn check_initial(&self, threshold: Threshold, terms: &Terms<'_>, report: &mut Report<'_>) {
        let text = self.context.text();
        let ask = |shape: &Shape<'_>| {
            Some((
                shape.parts.prefix.map(|it| it.form(text)),
                shape.initial()?.of(text).starts_with(char::is_uppercase),
            ))
        };
        for (usual, case) in [(true, "with a capital"), (false, "in lower case")] {
            for found in self.departures(threshold, Some(usual), ask) {
                let recased = found.own.recased_initial(|word| terms.is_ever_code(word));
                let Some((initial, recased)) = found.own.initial().zip(recased) else { continue };
                let place = if found.own.parts.prefix.is_some() { " after their scope or tag" } else { "" };
                found.report(report, initial, format!("entries here start {case}{place}")).guess(Some(recased));
            }
        }
    }

    fn check_tense(&self, threshold: Threshold, report: &mut Report<'_>) {
        let old_verbs = self.old.iter().filter_map(|&index| self.all[index].verb());
        let openers =
            LazyCell::new(|| FxHashSet::from_iter(old_verbs.map(|it| it.span.of(self.context.text()).to_lowercase())));
        for tense in Tense::ALL {
            for found in self.departures(threshold, Some(tense), |it| Some(((), it.verb()?.tense))) {
                let Some(verb) = found.own.verb() else { continue };
                let usual = verb.in_tense(tense);
                // Not every verb reads well in every tense. A maintainer is held only to the forms that the file has.
                if self.context.kind.is_write_up() && !openers.contains(usual.to_lowercase().as_str()) {
                    continue;
                }
                let message = format!("entries here say `{usual}`, not `{}`", self.context.quote(verb.span));
                found.report(report, verb.span, message).guess(Some(usual));
            }
        }
    }

    fn check_stop(&self, threshold: Threshold, lenient: Threshold, report: &mut Report<'_>) {
        let (changelog, text) = (self.context.changelog, self.context.text());
        let ask = |shape: &Shape<'_>| {
            Some((shape.present(), shape.parts.sentence_stop(changelog).filter(|_| !shape.is_grouped)?.of(text)))
        };
        // A name in plain text is read as words, although the sentence has ended before it.
        let is_signed = |it: &Shape<'_>| it.parts.get(Part::Author).is_none() && it.entry.signature(text).is_some();
        for found in self.departures(threshold, Some("."), |it| ask(it).filter(|_| !is_signed(it))) {
            if !found.own.ends_in_aside() {
                let stop = found.own.parts.stop;
                let draft = found.report(report, stop, "entries here end their sentence with a full stop");
                draft.fix(stop, ".", found.own.safety_of_stop());
            }
        }
        // The few old entries without a link may lack the full stop that all the others have.
        let has_stop = |index: usize| {
            let Shape { entry, parts, .. } = &self.all[index];
            let link =
                changelog.references.starting_in(parts.span).first().map_or(entry.span.end(), |it| it.span.start());
            Span::new(entry.span.start(), link).of(text).trim_end().ends_with('.')
        };
        for found in self.departures(lenient, Some(""), ask) {
            if !self.follows_nearest(&found, has_stop) && !found.own.has_several_sentences() {
                found
                    .report(report, found.own.parts.stop, "entries here have no full stop after their words")
                    .guess(Some(""));
            }
        }
    }

    fn check_layout(&self, threshold: Threshold, report: &mut Report<'_>) {
        let (changelog, text) = (self.context.changelog, self.context.text());
        let is_linked =
            |it: &Shape<'_>| changelog.references.starting_in(it.parts.span).iter().any(Reference::is_linked);
        let layout =
            |it: &Shape<'_>| Layout::of(text, it.parts).filter(|_| it.entry.link_kind(changelog) != Some("commit"));
        for found in self.slips(threshold, |it| Some(((it.present(), is_linked(it)), layout(it)?))) {
            let Some(usual) = layout(found.example) else { continue };
            let (old, new) = found.own.laid_out(&usual, found.example.parts.leads_with_prefix());
            // If the doubtful word is its own, it is laid out like the others.
            if new.is_none() && usual.joins_link_by_space() {
                continue;
            }
            found.report(report, old, format!("entries here are laid out as `{}`", quote(&usual.form()))).guess(new);
        }
    }

    fn check_closing_stop(&self, threshold: Threshold, lenient: Threshold, report: &mut Report<'_>) {
        let text = self.context.text();
        for (threshold, usual, message) in [
            (threshold, ".", "entries here end with a full stop"),
            (lenient, "", "entries here have no full stop after the link or the author"),
        ] {
            for found in self.departures(threshold, Some(usual), |it| Some((it.present(), it.closing_stop()?.of(text))))
            {
                let is_due = !usual.is_empty() || !found.own.has_several_sentences();
                let Some(own) = found.own.closing_stop().filter(|_| is_due) else { continue };
                found.report(report, own, message).fix(own, usual, Safety::Safe);
            }
        }
    }
}
