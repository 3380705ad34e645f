//! Titles, lists and indentation in reStructuredText.

use rustc_hash::FxHashMap;

use super::report::Report;
use crate::finding::Safety;
use crate::rule::node::LintContext;
use crate::syntax::Item;
use crate::text::Span;

/// Under fewer marks than this, a line is text, and may never have been meant as a title.
const SHORTEST_UNDERLINE: usize = 4;

pub(super) fn underline(context: &LintContext<'_>, report: &mut Report<'_>) {
    for underline in &context.changelog.document.underlines {
        let title = underline.title.of(context.text());
        let Some(fitted) = underline.refitted(context.text(), title) else { continue };
        let (message, help) = match underline.shortfall(title) {
            0 => ("the lines above and below this title differ in length", "make them equally long".to_owned()),
            columns => ("this underline is shorter than its title", format!("lengthen it by {columns}")),
        };
        let safety = if underline.span.len() < SHORTEST_UNDERLINE { Safety::Unsafe } else { Safety::Safe };
        report.add(underline.span, message).help(help).fix(underline.heading(), fitted, safety);
    }
}

pub(super) fn title_level(context: &LintContext<'_>, report: &mut Report<'_>) {
    for underline in context.changelog.document.underlines.iter().filter(|it| it.is_first_skip) {
        let (title, step) = (context.quote(underline.title), underline.step);
        report
            .add(underline.span, format!("with this underline, `{title}` lies {step} levels under the title before it"))
            .help("underline all titles of one rank with the same mark");
    }
}

pub(super) fn title_after_text(context: &LintContext<'_>, report: &mut Report<'_>) {
    for underline in context.changelog.document.underlines.iter().filter(|it| it.follows_text) {
        report
            .add(underline.title, "without a blank line above it, this title is a part of the text before it")
            .within(underline.span)
            .help("add a blank line above it")
            .fix(underline.heading(), format!("\n{}", underline.heading().of(context.text())), Safety::Unsafe);
    }
}

pub(super) fn bullet_changed(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (text, items) = (context.text(), &context.changelog.document.items);
    let bullet = |item: &Item| Some(item.marker(text).of(text)).filter(|marker| marker.chars().count() == 1);
    // By their parent: the last item, and the bullet that its list began with.
    let mut lists: FxHashMap<_, (&Item, _)> = FxHashMap::default();
    for item in items {
        let is_directly_above = |above: &Item| {
            let gap = Span::new(above.span.end(), item.span.start()).of(text);
            above.margin(text) == item.margin(text)
                && gap.strip_prefix('\n').is_some_and(|it| it.trim_matches(' ').is_empty())
        };
        let above = lists.get(&item.parent).copied().filter(|(above, _)| is_directly_above(above));
        let usual = above.map_or(bullet(item), |(_, usual)| usual);
        lists.insert(item.parent, (item, usual));
        let is_changed = |own: &&str| above.is_some_and(|(above, _)| bullet(above) != Some(own));
        if let Some((_, usual)) = bullet(item).filter(is_changed).zip(usual).filter(|(own, usual)| own != usual) {
            let draft =
                report.add(item.marker(text), "another bullet starts another list, which needs a blank line above it");
            draft.within(item.span).help(format!("write `{usual}`, as the entries above do")).guess(Some(usual));
        }
    }
}

pub(super) fn indentation(context: &LintContext<'_>, report: &mut Report<'_>) {
    for line in &context.changelog.document.misalignments {
        let message = match line.column.checked_sub(line.expected_column) {
            None => "this line is indented less than its entry's text, and so ends the list",
            // Under a single line, more indentation makes a definition, which may be meant.
            Some(columns) if columns == 1 || line.lines_above >= 2 => {
                "this line is indented more than its entry's text"
            }
            Some(_) => continue,
        };
        report.add_on(line.span, message).help("start it in the same column as the text above it");
    }
}
