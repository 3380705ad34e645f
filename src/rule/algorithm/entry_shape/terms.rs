//! The words and names in new entries, against how the old entries write them: in backticks or not, and in which case.

use rustc_hash::FxHashMap;

use crate::changelog::diff::Change;
use crate::changelog::{Changelog, Entry, Threshold, Verb};
use crate::rule::algorithm::Report;
use crate::spelling::{NameStyle, SpellInput, is_common_word, is_software_word, is_verbatim};
use crate::syntax::TextRole;
use crate::text::{Sorted, Span, quote};

/// How many old entries show how the project writes its names. A name is rarer than a full stop, so it takes many.
const VOCABULARY: Threshold = Threshold::new(600, 0, 0);
/// A project of reStructuredText that has even a few single backticks may have given them a role.
const DOUBLE_BACKTICKS: Threshold = Threshold::new(0, 99, 5);

/// How the old entries write their words and names.
pub(super) struct Terms<'c> {
    changelog: &'c Changelog,
    uses: FxHashMap<&'c str, Uses>,
    /// How often they mark code as their format does, and how often with the single backticks of Markdown.
    backticks: [usize; 2],
}

/// How often one spelling occurs.
#[derive(Clone, Copy, Default)]
struct Uses {
    in_prose: usize,
    in_code: usize,
    /// In prose, where a capital is due neither to a sentence's start nor to a longer name.
    within_sentences: usize,
    example: Span,
}

impl<'c> Terms<'c> {
    pub fn learn(changelog: &'c Changelog, change: &'c Change) -> Self {
        let text = changelog.text();
        let mut uses: FxHashMap<&str, Uses> = FxHashMap::default();
        let mut backticks = [0; 2];
        for entry in change.neighbours(changelog, VOCABULARY) {
            let tokens: Vec<_> = tokens(changelog, entry).collect();
            for (index, &span) in tokens.iter().enumerate() {
                let known = uses.entry(span.of(text)).or_default();
                if known.in_prose == 0 {
                    known.example = span;
                }
                known.in_prose += 1;
                let beside = [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|at| tokens.get(at?));
                let is_in_name = beside.copied().any(|other| are_one_name(text, entry, [span, other]));
                known.within_sentences += usize::from(!has_sentence_capital(changelog, entry, span) && !is_in_name);
            }
            backticks[1] += unnamed_roles(changelog, entry).count();
            for code in changelog.document.code_spans.starting_in(entry.span) {
                backticks[0] += 1;
                uses.entry(code.of(text).trim_matches('`')).or_default().in_code += 1;
            }
        }
        Self { changelog, uses, backticks }
    }

    pub fn is_ever_code(&self, word: &str) -> bool {
        self.uses.get(word).is_some_and(|uses| uses.in_code > 0)
    }

    /// `min_percent` of the names of one style must be in backticks for a new one to need them.
    pub fn check(&self, new: impl Iterator<Item = &'c Entry>, min_percent: usize, report: &mut Report<'_>) {
        let (changelog, text) = (self.changelog, self.changelog.text());
        // For each style, how many different names are in code, and how many there are.
        let mut by_style: FxHashMap<NameStyle, (usize, usize)> = FxHashMap::default();
        let mut by_letters: FxHashMap<String, Vec<&Uses>> = FxHashMap::default();
        for (token, known) in &self.uses {
            if let Some(style) = NameStyle::of(token) {
                let (in_code, all) = by_style.entry(style).or_default();
                (*in_code, *all) = (*in_code + usize::from(known.in_code > known.in_prose), *all + 1);
            }
            if known.within_sentences > 0 {
                by_letters.entry(token.to_ascii_lowercase()).or_default().push(known);
            }
        }
        let input = SpellInput::new(&changelog.document);
        for entry in new {
            self.check_single_backticks(entry, report);
            // A quotation keeps its spelling.
            let quotations = quotations(&changelog.document.prose, entry.span);
            // So does the name that its own scope has.
            let scope = entry.parts(changelog).scope.map(|scope| scope.of(text));
            for span in
                tokens(changelog, entry).filter(|&it| !quotations.any_overlaps(it) && Some(it.of(text)) != scope)
            {
                let token = span.of(text);
                let own = self.uses.get(token).copied().unwrap_or_default();
                if let Some((in_code, all)) =
                    NameStyle::of(token).map(|it| by_style.get(&it).copied().unwrap_or_default())
                    && report.context.pins.shape.backticks.is_learned()
                    && (Threshold::new(0, 75, 1).is_met(own.in_code, own.in_code + own.within_sentences)
                        || (own.within_sentences == 0
                            && !is_software_word(token)
                            && all >= 5
                            && 100 * in_code >= min_percent * all))
                {
                    let percent = (100 * in_code).checked_div(all);
                    report
                        .add(span, format!("names such as `{}` are in backticks here", quote(token)))
                        .help_if_any(percent.map(|percent| format!("of the {all} names of its kind, {percent}% are")))
                        .guess(Some(changelog.document.format.code(token)));
                }
                let cases = by_letters.get(&token.to_ascii_lowercase()).into_iter().flatten();
                let other =
                    cases.filter(|it| it.example.of(text) != token).max_by_key(|it| (it.within_sentences, it.example));
                if let Some((usual, count)) = other.map(|it| (it.example.of(text), it.within_sentences))
                    && is_wrong_case((token, own.within_sentences), (usual, count))
                    && !has_sentence_capital(changelog, entry, span)
                    && !(report.context.kind.is_write_up() && is_common_word(token))
                    && !is_verbatim(&input, span)
                {
                    report
                        .add(span, format!("`{}` is written `{}` here", quote(token), quote(usual)))
                        .help(format!("the file has `{}` {count} times", quote(usual)))
                        .guess(Some(usual));
                }
            }
        }
    }

