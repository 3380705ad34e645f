//! `article`: each `a` and `an` in a field suits the next word.

use super::common::{FIELD, Kind, KindType, add_within_limit, main_field, names};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::violation::Violation;
use crate::spelling::wrong_articles;
use crate::text::Span;
use crate::text::toml::{Result, TomlValue};

struct Article {
    field: Field,
}

pub(super) const KIND: KindType =
    KindType { name: "article", about: "`a` and `an` must suit the next word.", options: &[&[FIELD]], read };

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Article { field: main_field(options, on)? }))
}

impl Kind for Article {
    fn variables(&self) -> Vec<String> {
        names(&["article", "word", "correction"])
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let mut violations = Vec::new();
        nodes.for_each_passage(self.field, |index, value| {
            let wrong = wrong_articles(&value.text).map(|(article, word, right)| {
                Violation::new(index, value.slice(Span::new(article.start(), word.end())).span)
                    .with("article", value.slice(article))
                    .with("word", value.slice(word))
                    .with("correction", Value::computed(right))
            });
            add_within_limit(nodes, &mut violations, wrong);
        });
        violations
    }
}
