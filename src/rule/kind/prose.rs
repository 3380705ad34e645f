//! The kinds that offer what `spelling` finds in running text.

use super::{FIELD, Kind, KindType, add_within_limit, main_field};
use crate::rule::key::{Shape, key, names_of};
use crate::rule::node::{Nodes, Value};
use crate::rule::template::Violation;
use crate::spelling::{Basis, Garbled, Misspelling, look_alikes, wrong_articles, wrongly_decoded};
use crate::text::{Cursor, Span};

const SUBJECTS: [(&str, bool); 2] = [("words", false), ("identifiers", true)];
const BASES: [(&str, Basis); 3] =
    [("listed", Basis::Listed), ("inferred", Basis::Inferred), ("doubtful", Basis::Doubtful)];

type Cause = for<'t> fn(&'t str) -> Box<dyn Iterator<Item = Garbled> + 't>;
const CAUSES: [(&str, Cause); 2] =
    [("decoding", |text| Box::new(wrongly_decoded(text))), ("look-alike", |text| Box::new(look_alikes(text)))];

pub(super) const SPELLING: KindType = KindType {
    name: "spelling",
    about: "The node must hold no misspelling.",
    options: &[&[
        key("of", Shape::Choice(|| names_of(&SUBJECTS)), "What is checked. By default, both are."),
        key(
            "basis",
            Shape::OneOrMore(&Shape::Choice(|| names_of(&BASES))),
            "How a misspelling is known. By default, any way counts.",
        ),
    ]],
    read: |options, _| {
        let of_identifiers = options.optional("of", |name| name.choice("choice", &SUBJECTS))?;
        let bases: Option<Vec<_>> = options
            .optional("basis", |names| names.one_or_more().iter().map(|it| it.choice("basis", &BASES)).collect())?;
        let is_wanted = move |it: &Misspelling| {
            of_identifiers.is_none_or(|wanted| wanted == it.is_identifier)
                && bases.as_ref().is_none_or(|wanted| wanted.contains(&it.basis))
        };
        Ok(Kind::new(&["word", "corrections", "correction"], move |nodes| misspellings(nodes, &is_wanted)))
    },
};

pub(super) const ARTICLE: KindType = KindType {
    name: "article",
    about: "`a` and `an` must suit the next word.",
    options: &[&[FIELD]],
    read: |options, on| {
        let field = main_field(options, on)?;
        Ok(Kind::new(&["article", "word", "correction"], move |nodes| {
            let mut violations = Vec::new();
            nodes.for_each_passage(field, |index, value| {
                let wrong = wrong_articles(&value.text).map(|(article, word, right)| {
                    Violation::new(index, value.slice(Span::new(article.start(), word.end())).span)
                        .with("article", value.slice(article))
                        .with("word", value.slice(word))
                        .with("correction", Value::computed(right))
                });
                add_within_limit(nodes, &mut violations, wrong);
            });
            violations
        }))
    },
};

pub(super) const GARBLED: KindType = KindType {
    name: "garbled",
    about: "The field must hold no garbled characters.",
    options: &[&[FIELD, key("by", Shape::Choice(|| names_of(&CAUSES)), "What garbled them.")]],
    read: |options, on| {
        let (field, find) = (main_field(options, on)?, options.require("by")?.choice("cause", &CAUSES)?);
        Ok(Kind::new(&["match", "correction"], move |nodes| {
            let mut violations = Vec::new();
            nodes.for_each_passage(field, |index, value| {
                let wrong = find(&value.text).map(|Garbled { span, meant }| {
                    let found = value.slice(span);
                    Violation::new(index, found.span)
                        .with("match", found)
                        .with("correction", meant.map(Value::computed))
                });
                add_within_limit(nodes, &mut violations, wrong);
            });
            violations
        }))
    },
};

fn misspellings<'s>(nodes: &Nodes<'s>, is_wanted: impl Fn(&Misspelling) -> bool) -> Vec<Violation<'s>> {
    let all = nodes.context.misspellings();
    if !all.iter().any(&is_wanted) {
        return Vec::new();
    }
    // Where nodes nest, a word belongs to the innermost, which comes last.
    let (mut holders, mut unread) = (vec![None; all.len()], Cursor::new(all));
    for (index, extent) in nodes.extents().into_iter().enumerate() {
        holders[unread.indices_in(extent)].fill(Some(index));
    }
    let violation = |index: usize, Misspelling { span, corrections, evidence, is_link_target, .. }: &'s Misspelling| {
        let only = corrections.first().filter(|_| corrections.len() == 1 && !is_link_target);
        let mut violation = Violation::new(index, Some(*span)).evidence(*evidence);
        violation.is_learned = true;
        violation
            .with("word", Value::at(nodes.context.text(), *span))
            .with("corrections", Value::computed(corrections.join("` or `")))
            .with("correction", only.map(Value::computed))
    };
    let wanted = holders.into_iter().zip(all).filter(|(_, it)| is_wanted(it));
    let mut violations: Vec<_> = wanted.filter_map(|(holder, it)| Some(violation(holder?, it))).collect();
    violations.sort_by_key(|violation| violation.node);
    violations
}