    fn check_single_backticks(&self, entry: &Entry, report: &mut Report<'_>) {
        let [double, single] = self.backticks;
        let is_habit = DOUBLE_BACKTICKS.is_met(double, double + single);
        for role in unnamed_roles(self.changelog, entry).filter(|_| is_habit) {
            report
                .add(role.span, "code has double backticks here, and single ones make italics")
                .help(format!("{double} of the {} pieces of code around it have", double + single))
                .guess(Some(self.changelog.document.format.code(role.target.of(self.changelog.text()))));
        }
    }
}

fn unnamed_roles<'c>(changelog: &'c Changelog, entry: &Entry) -> impl Iterator<Item = &'c TextRole> + use<'c> {
    changelog.document.text_roles.starting_in(entry.span).iter().filter(|it| it.name.is_none() && it.title.is_none())
}

/// Each spelling comes with how often the old entries have it.
fn is_wrong_case((own, own_count): (&str, usize), (usual, count): (&str, usize)) -> bool {
    let has_inner_capital = |word: &str| word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase());
    let has_hump = own.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    // A capital that the file lacks is more likely the name's right spelling than a slip.
    let adds_capital = !usual.contains(|c: char| c.is_ascii_uppercase()) || (has_hump && !has_inner_capital(usual));
    // A capital inside a word marks it as a name. For a first capital it takes a firmer habit.
    let is_name = !is_common_word(own) && (has_inner_capital(own) || has_inner_capital(usual));
    let habit = if is_name { Threshold::new(0, 80, 2) } else { Threshold::new(0, 90, 5) };
    !adds_capital && habit.is_met(count, count + own_count)
}

/// The phrases between double quotes, such as the title of a reverted change.
pub(super) fn quotations(prose: &str, entry: Span) -> Vec<Span> {
    let mut pieces = entry.of(prose).split(['"', '“', '”']);
    pieces.next_back();
    let phrases = pieces.skip(1).step_by(2).filter(|quoted| quoted.contains(' '));
    phrases.map(|phrase| Span::locate(prose, phrase)).collect()
}

/// What stands between spaces in the entry's prose, without the sentence's punctuation, and outside links and credits.
pub(super) fn tokens<'c>(changelog: &'c Changelog, entry: &Entry) -> impl Iterator<Item = Span> + use<'c> {
    let document = &changelog.document;
    let trimmed = |chunk: &'c str| {
        let chunk = chunk
            .trim_start_matches(['(', '[', '*', '"', '\''])
            .trim_end_matches(['.', ',', ';', ':', '!', '?', ']', '*', '"', '\'']);
        let chunk = if chunk.ends_with("()") { chunk } else { chunk.trim_end_matches([')', '.', ',']) };
        chunk.strip_suffix("'s").unwrap_or(chunk)
    };
    // A scope has a habit of its own.
    let wording = Span::new(entry.parts(changelog).words.start(), entry.span.end());
    let chunks = wording.of(&document.prose).split_ascii_whitespace().map(trimmed);
    let spans = chunks.filter(|token| token.len() >= 3).map(|token| Span::locate(&document.prose, token));
    let (links, attributions) = (document.links.starting_in(entry.span), entry.attributions(changelog));
    spans.filter(move |&span| {
        span.of(&document.prose) == span.of(&document.text)
            && !links.any_overlaps(span)
            && !attributions.references.any_overlaps(span)
            && !attributions.credits.any_overlaps(span)
    })
}

/// Whether two tokens in a row are capitalized, as in "Spring Boot", and neither is a verb, as in "Support Rails".
fn are_one_name(text: &str, entry: &Entry, [one, other]: [Span; 2]) -> bool {
    let is_verb = |token: Span| Verb::opening(text, Span::new(token.start(), entry.span.end())).is_some();
    let is_name = |token: Span| is_capitalized(token.of(text)) && !is_verb(token);
    one.max(other).start() == one.min(other).end() + 1 && is_name(one) && is_name(other)
}

/// Whether the token is capitalized, and no word of its sentence precedes it.
fn has_sentence_capital(changelog: &Changelog, entry: &Entry, token: Span) -> bool {
    let text = changelog.text();
    let before = Span::new(entry.span.start(), token.start()).of(text).trim_end();
    is_capitalized(token.of(text)) && !before.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ',' | '`'))
}

/// Whether it starts with its only capital.
fn is_capitalized(token: &str) -> bool {
    matches!(token.as_bytes(), [b'A'..=b'Z', rest @ ..] if !rest.iter().any(u8::is_ascii_uppercase))
}
