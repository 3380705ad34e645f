//! `substitute`: no term in a field has a preferred form.

use memchr::memmem::Finder;

use super::{FIELD, Kind, KindType, add_within_limit, main_field};
use crate::rule::key::{Shape, key};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::template::Violation;
use crate::spelling::{SpellInput, is_verbatim};
use crate::text::Span;
use crate::text::toml::{Result, TomlValue};

struct Substitute {
    field: Field,
    terms: Vec<(Finder<'static>, String)>,
}

pub(super) const KIND: KindType = KindType {
    name: "substitute",
    about: "No term may stand in place of its preferred form.",
    options: &[&[FIELD, key("terms", Shape::Map(&Shape::Text), "Each term, with its preferred form.")]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Kind> {
    let field = main_field(options, on)?;
    let term = |(term, preferred): &(TomlValue, TomlValue)| match term.text()? {
        "" => Err(term.error("a term cannot be empty")),
        text => Ok((Finder::new(text).into_owned(), preferred.string()?)),
    };
    let options =
        Substitute { field, terms: options.require("terms")?.pairs()?.iter().map(term).collect::<Result<_>>()? };
    Ok(Kind::new(&["match", "preferred"], move |nodes| options.violations(nodes)))
}

impl Substitute {
    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let document = &nodes.context.changelog.document;
        let input = SpellInput::new(document);
        // A check that reads code or URLs means them.
        let is_kept =
            |span: Span| document.prose.get(span.range()) == Some(span.of(&document.text)) && is_verbatim(&input, span);
        let mut violations = Vec::new();
        for (term, preferred) in &self.terms {
            nodes.for_each_passage(self.field, |index, value| {
                let found =
                    term.find_iter(value.text.as_bytes()).map(|start| Span::new(start, start + term.needle().len()));
                for span in
                    found.filter(|&span| stands_alone(&value.text, span) && !is_part_of(&value.text, span, preferred))
                {
                    let found = value.slice(span);
                    if found.span.is_some_and(is_kept) {
                        continue;
                    }
                    let violation = Violation::new(index, found.span)
                        .with("match", found)
                        .with("preferred", Value::computed(preferred.clone()));
                    add_within_limit(nodes, &mut violations, [violation]);
                }
            });
        }
        violations
    }
}

/// Whether the term is a whole word, and no part of a handle, a path or a host name such as `k8s.io`.
fn stands_alone(text: &str, span: Span) -> bool {
    let continues = |mut neighbours: std::str::Chars<'_>, next: fn(&mut std::str::Chars<'_>) -> Option<char>| match next(
        &mut neighbours,
    ) {
        Some('.' | '/') => next(&mut neighbours).is_some_and(|beyond| beyond.is_ascii_alphanumeric()),
        neighbour => neighbour.is_some_and(|it| it.is_ascii_alphanumeric() || it == '@'),
    };
    let (before, after) = (span.before(text, 2), span.after(text, 2));
    let is_joined =
        [before, after].iter().any(|side| side.contains('_') && side.contains(|c: char| c.is_ascii_alphanumeric()));
    !is_joined && !continues(before.chars(), |side| side.next_back()) && !continues(after.chars(), |side| side.next())
}

/// `Node` inside `Node.js` already has its preferred form.
fn is_part_of(text: &str, span: Span, preferred: &str) -> bool {
    preferred.match_indices(span.of(text)).any(|(offset, _)| {
        span.start()
            .checked_sub(offset)
            .and_then(|start| text.get(start..))
            .is_some_and(|rest| rest.starts_with(preferred))
    })
}
