//! Reads a heading as a release or as a section.

use super::date::Date;
use super::version::{VERSION_WORDS, Version};
use crate::changelog::names::{self, is_one_of, says_unreleased, words};
use crate::syntax::{Document, Heading, HeadingForm};
use crate::text::{Located, Sorted, Span, gaps};

/// Longer headings are sentences that happen to mention a version.
const LONGEST_HEADING: usize = 1000;
/// A version after one of these is a topic, as in "Changelog since v1.2".
const PREPOSITIONS: [&str; 14] =
    ["since", "for", "from", "to", "in", "of", "before", "after", "with", "on", "and", "than", "until", "between"];

#[derive(Clone)]
pub(crate) struct Release {
    pub heading: Heading,
    /// From the heading to the next release.
    pub body: Span,
    /// The heading's text before the version, without decoration.
    pub prefix: Span,
    /// The name before the version, or of the heading that gathers the package's releases.
    pub package: Option<Span>,
    pub version: Option<Span>,
    /// The version, and any further ones that the heading names.
    pub versions: Option<Span>,
    pub date: Option<Span>,
    /// The word that says it is not yet published.
    pub unreleased: Option<Span>,
    /// The link or brackets in the heading.
    pub link: Option<Span>,
    pub url: Option<Span>,
    /// Whether it is a pre-release that stands under the heading of its final release.
    pub is_nested: bool,
    /// What stands where the date will, such as `YYYY-MM-DD`.
    pub(super) date_placeholder: Option<Span>,
    /// Whether the file writes 3 April as `04/03`.
    pub(super) is_month_first: bool,
    pub(super) likelihood: Likelihood,
}

/// How likely a heading is to be a release, from its own text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likelihood {
    Certain,
    /// `Widget 1.2`, `1.2 Carbon`, `main`: a release if it stands at the level of the others.
    AtReleaseLevel,
    /// `Changes in 1.2`: a release if the file has no better ones.
    LastResort,
}

impl Located for Release {
    fn span(&self) -> Span {
        self.heading.span
    }

    fn extent(&self) -> Span {
        Span::new(self.heading.span.start(), self.body.end())
    }
}

