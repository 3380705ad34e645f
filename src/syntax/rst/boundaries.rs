//! Where inline markup and names can start and end. Markup in the middle of a word is text.

/// Whether markup can start after `before`.
pub(super) fn can_start(before: &str) -> bool {
    before.chars().next_back().is_none_or(|last| is_separator(last) || "-:/'\"<([{".contains(last))
}

/// Whether markup can end ahead of `after`.
pub(super) fn can_end(after: &str) -> bool {
    after.chars().next().is_none_or(|next| is_separator(next) || "-.,:;!?\\/'\")]}>".contains(next))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || !(character.is_ascii() || character.is_alphanumeric())
}

/// Whether a delimiter between `before` and `after` opens markup. One that is only quoted, as in `(*)`, does not.
pub(super) fn opens(before: &str, after: &str) -> bool {
    let Some(next) = after.chars().next().filter(|next| !next.is_whitespace()) else { return false };
    let pairs = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];
    can_start(before) && !pairs.iter().any(|&(left, right)| next == right && before.ends_with(left))
}

/// Whether a backslash ends `before`, and so makes text of the next character.
pub(super) fn is_escaped(before: &str) -> bool {
    before.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

/// How many bytes of `characters` make a name: words with single marks between them, as in `py:func` or `bpo-12`.
pub(super) fn name_length(characters: impl Iterator<Item = char>) -> usize {
    let (mut length, mut is_after_mark) = (0, false);
    for character in characters {
        if character.is_alphanumeric() {
            length += character.len_utf8() + usize::from(std::mem::take(&mut is_after_mark));
        } else if length > 0 && !is_after_mark && "-._+:".contains(character) {
            is_after_mark = true;
        } else {
            break;
        }
    }
    length
}
