//! A new entry that is written otherwise than the configuration says.

use std::cell::LazyCell;

use super::shape::Shape;
use super::terms::{Terms, quotations, tokens};
use crate::changelog::diff::Change;
use crate::changelog::{Backticks, Entry, Layout, Part, PinnedShape, StopPlace, Threshold};
use crate::finding::Safety;
use crate::rule::algorithm::report::{Draft, Report};
use crate::rule::node::LintContext;
use crate::spelling::NameStyle;
use crate::text::{Sorted, Span, quote};

pub(in crate::rule::algorithm) fn check_pins(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, text, Some(change)) = (context.changelog, context.text(), context.change) else { return };
    let PinnedShape { bullet, scope, capital, tense, full_stop, layout, backticks } = &context.pins.shape;
    let terms = LazyCell::new(|| Terms::learn(changelog, change));
    let closes_late = LazyCell::new(|| usually_closes_late(context, change));
    // A fragment's tool adds the marker, the link and the credit, and perhaps a scope.
    let is_finished = !context.focus.is_unfinished();
    let entries = change.new_entries.iter().filter(|new| new.is_written).map(|new| &changelog.entries[new.index]);
    for shape in entries.filter(|entry| !is_by_another(context, entry)).map(|entry| Shape::of(changelog, entry)) {
        if let Some((own, &pinned)) =
            shape.bullet().zip(bullet.value()).filter(|it| is_finished && it.0.of(text) != *it.1)
        {
            add(report, &shape, "bullet", own, format!("entries must start with `{pinned}`")).fix(
                own,
                pinned,
                Safety::Safe,
            );
        }
        match (scope.value().filter(|_| is_finished && !shape.is_grouped), shape.parts.prefix) {
            (Some(true), None) => {
                add(
                    report,
                    &shape,
                    "scope",
                    shape.entry.span.first_line(text),
                    "entries must start with a scope or a tag",
                );
            }
            (Some(false), Some(prefix)) => {
                add(report, &shape, "scope", prefix.span, "entries must have no scope or tag").guess(Some(""));
            }
            _ => {}
        }
        if let Some((initial, &pinned)) = shape.initial().zip(capital.value())
            && initial.of(text).starts_with(char::is_uppercase) != pinned
            && let Some(recased) = shape.recased_initial(|word| terms.is_ever_code(word))
        {
            let case = if pinned { "with a capital" } else { "in lower case" };
            add(report, &shape, "capital", initial, format!("entries must start {case}")).guess(Some(recased));
        }
        if let Some((verb, &pinned)) = shape.verb().zip(tense.value()).filter(|(verb, pinned)| verb.tense != **pinned) {
            let (own, wanted) = (context.quote(verb.span), verb.in_tense(pinned));
            add(report, &shape, "tense", verb.span, format!("entries must say `{wanted}`, not `{own}`"))
                .guess(Some(wanted));
        }
        full_stop.value().into_iter().for_each(|&place| check_stop(&shape, place, || *closes_late, report));
        layout.value().into_iter().filter(|_| is_finished).for_each(|layout| check_layout(&shape, layout, report));
        for name in backticks.value().into_iter().flat_map(|wanted| bare_names(&shape, wanted)) {
            add(report, &shape, "backticks", name, format!("`{}` must be in backticks", context.quote(name)))
                .guess(Some(changelog.document.format.code(name.of(text))));
        }
    }
}

/// Whether a write-up has the entry in the words of an author who is not at hand.
fn is_by_another(context: &LintContext<'_>, entry: &Entry) -> bool {
    let attributions = entry.attributions(context.changelog);
    let is_attributed = !attributions.references.is_empty() && !attributions.credits.is_empty();
    context.kind.is_write_up() && (is_attributed || context.is_generated(entry))
}

fn add<'r>(
    report: &'r mut Report<'_>,
    shape: &Shape<'_>,
    key: &str,
    span: Span,
    message: impl Into<String>,
) -> Draft<'r> {
    report.add(span, message).within(shape.entry.span).help(format!("`{key}` under `[convention]` asks for that"))
}