impl Release {
    pub fn parsed_version<'t>(&self, text: &'t str) -> Option<Version<'t>> {
        Version::read(self.version?.of(text))
    }

    pub fn parsed_date<'t>(&self, text: &'t str) -> Option<Date<'t>> {
        Date::find(self.date?.of(text)).map(|date| date.settled(self.is_month_first))
    }

    /// What tells it from the file's other releases, such as `1.2.0`, `widget 1.2.0` or `Unreleased`.
    pub fn name(&self, text: &str) -> String {
        let own = self
            .versions
            .or(self.date.filter(|_| self.unreleased.is_none()))
            .map_or("Unreleased", |span| span.of(text));
        self.package.map_or_else(|| own.to_owned(), |package| format!("{} {own}", package.of(text)))
    }

    pub fn is_yanked(&self, text: &str) -> bool {
        let title = self.heading.content.of(text);
        title.starts_with("~~") || words(title).any(|word| is_one_of(word, &["yanked", "retracted", "withdrawn"]))
    }

    /// A release of which nothing is known but its heading and link.
    pub(super) fn unread(document: &Document, heading: Heading) -> Self {
        let link = document.links.starting_in(heading.content).first();
        let bracket = document.brackets.starting_in(heading.content).first();
        let first = link.map(|link| link.span).into_iter().chain(bracket.map(|bracket| bracket.span)).min();
        Self {
            heading,
            body: Span::empty(heading.span.end()),
            prefix: Span::empty(heading.content.start()),
            package: None,
            version: None,
            versions: None,
            date: None,
            unreleased: None,
            link: first,
            url: link.filter(|link| Some(link.span) == first).map(|link| link.url),
            is_nested: false,
            date_placeholder: None,
            is_month_first: false,
            likelihood: Likelihood::Certain,
        }
    }

    pub(super) fn read(document: &Document, heading: Heading) -> Option<Self> {
        // Plain text needs more proof than a heading does.
        let is_proven = |it: &Self| it.version.and(it.date).is_some() && it.likelihood == Likelihood::Certain;
        Self::read_title(document, heading).filter(|release| heading.form != HeadingForm::Plain || is_proven(release))
    }

    /// The same for a line that is known to serve as a heading.
    pub(super) fn read_title(document: &Document, heading: Heading) -> Option<Self> {
        if heading.content.len() > LONGEST_HEADING {
            return None;
        }
        let text = &document.text;
        let mut release = Self::unread(document, heading);
        let mut pieces = visible_pieces(document, heading.content, None);
        if let Some(placeholder) = pieces.iter().copied().find_map(Date::find_placeholder) {
            release.date_placeholder = Some(Span::locate(text, placeholder));
            pieces = visible_pieces(document, heading.content, release.date_placeholder);
        }
        let unreleased = pieces.iter().flat_map(|piece| words(piece)).find(|word| says_unreleased(word));
        release.unreleased = unreleased.map(|word| Span::locate(text, word));
        match own_version(&pieces) {
            Some(version) => release.read_around_version(text, &pieces, version)?,
            None => release.read_without_version(text, &pieces)?,
        }
        Some(release)
    }

    fn read_around_version(&mut self, text: &str, pieces: &[&str], version: Version<'_>) -> Option<()> {
        let span = Span::locate(text, version.text);
        let clipped = |within: Span| {
            let spans = pieces.iter().map(move |piece| Span::locate(text, piece));
            spans.map(move |piece| Span::new(piece.start().max(within.start()), piece.end().min(within.end())).of(text))
        };
        let (before, after) = (Span::new(0, span.start()), Span::new(span.end(), text.len()));
        let date = clipped(after).find_map(Date::find).or_else(|| clipped(before).find_map(Date::find));
        self.date = date.map(|date| Span::locate(text, date.text));
        let outside_date = |word: &&str| self.date.is_none_or(|date| !date.contains(Span::locate(text, word)));
        let leading: Vec<_> =
            clipped(before).flat_map(|piece| words(without_emoji_codes(piece))).filter(outside_date).collect();
        let trailing = clipped(after).flat_map(|piece| words(without_emoji_codes(piece))).filter(outside_date).count();
        let names: Vec<_> =
            leading.iter().filter(|word| !is_one_of(word, &VERSION_WORDS) && !says_unreleased(word)).collect();
        let is_marked = span.before(text, 1) == "@";
        let is_topic = names.iter().any(|word| is_one_of(word, &PREPOSITIONS)) && !is_marked;
        let is_wordy = !names.is_empty() || trailing > 0;
        self.likelihood = match () {
            () if names.len() > 6 => return None,
            // A number alone, or after a name, may be any count.
            () if !version.is_dotted() && (!names.is_empty() || leading.is_empty()) => {
                let is_dated = self.date.is_some_and(|date| date.start() > span.start());
                (is_dated && !is_topic && trailing == 0).then_some(Likelihood::AtReleaseLevel)?
            }
            () if is_topic => Likelihood::LastResort,
            () if self.date.is_some() || is_marked || self.unreleased.is_some() => Likelihood::Certain,
            () if is_wordy || !version.is_dotted() => Likelihood::AtReleaseLevel,
            () => Likelihood::Certain,
        };
        let start_of = |word: &str| Span::locate(text, word).start();
        self.prefix = Span::new(leading.first().map_or(span.start(), |word| start_of(word)), span.start());
        if let (Some(first), false) = (names.first(), is_topic) {
            let package = Span::new(start_of(first), span.start()).of(text);
            let package = package.strip_suffix(['v', 'V']).unwrap_or(package);
            self.package = Some(Span::locate(text, package.trim_end_matches(|c: char| !c.is_alphanumeric())));
        }
        let undated = Span::new(
            span.end(),
            self.date.filter(|date| date.start() > span.start()).map_or(text.len(), |date| date.start()),
        );
        let last = clipped(undated).flat_map(versions_in).last().map_or(span, |last| Span::locate(text, last.text));
        self.version = Some(span);
        self.versions = Some(Span::new(span.start(), last.end()));
        Some(())
    }

    fn read_without_version(&mut self, text: &str, pieces: &[&str]) -> Option<()> {
        let all_words: Vec<_> = pieces.iter().flat_map(|piece| words(without_emoji_codes(piece))).collect();
        let date = pieces.iter().find_map(|piece| Date::find(piece));
        self.date = date.map(|date| Span::locate(text, date.text));
        // `x.y.z` stands where the version will.
        let named: Vec<_> = all_words.iter().copied().filter(|word| word.len() > 1).collect();
        if self.unreleased.is_some() && named.len() <= 3 && !named.iter().any(|word| names::is_topic_word(word)) {
            return Some(());
        }
        self.likelihood = Likelihood::AtReleaseLevel;
        // R writes `widget (development version)`.
        let title = self.heading.content.of(text);
        let remark = title.strip_suffix(')').and_then(|it| it.split_once(" (")).filter(|(name, _)| !name.contains(' '));
        if names::is_unreleased_name(&named)
            || remark.is_some_and(|(_, it)| names::is_unreleased_name(&Vec::from_iter(words(it))))
        {
            self.unreleased = Some(self.heading.content);
            return Some(());
        }
        (all_words.len() <= words(date?.text).count()).then_some(())
    }
}

