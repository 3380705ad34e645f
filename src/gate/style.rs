//! How a changelog's entries write their link and their credit, as patterns that take another number and handle.

use crate::changelog::{Changelog, Credit, Entry, Form, IdKind, Reference};
use crate::span::{Sorted, Span, gaps, merged};

/// Words that lead from an entry's text to its link and its credit.
const CONNECTIVES: [&str; 10] = ["pr", "mr", "by", "in", "see", "thanks", "to", "via", "from", "contributed"];
/// Stands for the number or the handle. No file that is read has one.
const HOLE: &str = "\0";
/// The most bytes between an entry's text, its link and its credit.
const LONGEST_JOINT: usize = 40;

/// A link, a credit or a definition, without its number or handle.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Pattern(String);

/// An entry taken apart: `opening`, its own words, `ending`, and perhaps tags such as `[SIG Node]`.
pub(super) struct Anatomy<'c> {
    pub opening: Span,
    pub ending: Span,
    pub reference: Option<&'c Reference>,
    pub credit: Option<&'c Credit>,
}

/// All that an entry writes around its own words.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Style<'t> {
    pub link: Pattern,
    pub credit: Option<Pattern>,
    /// What stands before and after a link that opens the entry.
    pub around_opening: Option<(&'t str, &'t str)>,
    /// What stands before, between and after the link and the credit that end it.
    joints: Vec<&'t str>,
    is_credit_first: bool,
    /// Whether a full stop closes its own words.
    pub has_stop: bool,
}

impl Pattern {
    pub fn of_reference(text: &str, reference: &Reference) -> Option<Self> {
        let citation = reference.citation().filter(|it| it.kind == IdKind::Number && reference.is_short())?;
        let id = citation.id.of(text);
        let is_plain = reference.written.is_none_or(|written| written.repository.is_none())
            && reference.opened.is_none_or(|opened| opened.id.of(text) == id)
            && reference.form != Form::Keyed;
        let ids = [reference.written, reference.opened].into_iter().flatten().map(|citation| citation.id);
        (is_plain && id.parse::<u64>().is_ok()).then(|| Self::new(text, reference.span, ids))
    }

    pub fn of_credit(text: &str, credit: &Credit) -> Option<Self> {
        let is_own = |account: Span| account.of(text).eq_ignore_ascii_case(credit.handle.of(text));
        let is_plain = credit.url.is_none_or(|_| credit.account.is_some_and(is_own)) && credit.form != Form::Keyed;
        let handles = credit.account.into_iter().chain([credit.handle]);
        (is_plain && !credit.label.of(text).contains("[bot")).then(|| Self::new(text, credit.span, handles))
    }

    fn new(text: &str, span: Span, holes: impl Iterator<Item = Span>) -> Self {
        let (mut pattern, mut from) = (String::new(), span.start());
        for hole in merged(holes.filter(|&hole| span.contains(hole)).collect()) {
            pattern.extend([Span::new(from, hole.start()).of(text), HOLE]);
            from = hole.end();
        }
        Self(pattern + Span::new(from, span.end()).of(text))
    }

    pub fn with(&self, value: &str) -> String {
        self.0.replace(HOLE, value)
    }
}

impl<'c> Anatomy<'c> {
    /// The reference and the credit are those in the opening or the ending. Nothing if there are more.
    pub fn of(changelog: &'c Changelog, entry: &Entry) -> Option<Self> {
        let (text, lead) = (changelog.text(), changelog.document.items[entry.item].lead);
        let lead = without_tags(changelog, lead);
        let (mut references, mut credits) =
            (changelog.references.starting_in(lead), changelog.credits.starting_in(lead));
        let mut anatomy =
            Self { opening: Span::empty(lead.start()), ending: Span::empty(lead.end()), reference: None, credit: None };
        if let Some((first, rest)) = references.split_first()
            && Span::new(lead.start(), first.span.start()).of(text).chars().all(|c| "([*".contains(c))
        {
            let words =
                Span::new(first.span.end(), lead.end()).of(text).trim_start_matches([')', ']', '*', ':', '-', ' ']);
            anatomy.opening.set_end(Span::locate(text, words).start());
            (anatomy.reference, references) = (Some(first), rest);
        }
        loop {
            let start = anatomy.ending.start();
            let adjoins = |span: Span| span.end() <= start && is_joint(Span::new(span.end(), start).of(text));
            if let Some((last, rest)) = references.split_last().filter(|(last, _)| adjoins(last.span)) {
                anatomy.ending.set_start(last.span.start());
                references = rest;
                anatomy.reference.replace(last).is_none().then_some(())?;
            } else if let Some((last, rest)) = credits.split_last().filter(|(last, _)| adjoins(last.span)) {
                anatomy.ending.set_start(last.span.start());
                credits = rest;
                anatomy.credit.replace(last).is_none().then_some(())?;
            } else {
                break;
            }
        }
        if !anatomy.ending.is_empty() {
            let words = Span::new(anatomy.opening.end(), anatomy.ending.start());
            anatomy.ending.set_start(words.start() + without_lead_in(words.of(text)).len());
        }
        Some(anatomy)
    }
}