/// `closes_late` tells where a full stop goes that may stand in either place.
fn check_stop(shape: &Shape<'_>, place: StopPlace, closes_late: impl Fn() -> bool, report: &mut Report<'_>) {
    let (inner, closing) = (shape.parts.sentence_stop(shape.changelog), shape.closing_stop());
    let mut present = inner.into_iter().chain(closing).filter(|stop| !stop.is_empty());
    let is_late = match place {
        StopPlace::Nowhere => {
            for stop in present.filter(|_| !shape.has_several_sentences()) {
                add(report, shape, "full-stop", stop, "entries must have no full stop").guess(Some(""));
            }
            return;
        }
        StopPlace::Either if present.next().is_some() || inner.is_none() => return,
        StopPlace::Either => closes_late(),
        StopPlace::AtEnd | StopPlace::AfterWording => place == StopPlace::AtEnd,
    };
    let missing = match closing.filter(|_| is_late) {
        Some(closing) => Some((closing, Safety::Safe)),
        None => inner.filter(|_| !shape.ends_in_aside()).map(|inner| (inner, shape.safety_of_stop())),
    };
    if let Some((stop, safety)) = missing.filter(|(stop, _)| stop.is_empty()) {
        let what = if is_late { "end" } else { "end their sentence" };
        add(report, shape, "full-stop", stop, format!("entries must {what} with a full stop")).fix(stop, ".", safety);
    }
}

/// Whether most old entries have their full stop after the link.
fn usually_closes_late(context: &LintContext<'_>, change: &Change) -> bool {
    let (changelog, most) = (context.changelog, Threshold::new(40, 51, 1));
    let stops = change.neighbours(changelog, most).filter_map(|entry| entry.parts(changelog).closing_stop);
    most.is_met(stops.clone().filter(|stop| !stop.is_empty()).count(), stops.count())
}

/// Other rules ask for a link or an author that is missing, so it takes the parts that the entry has.
fn check_layout(shape: &Shape<'_>, pinned: &Layout, report: &mut Report<'_>) {
    let has_its_parts = |layout: &Layout| [Part::Link, Part::Author].map(|part| layout.has(part)) == shape.present();
    let layout = [pinned.clone(), pinned.without_author()].into_iter().find(has_its_parts);
    let own = Layout::of(shape.changelog.text(), shape.parts);
    // The brackets of `[#12]` are read as a part of the link.
    let link = shape.parts.get(Part::Link).unwrap_or_default().of(shape.changelog.text());
    let bracketed = if link.starts_with('[') && link.ends_with(']') { "[{link}]" } else { "{link}" };
    let differs =
        |own: Layout, layout: &Layout| own != *layout && own.form().replace("{link}", bracketed) != layout.form();
    if let Some(layout) = layout.filter(|layout| own.is_some_and(|own| differs(own, layout))) {
        let (old, new) = shape.laid_out(&layout, false);
        let message = format!("entries must be laid out as `{}`", quote(&layout.form()));
        add(report, shape, "layout", old, message).guess(new);
    }
}

/// In order. A quotation keeps its spelling, and the label of a link may be the name of its definition.
fn bare_names(shape: &Shape<'_>, wanted: &Backticks) -> Vec<Span> {
    let (changelog, document) = (shape.changelog, &shape.changelog.document);
    // Products and people have such names too.
    let is_code = |token: &Span| NameStyle::of(token.of(&document.text)).is_some_and(|it| it != NameStyle::Pascal);
    let words = Span::new(shape.parts.words.start(), shape.entry.span.end()).of(&document.prose);
    let mut names: Vec<_> = match wanted {
        Backticks::AllCode => tokens(changelog, shape.entry).filter(is_code).collect(),
        Backticks::Matching(patterns) => {
            let found = patterns.iter().flat_map(|pattern| pattern.captures_iter(words));
            found
                .filter_map(|it| it.get(1).or(it.get(0)))
                .map(|it| Span::locate(&document.prose, it.as_str()))
                .collect()
        }
    };
    let quotations = quotations(&document.prose, shape.entry.span);
    let is_plain = |name: Span| !name.is_empty() && name.of(&document.prose) == name.of(&document.text);
    names.retain(|&name| is_plain(name) && !quotations.any_overlaps(name) && !document.links.any_overlaps(name));
    names.sort();
    names.dedup_by(|next, kept| next.start() < kept.end());
    names
}
