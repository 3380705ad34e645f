//! A line that was meant to start an entry, and does not.

use std::cell::LazyCell;

use super::report::Report;
use crate::changelog::{Entry, ListLine, Threshold};
use crate::finding::Safety;
use crate::rule::node::LintContext;
use crate::rule::poll::Poll;
use crate::syntax::Format;
use crate::text::{Sorted, Span, split_run};

/// A line that is longer was wrapped, so the next one goes on from it.
const LONGEST_UNWRAPPED: usize = 72;

/// What the nearest line on one side belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Beside {
    Item,
    Heading,
    Text,
    Nothing,
}

/// A line without a list marker, and what stands around it.
struct Unmarked<'c> {
    context: &'c LintContext<'c>,
    span: Span,
    text: &'c str,
    words: usize,
    /// Whether it starts or ends with a citation, written as in the nearest entry.
    cites: bool,
    above: Beside,
    below: Beside,
    /// Whether no blank line stands above it.
    runs_on: bool,
    /// The entry that takes it in.
    entry: Option<&'c Entry>,
}

pub(super) fn check(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, text) = (context.changelog, context.text());
    let lines = &changelog.list_lines();
    let poll = |percent, count, passes: &dyn Fn(&ListLine) -> Option<bool>| {
        Poll::of(context, lines, Threshold::new(40, percent, count), |line| Some(((), passes(line)?)))
    };
    let has_sign = |line: &ListLine| line.marker.is_some() || line.mark(text).is_some_and(|it| it.of(text) != "#");
    let of_signs = LazyCell::new(|| poll(70, 2, &|line| has_sign(line).then_some(line.marker.is_some())));
    let of_most = LazyCell::new(|| poll(85, 3, &|line| Some(line.marker.is_some())));
    let of_all = LazyCell::new(|| poll(100, 4, &|line| Some(line.marker.is_some())));
    let of_single = LazyCell::new(|| poll(90, 1, &|line| Some(line.second_marker(changelog).is_none())));
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| context.is_judged(line.span)) {
        let example = |poll: &Poll<bool>| Some(poll.breach(index)?.example.map(|example| lines[example].span));
        if let Some(marker) = line.marker {
            if let Some(second) = line.second_marker(changelog)
                && let Some(example) = example(&of_single)
            {
                let draft = report.add(second, "a second entry starts in the middle of this line").within(line.span);
                let draft = draft.learned().help("give it a line of its own").label(example, "this line has one entry");
                draft.guess(Some(format!("\n{}{}", line.span.before(text, 400), marker.of(text))));
            }
            continue;
        }
        let (own, mark) = (Unmarked::new(context, line), line.mark(text).map(|mark| (mark, mark.of(text))));
        let usual = line.nearest_item(changelog).map(|item| changelog.document.items[item].marker(text).of(text));
        let (draft, advice) = match mark {
            Some((span, "#")) if own.is_entry_as_title() => {
                (report.add(span, "this entry starts with `#`, which makes a title and not a list item"), "`")
            }
            Some((span, mark)) if mark != "#" && own.is_entry_with(mark) && !own.is_listed_option() => {
                let Some(example) = example(&of_signs) else { continue };
                let message =
                    format!("this line starts with `{mark}` and not with a list marker and a space, so it is no entry");
                (report.add(span, message).learned().label(example, "this entry has its marker"), " `")
            }
            Some(_) => continue,
            None => {
                let certain = own.is_entry().then(|| example(&of_most)).flatten();
                let Some(example) = certain.or_else(|| own.may_be_entry().then(|| example(&of_all))?) else { continue };
                let (message, advice) = match certain {
                    Some(_) => ("this entry has no list marker", " `"),
                    None => ("this line has no list marker, so it runs on from the entry above", " `, or indent it"),
                };
                let draft = report.add(line.span, message).learned().label(example, "this entry has its marker");
                if certain.is_none() {
                    draft.note_if(true).help_if_any(usual.map(|usual| format!("start it with `{usual}{advice}")));
                    continue;
                }
                (draft, advice)
            }
        };
        let draft = draft.within(line.span);
        if let Some(usual) = usual {
            let mended = format!("{usual} {}", line.content(text).of(text));
            draft.help(format!("start it with `{usual}{advice}")).fix(line.span, mended, Safety::Unsafe);
        }
    }
}

