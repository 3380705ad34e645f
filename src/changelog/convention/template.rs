//! How a changelog writes an entry, as a template that takes other words, another number and another handle.

use super::neighbours::Threshold;
use crate::changelog::citation::{Credit, Form, IdKind, Reference};
use crate::changelog::entry::{takes_stop, without_stop};
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::parts::{EntryParts, Part};
use crate::spelling::is_common_word;
use crate::text::{Sorted, Span, merged, most_common, split_run};

/// Stands for the number or the handle. No file that is read has one.
const HOLE: &str = "\0";
/// A fix needs only one good example to copy, so a form that one old entry in eight has will do.
const MODELS: Threshold = Threshold { window: 40, min_percent: 12, min_count: 1 };

/// A link, a credit or a definition, without its number or handle.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Slot(String);

/// The order of an entry's text, link and author, and the punctuation and words between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    /// Each with what precedes it.
    parts: Vec<(String, Part)>,
    end: String,
}

/// All that an entry with a link writes around its own words.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct EntryTemplate {
    pub link: Slot,
    pub credit: Option<Slot>,
    pub layout: Layout,
    /// Whether a full stop follows the words.
    pub has_stop: bool,
    /// Whether one follows the link and the credit.
    pub has_closing_stop: bool,
    /// Whether tags such as `[SIG Node]` follow them.
    pub has_tags: bool,
    /// Whether an entry's prefix stands before its link.
    leads_with_prefix: bool,
}

impl Slot {
    pub fn of_reference(text: &str, reference: &Reference) -> Option<Self> {
        let citation = reference.citation().filter(|it| it.kind == IdKind::Number && reference.is_short())?;
        let id = citation.id.of(text);
        let is_plain = reference.in_label.is_none_or(|label| label.repository.is_none())
            && reference.in_url.is_none_or(|url| url.id.of(text) == id)
            && reference.form != Form::Keyed;
        let ids = [reference.in_label, reference.in_url].into_iter().flatten().map(|citation| citation.id);
        (is_plain && id.parse::<u64>().is_ok()).then(|| Self::new(text, reference.span, reference.url, ids))
    }

    pub fn of_credit(text: &str, credit: &Credit) -> Option<Self> {
        let is_own = |account: Span| account.of(text).eq_ignore_ascii_case(credit.handle.of(text));
        let is_plain = credit.url.is_none_or(|_| credit.account.is_some_and(is_own)) && credit.form != Form::Keyed;
        let handles = credit.account.into_iter().chain([credit.handle]);
        (is_plain && !credit.label.of(text).contains("[bot")).then(|| Self::new(text, credit.span, credit.url, handles))
    }

    fn new(text: &str, span: Span, url: Option<Span>, holes: impl Iterator<Item = Span>) -> Self {
        let (mut slot, mut from) = (String::new(), span.start());
        for hole in merged(holes.filter(|&hole| span.contains(hole)).collect()) {
            slot.extend([Span::new(from, hole.start()).of(text), HOLE]);
            from = hole.end();
        }
        let url_end = url.filter(|&url| span.contains(url)).map_or(span.end(), Span::end).max(from);
        let tail = Span::new(url_end, span.end()).of(text);
        // A link's title tells of its own change or author, and of no other.
        let title = tail.find([' ', '\n']).zip(tail.rfind(['"', '\''])).filter(|(start, end)| start < end);
        let (before, after) = title.map_or((tail, ""), |(start, end)| (&tail[..start], &tail[end + 1..]));
        Self(slot + Span::new(from, url_end).of(text) + before + after)
    }

    pub fn with(&self, value: &str) -> String {
        self.0.replace(HOLE, value)
    }
}

impl Layout {
    pub fn of(text: &str, entry: &EntryParts) -> Option<Self> {
        // An entry may be wrapped anywhere.
        let mut separators = entry.separators().map(|span| {
            span.of(text).split('\n').enumerate().fold(String::new(), |all, (index, line)| {
                if index == 0 { line.to_owned() } else { all + " " + line.trim_start() }
            })
        });
        let parts = entry.parts.iter().map(|&(part, _)| (separators.next().unwrap_or_default(), part)).collect();
        entry.is_regular(text).then(|| Self { parts, end: separators.next().unwrap_or_default() })
    }

    /// The reverse of [`Self::form`]. Nothing unless it has the wording, and no part twice.
    pub fn from_form(form: &str) -> Option<Self> {
        let mut pieces = form.split('{');
        let mut layout = Self { parts: Vec::new(), end: pieces.next()?.to_owned() };
        for piece in pieces {
            let (name, after) = piece.split_once('}')?;
            let part =
                [Part::Text, Part::Link, Part::Author].into_iter().find(|it| it.name() == name && !layout.has(*it))?;
            layout.parts.push((std::mem::replace(&mut layout.end, after.to_owned()), part));
        }
        layout.has(Part::Text).then_some(layout)
    }

