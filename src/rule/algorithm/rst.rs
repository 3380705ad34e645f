//! Titles and indentation in reStructuredText.

use super::report::Report;
use crate::finding::Safety;
use crate::rule::node::LintContext;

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