/// The heading's text without URLs, HTML, comments and the placeholder for a date.
fn visible_pieces(document: &Document, content: Span, placeholder: Option<Span>) -> Vec<&str> {
    let tails = document
        .links
        .starting_in(content)
        .iter()
        .map(|link| Span::new(link.label.map_or(link.span.start(), |label| label.end()), link.span.end()));
    let tags = document.tags.starting_in(content).iter().map(|tag| tag.span);
    let mut hidden: Vec<_> = tails
        .chain(tags)
        .chain(placeholder)
        .chain(document.comments.starting_in(content).iter().map(|it| it.span))
        .collect();
    hidden.sort_unstable();
    gaps(content, hidden).map(|piece| piece.of(&document.text)).collect()
}

/// `text` without a `:shortcode:` at either end.
fn without_emoji_codes(text: &str) -> &str {
    let is_code = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'+'))
    };
    let mut text = text.trim();
    if let Some((_, rest)) =
        text.strip_prefix(':').and_then(|rest| rest.split_once(':')).filter(|(name, _)| is_code(name))
    {
        text = rest;
    }
    let ending = text.strip_suffix(':').and_then(|rest| rest.rsplit_once(':'));
    ending.filter(|(_, name)| is_code(name)).map_or(text, |(rest, _)| rest)
}

/// The version that the heading is about: the first, unless that is a date or the start of a range.
fn own_version<'t>(pieces: &[&'t str]) -> Option<Version<'t>> {
    let mut dotted = pieces.iter().flat_map(|piece| versions_in(piece).map(move |version| (*piece, version)));
    let Some((piece, first)) = dotted.next() else {
        return pieces.iter().find_map(|piece| numbers_in(piece).find(|version| !is_in_date(piece, version)));
    };
    let starts_range =
        || words(&piece[..Span::locate(piece, first.text).start()]).any(|word| is_one_of(word, &["between", "from"]));
    let better = dotted
        .find(|(piece, version)| !is_in_date(piece, version))
        .filter(|_| is_in_date(piece, &first) || starts_range());
    Some(better.map_or(first, |(_, version)| version))
}

fn is_in_date(piece: &str, version: &Version<'_>) -> bool {
    let start = Span::locate(piece, version.text).start();
    [0, start].into_iter().any(|from| {
        Date::find(&piece[from..]).is_some_and(|date| Span::locate(piece, date.text).range().contains(&start))
    })
}

fn versions_in(piece: &str) -> impl Iterator<Item = Version<'_>> {
    numbers_in(piece).filter(Version::is_dotted)
}

/// Whatever reads as a version, at the start of a word or after its `v`.
fn numbers_in(piece: &str) -> impl Iterator<Item = Version<'_>> {
    let is_boundary = |before: &[u8]| before.last().is_none_or(|byte| !byte.is_ascii_alphanumeric() && *byte != b'.');
    let bytes = piece.as_bytes();
    let starts = (0..piece.len()).filter(move |&at| match bytes[..at] {
        _ if !bytes[at].is_ascii_digit() => false,
        [ref before @ .., b'v' | b'V'] | [ref before @ .., b'v' | b'V', b'.'] => is_boundary(before),
        ref before => is_boundary(before),
    });
    starts.filter_map(|at| Version::read(&piece[at..])).filter(|version| !version.suffix.starts_with(".x"))
}

/// The level of a plain-text label, which lies under every heading.
pub(super) const PLAIN_LEVEL: usize = 7;

/// A heading that is neither a release nor the title.
pub(crate) struct Section {
    pub heading: Heading,
    /// The heading's text without emphasis, emoji and a closing colon.
    pub name: Span,
    pub category: Option<&'static str>,
    /// From the heading to the next heading of any level.
    pub body: Span,
    pub parent: Option<usize>,
    pub has_subsections: bool,
}

impl Located for Section {
    fn span(&self) -> Span {
        self.heading.span
    }

    fn extent(&self) -> Span {
        Span::new(self.heading.span.start(), self.body.end())
    }
}

/// A heading's text without emphasis, emoji and a closing colon.
pub(super) fn section_name(title: &str) -> &str {
    without_emoji_codes(title)
        .trim_matches(|c: char| !c.is_alphanumeric() && !"()[]`'\"?@".contains(c) && !is_combining(c))
}

fn is_combining(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}