    pub fn has(&self, wanted: Part) -> bool {
        self.parts.iter().any(|&(_, part)| part == wanted)
    }

    /// The words that lead to `wanted`, in lower case and without the marks around them.
    pub fn words_before(&self, wanted: Part) -> String {
        let separators = self.parts.iter().filter(|&&(_, part)| part == wanted).flat_map(|(it, _)| it.chars());
        separators.filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
    }

    /// What stands between `part` and the text, if they are neighbours.
    fn joint(&self, part: Part) -> Option<&str> {
        let is_joint =
            |pair: &&[(String, Part)]| [[Part::Text, part], [part, Part::Text]].contains(&[pair[0].1, pair[1].1]);
        self.parts.windows(2).find(is_joint).map(|pair| pair[1].0.as_str())
    }

    pub fn joins_link_by_space(&self) -> bool {
        self.joint(Part::Link) == Some(" ")
    }

    pub fn starts_with_text(&self) -> bool {
        matches!(self.parts.first(), Some((_, Part::Text)))
    }

    pub fn ends_in_text(&self) -> bool {
        matches!(self.parts.last(), Some((_, Part::Text)))
    }

    /// Whether the sentence goes on after the text, as it does with `, see` or ` by`.
    pub fn continues_sentence(&self) -> bool {
        let after_text = self.parts.iter().skip_while(|&&(_, part)| part != Part::Text).nth(1);
        after_text
            .is_some_and(|(separator, _)| separator.trim_start().starts_with(|c: char| c == ',' || c.is_lowercase()))
    }

    pub fn write<T: AsRef<str>>(&self, value: impl Fn(Part) -> T) -> String {
        self.parts.iter().fold(String::new(), |all, (separator, part)| all + separator + value(*part).as_ref())
            + &self.end
    }

    /// As a message shows it: `{wording} ({link}) by {author}`.
    pub fn form(&self) -> String {
        self.write(|part| format!("{{{}}}", part.name()))
    }

    /// Keeps the brackets that belong to the link: `(#1, @a)`, `(#1) (@a)` and `(#1) by @a` all give `(#1)`.
    pub fn without_author(&self) -> Self {
        let mut parts = self.parts.clone();
        let Some(at) = parts.iter().position(|&(_, part)| part == Part::Author) else { return self.clone() };
        let (before_author, _) = parts.remove(at);
        if let Some((before_link, _)) = parts.get_mut(at) {
            let own = before_link.trim_start_matches([')', ']', ',']);
            let has_own_lead_in = !own.trim().is_empty() && (own.contains('(') || !self.end.contains(')'));
            *before_link = if has_own_lead_in { own.to_owned() } else { before_author };
        }
        let openers = parts.last().filter(|&&(_, part)| part == Part::Link).map_or("", |(separator, _)| separator);
        let end = openers.rmatches(['(', '[']).map(|opener| if opener == "(" { ")" } else { "]" }).collect();
        Self { parts, end }
    }
}

impl EntryTemplate {
    /// That of most of the entries around the one at `position`. `samples` are the indices of those that have a say.
    pub fn learn(changelog: &Changelog, position: usize, samples: &[usize]) -> Option<Self> {
        let models = MODELS.nearest(samples, position).map(|index| &changelog.entries[index]);
        // The number that goes in is a pull request's, so a link to an issue is copied only if there is no other.
        let learn = |takes_issues| {
            let templates = models.clone().map(|entry| Self::of(changelog, entry, takes_issues));
            MODELS.majority(templates).filter(|majority| majority.is_habit).map(|majority| majority.value)
        };
        let template = learn(false).or_else(|| learn(true))?;
        // Only the entries that have a prefix show where it goes.
        let parts = models.filter(|_| !template.layout.starts_with_text()).map(|it| it.parts(changelog));
        let places = parts.filter(|it| it.prefix.is_some() && it.get(Part::Link).is_some());
        let usual = most_common(places.map(|it| it.leads_with_prefix()));
        Some(Self { leads_with_prefix: usual.is_some_and(|(leads, _)| leads), ..template })
    }

