//! Links that disagree with their labels, or with the releases that they compare.

use super::report::Report;
use crate::changelog::{Comparison, Form, Half, IdKind, Reference, Threshold, Version};
use crate::facts::Origin;
use crate::finding::{Safety, Severity};
use crate::rule::node::LintContext;
use crate::rule::poll::Poll;
use crate::text::{Sorted, Span, quote, split_run};

/// A smaller number alone, as in `[1]`, counts the links and cites nothing.
const FOOTNOTES_BELOW: usize = 100;

/// A fault in a definition is reported there, and not at each link that uses it.
pub(super) fn id_mismatch(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, text) = (context.changelog, context.text());
    for reference in changelog.references.iter().filter(|it| it.form != Form::Shortcut) {
        let Some((label, url)) = reference.in_label.zip(reference.in_url) else { continue };
        let (said, opened) = (label.id.of(text), url.id.of(text));
        if label.kind != url.kind || label.kind == IdKind::Hash || said == opened {
            continue;
        }
        let is_number = label.kind == IdKind::Number;
        let entry = changelog.entries.holding(reference.span.start()).filter(|_| is_number);
        let origin = entry.and_then(|index| context.origin_of(&changelog.entries[index]));
        let is_origin = |id: &str| id.parse().ok().map(Origin::PullRequest).is_some_and(|it| Some(it) == origin);
        let is_alone = reference.label.is_some_and(|whole| whole.start() == label.id.start());
        let advice = "keep the number of the pull request that made this change";
        let (is_url_wrong, help) = match () {
            () if is_origin(said) => (true, format!("this entry came with pull request {said}, so the URL is wrong")),
            () if is_alone && said.parse().is_ok_and(|number: usize| number < FOOTNOTES_BELOW) => continue,
            () if is_origin(opened) => {
                (false, format!("this entry came with pull request {opened}, so the label is wrong"))
            }
            () if is_url_in_doubt(context, reference) => (true, format!("the URL may be a copy of another; {advice}")),
            () => (false, advice.to_owned()),
        };
        let (wrong, right) = if is_url_wrong { (url.id, said) } else { (label.id, opened) };
        let sign = if is_number { "#" } else { "" };
        report
            .add(label.id, format!("the label says {sign}{}, but the link opens {}", quote(said), quote(opened)))
            .within(reference.span)
            .help_if_any(is_number.then_some(help))
            .label(Some(url.id), "the link opens this one")
            .fix(wrong, right, Safety::Unsafe);
    }
}

/// The URL is the likelier fault if it is a copy, if it is out of sequence, or if links depend on the label.
fn is_url_in_doubt(context: &LintContext<'_>, reference: &Reference) -> bool {
    let suspect = || context.changelog.shared_half(reference).or_else(|| context.changelog.outlying_half(reference));
    reference.form == Form::Definition || (reference.form == Form::Inline && suspect() == Some(Half::Url))
}

pub(super) fn key_mismatch(context: &LintContext<'_>, report: &mut Report<'_>) {
    let text = context.text();
    for url in &context.changelog.urls {
        if let Some((said, series)) = url.label.and_then(|label| label_key(label.of(text)))
            && let Some(opened) = url_key(url.span.of(text), said, series).filter(|it| !it.eq_ignore_ascii_case(said))
        {
            let message = format!("the label says {}, but the link opens {}", quote(said), quote(opened));
            let draft = report.add(Span::locate(text, said), message).within(url.span);
            draft.label(Some(Span::locate(text, opened)), "the link opens this one");
        }
    }
}

pub(super) fn repository_swapped(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(own) = &context.convention.repository else { return };
    let Some((owner, name)) = own.split_once('/').filter(|(owner, name)| !owner.eq_ignore_ascii_case(name)) else {
        return;
    };
    let swapped = format!("{name}/{owner}");
    for url in &context.changelog.urls {
        if let Some(span) = url.repository.filter(|span| span.of(context.text()).eq_ignore_ascii_case(&swapped)) {
            let message = format!("this link opens `{}`, but the others open `{}`", context.quote(span), quote(own));
            report.add(span, message).within(url.span).help("the owner comes first").guess(Some(own));
        }
    }
}

/// A label such as `ABC-12`, `CVE-2024-1234` or `GHSA-abcd-efgh-ijkl`, and its start up to the first hyphen.
fn label_key(label: &str) -> Option<(&str, &str)> {
    let label = label.trim_matches(['`', '*']);
    let (series, rest) = split_run(label, |byte| byte.is_ascii_uppercase());
    let is_key = series.len() >= 2 && rest.starts_with('-') && rest.bytes().all(is_key_byte);
    let has_parts = rest.matches('-').nth(1).is_some() && rest.contains(|c: char| c.is_ascii_digit());
    let is_numbered = rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    (is_key && rest.len() > 1 && (is_numbered || has_parts)).then(|| (label, &label[..=series.len()]))
}

/// The key of that `series` in `url`: the label's own, if it is there.
fn url_key<'u>(url: &'u str, label: &str, series: &str) -> Option<&'u str> {
    let parts = label.split('-').count();
    let keys = url.split(|c: char| !c.is_ascii() || !is_key_byte(c as u8)).filter_map(|word| {
        // A title may follow the key, and `pep-0008` pads its number.
        let length = word.split('-').take(parts).map(|part| part.len() + 1).sum::<usize>() - 1;
        let is_of_series = word.get(..series.len()).is_some_and(|start| start.eq_ignore_ascii_case(series));
        let key = &word[..length];
        (is_of_series
            && key.split('-').count() == parts
            && key.contains(|c: char| c.is_ascii_digit())
            && !key[series.len()..].starts_with('0'))
        .then_some(key)
    });
    keys.clone().find(|key| key.eq_ignore_ascii_case(label)).or(keys.clone().next())
}

fn is_key_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-'
}

/// The links by which releases show their tags, or their changes since the release before.
pub(super) fn comparisons(context: &LintContext<'_>, report: &mut Report<'_>) {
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
