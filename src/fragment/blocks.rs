//! Entries in fenced blocks or under a heading, as a description and HashiCorp's fragments have them.
//!
//! The tools search for their fence with a pattern and parse no Markdown, so a block counts even inside a comment,
//! and ends at the next three backticks.

use rustc_hash::FxHashMap;

use super::contents::{Block, Fault, Fragment, has_marker};
use super::passage::Passage;
use super::spec::BlockKind;
use super::types::Type;
use crate::error::Error;
use crate::syntax::{self, Format};
use crate::text::{Sorted, Span};

const FENCE: &str = "```";
/// How far a tag may be from a valid one, apart from case and punctuation, to be taken for an attempt at it.
const MOST_SLIPS: usize = 2;
/// How far before an untagged fence its label is looked for. A template's comment may stand between them.
const LABEL_REACH: usize = 2000;

/// The line that opens a block.
struct Opening<'k> {
    kind: &'k BlockKind,
    span: Span,
    change_type: Option<Span>,
    /// As the system wants it written.
    right: String,
}

/// `has_spaces_at` tells where the text had white space at the end of a line, as it was written.
pub(super) fn read(fragment: &mut Fragment, text: &str, has_spaces_at: impl Fn(usize) -> bool) -> Result<(), Error> {
    let system = fragment.system.clone();
    let kinds = &system.blocks;
    let (mut firsts, mut reached) = (FxHashMap::default(), 0);
    for line in text.split('\n').map(|line| Span::locate(text, line)) {
        if line.start() < reached {
            continue;
        }
        let opening = tagged(text, line, kinds).or_else(|| untagged(text, line, kinds));
        let Some(opening) = opening.or_else(|| within_line(text, line, kinds).filter(|_| firsts.is_empty())) else {
            continue;
        };
        let (content, is_closed) = content(text, opening.span);
        reached = content.end() + usize::from(is_closed);
        let nearest = Some(opening.right).filter(|right| right != opening.span.of(text));
        let is_counted = opening.kind.is_single && nearest.is_none();
        let first = is_counted.then(|| *firsts.entry(&opening.kind.tag).or_insert(opening.span));
        let first = first.filter(|&first| first != opening.span);
        let change_type = opening.change_type.and_then(|span| fragment.add_type(span, span.of(text)));
        let is_read = is_closed && nearest.is_none() && first.is_none();
        // Without its end, there is no telling the entry from the rest of the description.
        let has_entry = is_closed && add(fragment, text, content, change_type.as_ref(), is_read);
        if has_entry && is_read && opening.kind.own_lines {
            let closing = Span::new(content.end(), content.end() + FENCE.len());
            let after_tag =
                (!content.of(text).starts_with('\n') || has_spaces_at(opening.span.end())).then_some(opening.span);
            let crowded = after_tag.or((!content.of(text).ends_with('\n')).then_some(closing));
            fragment.faults.extend(crowded.map(|fence| (fence, Fault::CrowdedFence)));
        }
        fragment.blocks.push(Block { span: opening.span, nearest, is_closed, first, has_entry });
    }
    let dropping = system.dropped_by.as_ref().filter(|_| fragment.entries.iter().any(|entry| entry.is_read));
    let dropping =
        dropping.and_then(|pattern| pattern.find(text)).map(|found| Span::from(found.range()).first_line(text));
    fragment.faults.extend(dropping.map(|span| (span, Fault::DropsEntries)));
    if let Some(heading) = &system.heading
        && fragment.blocks.is_empty()
        && let Some(section) = section(text, heading)?
    {
        add(fragment, text, section, None, true);
    }
    Ok(())
}

/// Says whether `content` is an entry.
fn add(fragment: &mut Fragment, text: &str, content: Span, change_type: Option<&Type>, is_read: bool) -> bool {
    let content = content.trimmed(text);
    let said = without_comments(content.of(text));
    let word = said.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    if fragment.system.none.contains(&word) || change_type.is_some_and(|known| !known.wants_text) {
        let is_unclear = fragment.system.none_pattern.as_ref().is_some_and(|it| !it.is_match(content.of(text)));
        fragment.faults.extend((is_read && is_unclear).then_some((content.first_line(text), Fault::UnclearNone)));
        fragment.needs_no_text |= is_read;
        return false;
    }
    let is_entry = fragment.add_entry(Passage::copied(text, content), change_type, has_marker(said.trim_start()));
    if is_entry && let Some(entry) = fragment.entries.last_mut() {
        entry.is_read = is_read;
    }
    is_entry
}

fn without_comments(text: &str) -> String {
    let mut pieces = text.split("<!--");
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.split_once("-->").map_or("", |(_, after)| after))).collect()
}