impl<'c> Unmarked<'c> {
    fn new(context: &'c LintContext<'c>, line: &ListLine) -> Self {
        let (changelog, text) = (context.changelog, context.text());
        let beside = |step: isize| {
            let Some(other) = line.line_beside(changelog, step) else { return Beside::Nothing };
            let (start, items) = (other.trimmed(text).start(), &changelog.document.items);
            // Below, only the start of an item counts: more text of the item that swallowed this line is text.
            match items.holding(start) {
                Some(item) if step < 0 || items[item].span.start() == start => Beside::Item,
                _ if changelog.headings.holding(start).is_some() => Beside::Heading,
                _ => Beside::Text,
            }
        };
        let gap = line.line_beside(changelog, -1).map(|above| Span::new(above.end() + 1, line.span.start()));
        Self {
            context,
            span: line.span,
            text: line.span.of(text),
            words: line.word_count(changelog),
            cites: line.cites_like_entry(changelog).unwrap_or(false),
            above: beside(-1),
            below: beside(1),
            runs_on: !gap.is_some_and(|gap| gap.of(text).contains('\n')),
            entry: changelog.entries.holding(line.span.start()).map(|index| &changelog.entries[index]),
        }
    }

    fn is_entry_as_title(&self) -> bool {
        let is_in_list = [self.above, self.below].iter().all(|it| matches!(it, Beside::Item | Beside::Heading));
        let is_between_items = self.follows_item() && self.below == Beside::Item && self.words >= 4;
        self.context.changelog.document.format != Format::Rst
            && self.words >= 3
            && ((self.cites && (is_in_list || self.follows_item())) || is_between_items)
    }

    /// In reStructuredText, two spaces after options such as `-o FILE` make them the term of a list.
    fn is_listed_option(&self) -> bool {
        let is_option = |it: &str| it.starts_with('-') && it.split(' ').count() <= 2 && !it.ends_with('.');
        self.context.changelog.document.format == Format::Rst
            && self.text.split_once("  ").is_some_and(|(options, _)| options.split(", ").all(is_option))
    }

    /// In a wrapped sentence, a line may start with an option or a dash.
    fn is_entry_with(&self, mark: &str) -> bool {
        let rest = &self.text[mark.len()..];
        let is_capital = rest.starts_with(|c: char| c.is_ascii_uppercase());
        let is_lower_case = |text: &str| text.starts_with(|c: char| c.is_ascii_lowercase());
        let is_option = is_lower_case(rest)
            || (is_capital
                && split_run(&rest[1..], |byte| byte != b' ').0.contains(|c: char| c.is_ascii_uppercase() || c == '='));
        let goes_on = match self.above {
            Beside::Text => !is_capital,
            Beside::Item if mark == "-" => is_option,
            Beside::Item => rest.strip_prefix(' ').is_some_and(is_lower_case),
            Beside::Heading | Beside::Nothing => false,
        };
        let follows_open_sentence = self.entry_above(true).is_some_and(|line| {
            let last = line.rsplit(' ').next().unwrap_or(line).trim_end_matches(',');
            !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_lowercase())
        });
        let is_text = "_~+".contains(mark) || (self.runs_on && (goes_on || follows_open_sentence));
        self.words >= 2 && (self.cites || !is_text)
    }

    fn is_entry(&self) -> bool {
        let (changelog, start) = (self.context.changelog, self.span.start());
        let is_in_list = match self.above {
            Beside::Item => self.runs_on || self.below == Beside::Item,
            // Under the heading of a published release or of a topic, a paragraph is an introduction.
            Beside::Heading => {
                matches!(self.below, Beside::Item | Beside::Heading)
                    && (self.runs_on
                        || changelog.section_at(start).is_some_and(|it| changelog.sections[it].category.is_some())
                        || changelog.release_of(start).is_some_and(|release| release.unreleased.is_some()))
            }
            Beside::Text | Beside::Nothing => false,
        };
        let leads_on =
            self.text.rsplit(|c: char| c.is_ascii_alphanumeric() || c == '_').next().is_some_and(|it| it.contains(':'));
        let starts_inside = self.text.starts_with(|c: char| c.is_ascii_lowercase() || "(<".contains(c));
        self.cites && is_in_list && self.words >= 3 && !leads_on && !starts_inside
    }

    /// Without a citation, it may as well be the second sentence of the entry above.
    fn may_be_entry(&self) -> bool {
        let (word, rest) = split_run(self.text, |byte| byte.is_ascii_alphabetic());
        let starts_sentence = matches!(word.as_bytes(), [b'A'..=b'Z', tail @ ..] if !tail.is_empty() && tail.iter().all(u8::is_ascii_lowercase));
        self.follows_item()
            && self.below == Beside::Item
            && self.words >= 3
            && starts_sentence
            && rest.starts_with(' ')
            && self.entry_above(false).is_some_and(|line| line.len() <= LONGEST_UNWRAPPED)
    }

    fn follows_item(&self) -> bool {
        self.above == Beside::Item && self.runs_on
    }

    /// The first line of the entry that takes it in, if that `cites` anything or nothing as is asked.
    fn entry_above(&self, cites: bool) -> Option<&'c str> {
        let entry = self.entry.filter(|it| it.attributions(self.context.changelog).references.is_empty() != cites)?;
        Some(entry.span.first_line(self.context.text()).of(self.context.text()))
    }
}