    fn of(changelog: &Changelog, entry: &Entry, takes_issues: bool) -> Option<Self> {
        let (text, parts, all) = (changelog.text(), entry.parts(changelog), entry.attributions(changelog));
        // A commit or a bot among its words shows that more belongs to its form than was understood.
        let ([reference], [_]) = (parts.attributions_in(changelog, Part::Link).references, all.references) else {
            return None;
        };
        let credit = match (parts.attributions_in(changelog, Part::Author).credits, all.credits) {
            ([], []) => None,
            ([credit], [_]) => Some(Slot::of_credit(text, credit)?),
            _ => return None,
        };
        if !takes_issues && reference.route_name(text).is_some_and(|route| route.starts_with("issue")) {
            return None;
        }
        Some(Self {
            link: Slot::of_reference(text, reference)?,
            credit,
            layout: Layout::of(text, parts)?,
            has_stop: !parts.stop.is_empty(),
            has_closing_stop: parts.closing_stop.is_some_and(|stop| !stop.is_empty()),
            has_tags: parts.tags.is_some(),
            leads_with_prefix: false,
        })
    }

    /// Whether `part` of `entry` is no part of its sentence: a mark sets it apart, or it is joined as in old entries.
    pub fn sets_apart(&self, text: &str, entry: &EntryParts, part: Part) -> bool {
        let is_joined_alike = |own: Layout| {
            [self.layout.joint(part), self.layout.without_author().joint(part)].contains(&own.joint(part))
        };
        !entry.is_in_sentence(text, part) || Layout::of(text, entry).is_some_and(is_joined_alike)
    }

    /// A whole entry, without its marker. `text` starts with any `prefix`, and keeps its own full stop unless that
    /// would read wrongly.
    pub fn write(&self, text: &str, prefix: &str, link: &str, credit: Option<&str>) -> String {
        let (lead, text) =
            text.strip_prefix(prefix).filter(|_| self.leads_with_prefix).map_or(("", text), |words| (prefix, words));
        let layout = if credit.is_some() { self.layout.clone() } else { self.layout.without_author() };
        // Without its credit, an entry whose link comes first ends in its text, which takes the closing full stop.
        let has_stop = self.has_stop || (self.has_closing_stop && layout.ends_in_text());
        let text = match without_stop(text) {
            None if has_stop && takes_stop(text) => format!("{text}."),
            Some(rest) if !has_stop && (self.has_closing_stop || layout.continues_sentence()) => rest.to_owned(),
            _ => text.to_owned(),
        };
        let written = layout.write(|part| match part {
            Part::Text => text.as_str(),
            Part::Link => link,
            Part::Author => credit.unwrap_or_default(),
        });
        [lead, &written, if self.has_closing_stop && !layout.ends_in_text() { "." } else { "" }].concat()
    }
}

impl Entry {
    /// Absent in a numbered list.
    pub fn bullet(&self, changelog: &Changelog) -> Option<Span> {
        let start = changelog.document.items[self.item].span.start();
        Some(Span::new(start, start + 1)).filter(|bullet| matches!(bullet.of(changelog.text()), "-" | "*" | "+"))
    }
}

impl EntryParts {
    /// Whether `layout` has no place for a word before its link that may be its own: "Let guests sign in #12".
    pub fn may_lose_word_to(&self, source: &str, layout: &Layout) -> bool {
        let own = Layout::of(source, self).map(|own| own.words_before(Part::Link)).unwrap_or_default();
        !own.is_empty() && own != layout.words_before(Part::Link) && self.is_in_sentence(source, Part::Link)
    }

    /// The first letter of its words, if they start with an everyday word. A name keeps its own case.
    pub fn initial(&self, source: &str) -> Option<Span> {
        let (word, rest) = split_run(self.words.of(source), |byte| byte.is_ascii_alphabetic());
        let is_plain = word.len() > 1 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        (is_plain && rest.starts_with([' ', '\n', ',']) && is_common_word(word))
            .then(|| Span::new(self.words.start(), self.words.start() + 1))
    }

    /// The full stop after its words, or the place for one. Absent where the words end otherwise than a sentence does.
    pub fn sentence_stop(&self, changelog: &Changelog) -> Option<Span> {
        let words = self.words.of(changelog.text());
        let has_blocks = words.contains("\n\n") || !changelog.document.code_blocks.starting_in(self.words).is_empty();
        let ends_in_url = changelog
            .document
            .links
            .starting_in(self.words)
            .last()
            .is_some_and(|link| link.url.end() == self.words.end());
        (self.is_regular(changelog.text())
            && takes_stop(words)
            && !has_blocks
            && !ends_in_url
            && self.ends_in_paragraph(&changelog.document)
            && self.tags_in_sentence().is_none())
        .then_some(self.stop)
    }
}