impl<'t> Style<'t> {
    pub fn of(changelog: &'t Changelog, entry: &Entry) -> Option<Self> {
        let (text, Anatomy { opening, ending, reference, credit }) = (changelog.text(), Anatomy::of(changelog, entry)?);
        let link = reference?.span;
        // A commit or a bot among its words shows that more belongs to its form than was understood.
        let marks = entry.marks(changelog);
        if marks.references.len() > 1 || marks.credits.len() > usize::from(credit.is_some()) {
            return None;
        }
        let marks = merged(credit.map(|it| it.span).into_iter().chain(ending.contains(link).then_some(link)).collect());
        let starts = [ending.start()].into_iter().chain(marks.iter().map(|mark| mark.end()));
        let ends = marks.iter().map(|mark| mark.start()).chain([ending.end()]);
        Some(Self {
            link: Pattern::of_reference(text, reference?)?,
            credit: credit.map_or(Some(None), |credit| Pattern::of_credit(text, credit).map(Some))?,
            around_opening: opening.contains(link).then(|| {
                (Span::new(opening.start(), link.start()).of(text), Span::new(link.end(), opening.end()).of(text))
            }),
            joints: starts.zip(ends).map(|(start, end)| Span::new(start, end).of(text)).collect(),
            is_credit_first: credit.is_some_and(|credit| credit.span.start() < link.start()),
            has_stop: ending.before(text, 1) == ".",
        })
    }

    /// What follows an entry's own words. Nothing if this style has no place for a credit that is given.
    pub fn ending(&self, link: &str, credit: Option<&str>) -> Option<String> {
        let ending = match (self.joints.as_slice(), credit) {
            ([start, end], Some(credit)) if self.credit.is_some() => [start, credit, end].concat(),
            ([start, end], None) if self.around_opening.is_none() => [start, link, end].concat(),
            ([start, joint, end], Some(credit)) if self.is_credit_first => [start, credit, joint, link, end].concat(),
            ([start, joint, end], Some(credit)) => [start, link, joint, credit, end].concat(),
            ([start, joint, end], None) => self.ending_without_credit(start, joint, end, link),
            (_, None) => String::new(),
            (_, Some(_)) => return None,
        };
        // The model may have been wrapped.
        let mut lines = ending.split('\n');
        let first = lines.next().unwrap_or_default().to_owned();
        Some(lines.fold(first, |all, line| all + " " + line.trim_start()))
    }

    /// Keeps the brackets that belong to the link: `(#1, @a)`, `(#1) (@a)` and `(#1) by @a` all give `(#1)`.
    fn ending_without_credit(&self, start: &str, joint: &str, end: &str, link: &str) -> String {
        let after_credit = joint.trim_start_matches([')', ']', ',']);
        let has_own_lead_in = self.is_credit_first && !after_credit.trim().is_empty();
        let start =
            if has_own_lead_in && (after_credit.contains('(') || !end.contains(')')) { after_credit } else { start };
        let closers = start.rmatches(['(', '[']).map(|opener| if opener == "(" { ")" } else { "]" });
        [start, link].into_iter().chain(closers).chain(end.ends_with('.').then_some(".")).collect()
    }
}

/// `lead` without the comments and the bracketed tags that end it.
fn without_tags(changelog: &Changelog, lead: Span) -> Span {
    let (text, document) = (changelog.text(), &changelog.document);
    let is_tag = |span: &Span| {
        changelog.references.starting_in(*span).is_empty() && changelog.credits.starting_in(*span).is_empty()
    };
    let brackets = document.brackets.starting_in(lead).iter().map(|bracket| bracket.span).filter(is_tag);
    let tags = merged(brackets.chain(document.comments.starting_in(lead).iter().copied()).collect());
    let last_words = gaps(lead, tags).map(|gap| gap.trimmed(text)).filter(|gap| !gap.is_empty()).last();
    last_words.map_or(lead, |words| Span::new(lead.start(), words.end()))
}

fn is_connective(word: &str) -> bool {
    CONNECTIVES.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_joint(text: &str) -> bool {
    text.len() <= LONGEST_JOINT
        && text.split(|c| " \n()[],.:;-!".contains(c)).all(|word| word.is_empty() || is_connective(word))
}

/// `words` without the ` (by ` that leads to a link or a credit. Outside brackets only one word leads in, and "to" is
/// too likely the entry's own.
fn without_lead_in(words: &str) -> &str {
    let marks = [' ', '\n', '(', '[', ',', '-', ':'];
    let bracket = words.rfind(['(', '[']).filter(|&at| is_joint(&words[at..]) && !words[at..].contains([')', ']']));
    let rest = bracket.map_or(words, |at| &words[..at]).trim_end_matches(marks);
    let before_word = rest.rsplit_once([' ', '\n']).filter(|&(_, word)| is_connective(word) && word != "to");
    before_word.filter(|_| bracket.is_none()).map_or(rest, |(before, _)| before.trim_end_matches(marks))
}
