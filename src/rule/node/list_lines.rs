//! Lines that start an entry, or stand where one would.

use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::ListLine;
use crate::text::{Sorted, Span};

const BESIDE: &str = "What the nearest line on that side belongs to: `item`, `heading` or `text`";

pub(super) static LIST_LINE: Table<ListLine> = Table {
    name: "list-line",
    about: "The first line of an entry, or a line of text in a release that is indented no further than that",
    nodes: |context| context.list_lines(),
    columns: &[
        field::<ListLine>("marker", "Its bullet or number, if it starts an entry", &|context, line| {
            context.at(line.marker)
        }),
        field::<ListLine>(
            "mark",
            "Without a marker, a sign such as `–`, `•`, `#` or an unspaced `-` before its words",
            &|context, line| context.at(line.mark(context.text())),
        ),
        field::<ListLine>("content", "The line without its marker or mark", &|context, line| {
            context.at(line.content(context.text()))
        }),
        field::<ListLine>("words", "How many words it has, apart from citations and credits", &|context, line| {
            Some(Value::number(line.word_count(context.changelog)))
        }),
        field::<ListLine>("usual-marker", "The marker of the nearest entry", &|context, line| {
            let item = &context.changelog.document.items[line.nearest_item(context.changelog)?];
            context.at(item.marker(context.text()))
        }),
        field::<ListLine>(
            "cites-like-entry",
            "Whether it starts or ends with a citation, written as in the nearest entry",
            &|context, line| Value::flag(line.cites_like_entry(context.changelog)?),
        ),
        field::<ListLine>(
            "second-marker",
            "Its marker once more, between two texts that would each make an entry",
            &|context, line| context.at(line.second_marker(context.changelog)),
        ),
        field::<ListLine>("above", BESIDE, &|context, line| beside(context, line, -1)),
        field::<ListLine>("below", BESIDE, &|context, line| beside(context, line, 1)),
        field::<ListLine>("blank-above", "Whether a blank line stands directly above it", &|context, line| {
            let gap = Span::new(line.line_beside(context.changelog, -1)?.end() + 1, line.span.start());
            Value::flag(gap.of(context.text()).contains('\n'))
        }),
    ],
};

fn beside<'s>(context: &LintContext<'s>, line: &ListLine, step: isize) -> Option<Value<'s>> {
    let changelog = context.changelog;
    let other = line.line_beside(changelog, step)?.trimmed(context.text()).start();
    // Below, only the start of an item counts: more text of the item that swallowed this line is text.
    let item = changelog.document.items.holding(other).map(|index| changelog.document.items[index].span);
    Some(Value::computed(match item {
        Some(item) if step < 0 || item.start() == other => "item",
        _ if changelog.headings.holding(other).is_some() => "heading",
        _ => "text",
    }))
}
