//! The names from a program that a text uses.

use super::context::{SpellInput, WordContext};
use super::dictionary::{is_common_word, is_software_word};
use super::evidence::Basis;
use super::mention;
use super::name_style::NameStyle;
use super::parts::parts;
use crate::facts::Misname;
use crate::syntax::Document;
use crate::text::{Sorted, Span};

/// A shorter name is one slip from too many others, and a longer one is data.
const LENGTHS: std::ops::RangeInclusive<usize> = 6..=100;
/// The parts of names that are made up for an example.
const EXAMPLE_PARTS: [&str; 8] = ["foo", "bar", "baz", "my", "your", "some", "xxx", "example"];

#[derive(Clone, Copy)]
pub(crate) struct CodeName {
    pub span: Span,
    /// Whether backticks or a flag's hyphens mark it. If not, a sentence may have given it a plural or other capitals.
    pub is_literal: bool,
}

/// The runs of ASCII letters, digits, underscores and hyphens in `text`, which start and end with a letter or a digit.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '-'));
    runs.map(|run| run.trim_matches(['_', '-'])).filter(|token| !token.is_empty())
}

/// Those in the paragraph at `span`, in order: any in backticks, and those outside that look like code.
pub(crate) fn code_names(document: &Document, span: Span) -> Vec<CodeName> {
    let (text, code_spans) = (&*document.text, document.code_spans.starting_in(span));
    let in_code = code_spans.iter().flat_map(|code| tokens(code.of(text)));
    let in_code =
        in_code.map(|token| CodeName { span: without_option(text, Span::locate(text, token)), is_literal: true });
    let in_prose = tokens(span.of(&document.prose)).filter_map(|token| {
        let span = Span::locate(&document.prose, token);
        let is_flag = span.before(text, 3).trim_start_matches([' ', '(']) == "--";
        let is_code = is_flag || (NameStyle::of(token).is_some() && !span.before(text, 1).ends_with('@'));
        is_code.then_some(CodeName { span, is_literal: is_flag })
    });
    let mut names: Vec<_> = in_code.chain(in_prose).filter(|name| is_real(text, name.span)).collect();
    names.sort_by_key(|name| name.span);
    names
}

/// A short option is joined to its value, as in `-DNAME` and `-Wunused`.
fn without_option(text: &str, token: Span) -> Span {
    let is_option = token.before(text, 2).trim_start_matches(['`', ' ']) == "-"
        && token.of(text).starts_with(|c: char| c.is_ascii_uppercase());
    Span::new(token.start() + usize::from(is_option), token.end())
}

/// Whether the program must have it, as it need not have a placeholder, an example or a product.
fn is_real(text: &str, span: Span) -> bool {
    let name = span.of(text);
    let is_placeholder = span.before(text, 1).ends_with(['<', '{', '$']) && span.after(text, 1) != ".";
    LENGTHS.contains(&name.len())
        && !span.before(text, 2).ends_with(char::is_lowercase)
        && !span.after(text, 2).starts_with(char::is_lowercase)
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !is_placeholder
        && !is_software_word(name)
        && !parts(name).any(|part| EXAMPLE_PARTS.iter().any(|example| part.eq_ignore_ascii_case(example)))
}

/// How sure it is that the name at `span` is a slip, if the code has only `misname`. Nothing if the text corrects the name.
pub(crate) fn judge_name(input: &SpellInput<'_>, span: Span, misname: &Misname) -> Option<Basis> {
    let context = WordContext::new(input, span);
    if tokens(context.passage.of(context.text)).any(|it| it == misname.meant) || mention::is_about_spelling(&context) {
        return None;
    }
    // An earlier change may have taken the name out, and a plain word may be any program's.
    let may_be_meant =
        mention::is_retired(&context) || mention::is_about_renaming(&context) || is_common_word(context.word());
    Some(if misname.is_proven && (misname.is_in_diff || !may_be_meant) { Basis::Inferred } else { Basis::Doubtful })
}
