//! The links by which releases show their tags, or their changes since the release before.

use super::report::Report;
use crate::changelog::{Comparison, Threshold, Version};
use crate::finding::{Safety, Severity};
use crate::rule::node::LintContext;
use crate::rule::poll::Poll;
use crate::text::Span;

pub(super) fn check(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (text, all) = (context.text(), &context.changelog.comparisons());
    let version = |tag: Span| Version::find(tag.of(text)).map(|(_, version)| version);
    let numbers = |tag: Span| version(tag).filter(Version::is_dotted).map(|it| it.sort_key().0[..3].to_vec());
    let is_astray =
        |it: &Comparison| it.version.and_then(numbers).zip(numbers(it.head)).is_some_and(|(own, head)| own != head);
    let is_backward =
        |base: Span, head: Span| version(base).zip(version(head)).is_some_and(|(base, head)| base >= head);
    let is_spelt_alike = |it: &Comparison| it.head_as_base.is_none_or(|other| other.of(text) == it.head.of(text));
    // A project whose links are mostly otherwise has a scheme of its own.
    let poll = |percent, passes: &dyn Fn(&Comparison) -> Option<bool>| {
        Poll::of(context, all, Threshold::new(40, percent, 1), |it| Some(((), passes(it)?)))
    };
    let heads = poll(60, &|it| Some(!is_astray(it)));
    let directions = poll(60, &|it| Some(!is_backward(it.base?, it.head)));
    let bases = poll(80, &|it| it.base.map(|_| it.skipped.is_none()));
    let spellings = poll(80, &|it| it.version.map(|_| is_spelt_alike(it)));
    for (index, link) in all.iter().enumerate() {
        let quoted = |span: Option<Span>| context.quote(span.unwrap_or_default());
        let (name, head, is_old) = (quoted(link.version), context.quote(link.head), is_in_older_heading(context, link));
        if heads.breach(index).is_some() {
            let draft = report.add(link.head, format!("the link of {name} leads to `{head}`"));
            draft.within(link.span).learned().help("make the label and the tag agree");
        } else if spellings.breach(index).is_some() {
            let other = quoted(link.head_as_base);
            let message = format!("the tag of {name} is `{head}` here, but `{other}` in the next release's link");
            let draft = report.add(link.head, message).within(link.span).learned().severity(Severity::Warning);
            draft.note_if(is_old).label(link.head_as_base, "the other spelling");
        }
        let Some(base) = link.base else { continue };
        if link.version.is_some() && !is_astray(link) && directions.breach(index).is_some() {
            let message = format!("comparing from `{}` to `{head}` does not show this release", context.quote(base));
            let draft = report.add(base, message).within(link.span).learned().note_if(is_old);
            draft.help("start from the release before this one");
        } else if let Some(((breach, skipped), from)) = bases.breach(index).zip(link.skipped).zip(version(base)) {
            let (tag, next) = (context.quote(base), context.quote(skipped));
            report
                .add(base, format!("this link compares from `{tag}`, but {next} was released after that"))
                .within(link.span)
                .learned()
                .note_if(is_old)
                .help(format!("start from {next}"))
                .label(breach.example.map(|it| all[it].span), "this link starts from the release before its own")
                .fix(Span::locate(text, from.text), skipped.of(text), Safety::Unsafe);
        }
    }
}

/// A generator wrote such a link, and it is history now.
fn is_in_older_heading(context: &LintContext<'_>, link: &Comparison) -> bool {
    let changelog = context.changelog;
    let is_older =
        |index: usize| changelog.releases[index].url == Some(link.span) && context.convention.ages[index] > 0;
    link.span.before(context.text(), 2) == "](" && changelog.release_at(link.span.start()).is_some_and(is_older)
}
