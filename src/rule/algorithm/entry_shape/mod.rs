//! A new entry that is written otherwise than the old ones around it.

mod departures;
mod terms;

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::report::Report;
use crate::changelog::{Layout, Part, Reference, Tense, Threshold, Verb};
use crate::finding::Safety;
use crate::rule::node::LintContext;
use crate::text::{Located, Sorted, Span, difference, edit_between, quote, split_run};
use departures::{Shape, Shapes};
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
    near.check_bullet(usual, report);
    if near.added().any(|(_, shape)| shape.parts.prefix.is_some()) {
        Shapes::within(context.changelog.entries.len(), context, change).check_scope_names(report);
    }
    near.check_prefix(usual, report);
    near.check_initial(usual, &terms, report);
    near.check_tense(lenient, report);
    near.check_stop(usual, lenient, report);
    // A fragment's tool will add the link and the credit.
    if !context.focus.is_unfinished() {
        near.check_layout(usual, report);
        near.check_closing_stop(usual, lenient, report);
    }
    terms.check(near.added().map(|(_, shape)| shape.entry), percent, report);
}

impl Shapes<'_> {
    fn check_bullet(&self, threshold: Threshold, report: &mut Report<'_>) {
        let (changelog, text) = (self.context.changelog, self.context.text());
        let bullet = |shape: &Shape<'_>| shape.entry.bullet(changelog).filter(|_| !shape.is_grouped);
        for found in self.slips(threshold, |it| Some(((), bullet(it)?.of(text)))) {
            let Some((own, usual)) = bullet(found.own).zip(bullet(found.example)) else { continue };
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
            !shape.is_grouped && !self.context.focus.is_unfinished() && !self.context.kind.is_write_up()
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
        let ask = |Shape { parts, .. }: &Shape<'_>| {
            // What follows a second prefix, or a phrase and its colon, has no habit to go by.
            parts
                .prefix
                .is_none_or(|it| it.span.end() == parts.words.start() && !it.name.of(text).contains(' '))
                .then_some(())?;
            Some((parts.prefix.map(|it| it.form(text)), parts.initial(text)?.of(text).starts_with(char::is_uppercase)))
        };
        for found in [true, false].into_iter().flat_map(|usual| self.departures(threshold, Some(usual), ask)) {
            let (parts, Some(initial)) = (&found.own.parts, found.own.parts.initial(text)) else { continue };
            let (letter, is_verb) = (initial.of(text), Verb::opening(text, parts.words).is_some());
            let place = if parts.prefix.is_some() { " after their scope or tag" } else { "" };
            if letter.starts_with(char::is_uppercase) {
                // Any other word than a verb may be a name, which keeps its capital.
                if is_verb {
                    found
                        .report(report, initial, format!("entries here start in lower case{place}"))
                        .guess(Some(letter.to_lowercase()));
                }
                continue;
            }
            // The sentence may start with the link, or with the name of a command.
            let follows_link = parts
                .parts
                .first()
                .is_some_and(|&(part, span)| part == Part::Link && span.start() == parts.span.start())
                && [Part::Link, Part::Author].iter().any(|&part| parts.is_in_sentence(text, part));
            let (word, _) = split_run(parts.words.of(text), |byte| byte.is_ascii_alphabetic());
            if !follows_link && (is_verb || !terms.is_ever_code(word)) {
                found
                    .report(report, initial, format!("entries here start with a capital{place}"))
                    .guess(Some(letter.to_uppercase()));
            }
        }
    }

    fn check_tense(&self, threshold: Threshold, report: &mut Report<'_>) {
        let verb = |shape: &Shape<'_>| Verb::opening(self.context.text(), shape.parts.words);
        let old_verbs = self.old.iter().filter_map(|&index| verb(&self.all[index]));
        let openers =
            LazyCell::new(|| FxHashSet::from_iter(old_verbs.map(|it| it.span.of(self.context.text()).to_lowercase())));
        for tense in Tense::ALL {
            for found in self.departures(threshold, Some(tense), |it| Some(((), verb(it)?.tense))) {
                let Some(verb) = verb(found.own) else { continue };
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
        for found in self.departures(threshold, Some("."), |it| ask(it).filter(|_| it.entry.signature(text).is_none()))
        {
            let Shape { entry, parts, .. } = found.own;
            // An aside may follow the sentence.
            if parts.text.of(text).ends_with(')') && parts.text.of(text).contains(". (") {
                continue;
            }
            // Otherwise the sentence may go on, into a link, a list or a block of code.
            let form = Layout::of(text, parts).map(|layout| layout.form()).unwrap_or_default();
            let is_set_off =
                form.ends_with("{wording}") || form.contains("{wording} (") || form.contains("{wording} [");
            let safety = if parts.span == entry.span && is_set_off { Safety::Safe } else { Safety::Unsafe };
            let draft = found.report(report, parts.stop, "entries here end their sentence with a full stop");
            draft.fix(parts.stop, ".", safety);
        }
        // The few old entries without a link may lack the full stop that all the others have.
        let has_stop = |index: usize| {
            let Shape { entry, parts, .. } = &self.all[index];
            let link = parts.attributions.references.first().map_or(entry.span.end(), |it| it.span.start());
            Span::new(entry.span.start(), link).of(text).trim_end().ends_with('.')
        };
        for found in self.departures(lenient, Some(""), ask) {
            if !self.follows_nearest(&found, has_stop) && !found.own.has_several_sentences(text) {
                found
                    .report(report, found.own.parts.stop, "entries here have no full stop after their words")
                    .guess(Some(""));
            }
        }
    }

    fn check_layout(&self, threshold: Threshold, report: &mut Report<'_>) {
        let (changelog, text) = (self.context.changelog, self.context.text());
        let is_linked = |it: &Shape<'_>| it.parts.attributions.references.iter().any(Reference::is_linked);
        let layout =
            |it: &Shape<'_>| Layout::of(text, &it.parts).filter(|_| it.entry.link_kind(changelog) != Some("commit"));
        for found in self.slips(threshold, |it| Some(((it.present(), is_linked(it)), layout(it)?))) {
            let (parts, Some(usual)) = (&found.own.parts, layout(found.example)) else { continue };
            let rewritten = usual.write(|part| parts.get(part).unwrap_or_default().of(text));
            let (old, new) = difference(parts.span.of(text), &rewritten);
            let message = format!("entries here are laid out as `{}`", quote(&usual.form()));
            found.report(report, Span::locate(text, old), message).guess(Some(new));
        }
    }

    fn check_closing_stop(&self, threshold: Threshold, lenient: Threshold, report: &mut Report<'_>) {
        let text = self.context.text();
        let stop = |shape: &Shape<'_>| shape.parts.closing_stop.filter(|_| shape.parts.is_regular(text));
        for (threshold, usual, message) in [
            (threshold, ".", "entries here end with a full stop"),
            (lenient, "", "entries here have no full stop after the link or the author"),
        ] {
            for found in self.departures(threshold, Some(usual), |it| Some((it.present(), stop(it)?.of(text)))) {
                let is_due = !usual.is_empty() || !found.own.has_several_sentences(text);
                let Some(own) = stop(found.own).filter(|_| is_due) else { continue };
                found.report(report, own, message).fix(own, usual, Safety::Safe);
            }
        }
    }
}
