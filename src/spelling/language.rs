//! Tells English from other languages in Latin script, by their commonest words.

const ENGLISH: &[&str] = &[
    "the", "to", "of", "and", "for", "is", "with", "when", "that", "on", "from", "now", "be", "not", "are", "this",
    "it", "fix", "fixed", "add", "added",
];
/// French, Spanish, Portuguese, Italian, German and Dutch. None is also an English or a software word.
const FOREIGN: &[&str] = &[
    "le", "la", "les", "du", "des", "une", "et", "pour", "dans", "avec", "est", "pas", "sur", "lors", "qui", "que",
    "aux", "ajout", "de", "el", "los", "las", "una", "para", "por", "cuando", "ahora", "se", "del", "uma", "ao", "nao",
    "quando", "della", "che", "di", "il", "sono", "der", "dem", "einen", "oder", "auch", "das", "und", "ist", "nicht",
    "mit", "wird", "werden", "bei", "von", "ein", "eine", "auf", "im", "zu", "nun", "wurde", "jetzt", "beim", "wenn",
    "het", "een", "voor", "niet", "zijn",
];

/// Whether a text with these word counts is largely in another language.
pub(super) fn is_foreign(count: impl Fn(&str) -> usize) -> bool {
    let total = |words: &[&str]| words.iter().map(|word| count(word)).sum::<usize>();
    let kinds = FOREIGN.iter().filter(|word| count(word) > 0).count();
    kinds >= 2 && total(FOREIGN) * 2 > total(ENGLISH)
}

pub(super) fn is_foreign_word(word: &str) -> bool {
    FOREIGN.contains(&word)
}

/// Whether a passage is in another language. One with no sign of either is taken to be like the rest of its text.
pub(super) fn is_foreign_passage(passage: &str, is_foreign_text: bool) -> bool {
    let (mut english, mut foreign) = (0, 0);
    for word in passage.split_ascii_whitespace().flat_map(|chunk| chunk.split(['\'', '’'])) {
        let is_in = |list: &[&str]| list.iter().any(|listed| word.eq_ignore_ascii_case(listed));
        let is_accented = !word.is_ascii() && word.starts_with(char::is_lowercase) && word.contains(is_accented_letter);
        english += usize::from(is_in(ENGLISH));
        foreign += usize::from(is_accented || is_in(FOREIGN));
    }
    if is_foreign_text { english < 2 || foreign >= english } else { foreign >= 2 && foreign > english }
}

/// A Latin letter with an accent, or an accent alone.
fn is_accented_letter(character: char) -> bool {
    matches!(character, '\u{c0}'..='\u{24f}' | '\u{300}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}')
}

/// A character of Chinese, Japanese or Korean text, punctuation included.
pub(super) fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{ff00}'..='\u{ffef}')
}
