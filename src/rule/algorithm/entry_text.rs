//! Words of an entry that say, or show, something else than was meant.

use super::report::Report;
use crate::changelog::Version;
use crate::rule::node::LintContext;
use crate::text::{Sorted, Span, quote};

/// The verbs that promise a higher version. An update may also lower a requirement.
const RAISING_STEMS: [&str; 2] = ["bump", "upgrad"];
/// How far from its verb an update names its versions, in words.
const REACH: usize = 6;
/// A major number that drops further was a year, and the project has left calendar versions.
const FURTHEST_DROP: u64 = 15;
/// The longest name that emphasis is looked for in.
const LONGEST_NAME: usize = 100;

/// "Bump tar from 2.4.1 to 2.3.0"
pub(super) fn update_goes_down(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, text) = (context.changelog, context.text());
    for new in context.change.iter().flat_map(|change| &change.new_entries) {
        let words: Vec<_> = new.span.of(text).split_whitespace().collect();
        let is_downgrade = ["downgrad", "revert"].iter().any(|it| new.span.of(text).to_lowercase().contains(it));
        for (at, phrase) in words.windows(4).enumerate().filter(|_| !is_downgrade) {
            let ["from", from, "to", to] = *phrase else { continue };
            let Some((from, to)) = version(from).zip(version(to)) else { continue };
            let has_verb =
                |stem: &str| words[at.saturating_sub(REACH)..at].iter().any(|it| it.to_lowercase().contains(stem));
            let is_raising = RAISING_STEMS.into_iter().any(has_verb);
            // Two numbers may be a decimal.
            let is_update = has_verb("updat") && from.text.matches('.').count() > 1;
            let goes_down = to.key().numbers < from.key().numbers && from.series().0 - to.series().0 < FURTHEST_DROP;
            if goes_down && (is_raising || is_update) && !changelog.is_name_at(Span::locate(text, to.text)) {
                let message = format!("this update goes down, from {} to {}", quote(from.text), quote(to.text));
                let draft = report.add(Span::locate(text, to.text), message).within(new.span).note_if(!is_raising);
                draft.help("correct the versions, or call it a downgrade");
            }
        }
    }
}

fn version(word: &str) -> Option<Version<'_>> {
    Version::read(word.trim_start_matches(['`', '[', 'v'])).filter(Version::is_dotted)
}

/// Asterisks or underscores that belong to a name, and that Markdown takes for emphasis.
pub(super) fn emphasis(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, text) = (context.changelog, context.text());
    for &span in changelog.document.emphases.iter().filter(|&&it| context.is_judged(it) && is_in_name(text, it)) {
        let Some(entry) = changelog.entries.holding(span.start()).map(|index| changelog.entries[index].span) else {
            continue;
        };
        let is_name = |c: char| c.is_ascii_alphanumeric() || "_-./*".contains(c);
        let (before, after) = (span.before(text, LONGEST_NAME), span.after(text, LONGEST_NAME));
        let start = span.start() - (before.len() - before.trim_end_matches(is_name).len());
        let end = span.end() + after.len() - after.trim_start_matches(is_name).len();
        let name = Span::locate(text, Span::new(start, end).of(text).trim_end_matches('.'));
        let whole = Span::new(name.start(), name.end() + if name.after(text, 2) == "()" { 2 } else { 0 });
        // Over several words, it is the marks of two names that have paired up.
        let code = Some(whole.of(text))
            .filter(|it| !it.contains([' ', '\n', '`']))
            .map(|it| changelog.document.format.code(it));
        let marks = if span.of(text).starts_with('*') { "asterisks" } else { "underscores" };
        report
            .add(whole, format!("the {marks} in `{}` are taken for emphasis, and do not show", context.quote(whole)))
            .within(entry)
            .help("put each name in backticks")
            .guess(code);
    }
}

fn is_in_name(text: &str, emphasis: Span) -> bool {
    let (written, before, after) = (emphasis.of(text), emphasis.before(text, 2), emphasis.after(text, 2));
    let is_word = |it: &str| it.starts_with(|c: char| c.is_ascii_alphanumeric());
    if let Some(inner) = written.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")) {
        // One word in lower case, as Python's special names are. A label ends in a colon.
        return inner.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
            && !after.starts_with(':')
            && !after.starts_with(" -");
    }
    let Some(inner) = written.strip_prefix('*').and_then(|rest| rest.strip_suffix('*')) else { return false };
    let joins = |c: char| "_/".contains(c);
    let is_joined = before.ends_with(|c: char| c.is_ascii_alphanumeric() || joins(c)) || is_word(after);
    !inner.starts_with('*')
        && (is_joined || inner.starts_with(['.', '/']) || (inner.starts_with(joins) != inner.ends_with(joins)))
}