/// A line that opens one of `kinds`, or nearly does.
fn tagged<'k>(text: &str, line: Span, kinds: &'k [BlockKind]) -> Option<Opening<'k>> {
    let start = line.of(text).trim_start().trim_start_matches("<!--").trim_start();
    let info = start.trim_start_matches(['`', '~']);
    let marks = &start[..start.len() - info.len()];
    // Two backticks around a word are a code span.
    if marks.len() < 2 || (marks.len() == 2 && info.contains('`')) {
        return None;
    }
    let info = info.trim_start();
    let names_kind = |word: &str| kinds.iter().any(|kind| kind.tag == word);
    let word = info.split([' ', ':', '`']).next().filter(|word| names_kind(word)).or(info.split([':', '`']).next())?;
    let change_type = info[word.len()..].strip_prefix(':').and_then(|rest| rest.split('`').next()).map(str::trim);
    let change_type = change_type.map(|name| Span::locate(text, name));
    let rank = |kind: &'k BlockKind| {
        Some(((kind.is_typed != change_type.is_some(), slips(word, &kind.tag)?, kind.tag != word), kind))
    };
    let (_, kind) = kinds.iter().filter_map(rank).min_by_key(|&(rank, _)| rank)?;
    let starts_line = (kind.is_typed || kind.starts_line) && !line.of(text).contains("<!--");
    let from = if starts_line { line } else { Span::locate(text, start) };
    let tag_end = Span::locate(text, word).end();
    let span = Span::new(from.start(), change_type.map_or(tag_end, |name| name.end().max(tag_end + 1)));
    let fence = if marks.len() > FENCE.len() && !marks.contains('~') && !kind.is_typed { marks } else { FENCE };
    let suffix = if kind.is_typed { Span::new(tag_end, span.end()).of(text) } else { "" };
    let right = format!("{fence}{}{suffix}", kind.tag);
    Some(Opening { kind, span, change_type: change_type.filter(|name| kind.is_typed && !name.is_empty()), right })
}

/// A block that opens after other text. Only a tool that takes the first match in the whole text finds it.
fn within_line<'k>(text: &str, line: Span, kinds: &'k [BlockKind]) -> Option<Opening<'k>> {
    let rest = Span::new(line.start() + line.of(text).find(FENCE)?, line.end());
    tagged(text, rest, kinds).filter(|opening| opening.kind.is_single && opening.right == opening.span.of(text))
}

/// How far `written` is from `tag`, if it is near.
fn slips(written: &str, tag: &str) -> Option<usize> {
    let letters = |word: &str| word.chars().filter(|c| c.is_alphanumeric()).take(60).collect::<String>().to_lowercase();
    let (written, tag) = (letters(written), letters(tag));
    let slips = strsim::osa_distance(&written, &tag);
    (slips <= MOST_SLIPS.min(tag.len() / 4) || (tag.len() > 8 && written.starts_with(&tag))).then_some(slips)
}

/// A bare fence that follows the label of one of `kinds`.
fn untagged<'k>(text: &str, line: Span, kinds: &'k [BlockKind]) -> Option<Opening<'k>> {
    let span = Some(line.trimmed(text)).filter(|span| span.of(text) == FENCE)?;
    let before = Span::new(span.start().saturating_sub(LABEL_REACH), span.start()).widened(text).of(text).trim_end();
    let uncommented = before.strip_suffix("-->").and_then(|rest| rest.rsplit_once("<!--"));
    let before = uncommented.map_or(before, |(before, _)| before.trim_end());
    let kind = kinds.iter().find(|kind| kind.untagged_after.as_ref().is_some_and(|label| before.ends_with(label)))?;
    Some(Opening { kind, span, change_type: None, right: FENCE.to_owned() })
}

/// What follows `opening` up to the next fence, and whether that fence closes it. One with a tag opens another block.
fn content(text: &str, opening: Span) -> (Span, bool) {
    let rest = Span::new(opening.end(), text.len()).of(text);
    let Some((content, after)) = rest.split_once(FENCE) else { return (Span::locate(text, rest), false) };
    let opens_another = after.trim_start_matches('`').starts_with(char::is_alphanumeric);
    let content = if opens_another { content.trim_end() } else { content };
    (Span::new(opening.end(), opening.end() + content.len()), !opens_another)
}

/// The text under the heading `name`, up to the next heading that is not below it, or to a rule.
fn section(text: &str, name: &str) -> Result<Option<Span>, Error> {
    let document = syntax::parse(text.to_owned(), Format::Markdown)?;
    let words = |title: &str| title.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let (name, mut headings) = (words(name), document.headings.iter());
    let Some(heading) = headings.find(|heading| words(heading.content.of(text)) == name) else { return Ok(None) };
    let end = headings.find(|next| next.level <= heading.level).map_or(text.len(), |next| next.span.start());
    let body = Span::new(heading.span.end(), end);
    let rule = document.lines.starting_in(body).iter().find(|line| line.of(text) == "---");
    let body = Span::new(body.start(), rule.map_or(end, |rule| rule.start())).trimmed(text);
    // A template's instructions come first, and would hide the start of the entry.
    let instructions =
        document.comments.starting_in(body).iter().filter(|it| !it.body.of(text).contains("changelint-"));
    let skip = |rest: Span, comment: Span| {
        if comment.start() == rest.start() { Span::new(comment.end(), rest.end()).trimmed(text) } else { rest }
    };
    Ok(Some(instructions.map(|comment| comment.span).fold(body, skip)))
}
