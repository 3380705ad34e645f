//! Follows the lines that fixes rewrite, from round to round.

use crate::finding::{Finding, Fix};
use crate::text::{Lines, Span};

/// Whole lines, without the last line end, before the first round and after the last. They hold a finding and all that
/// its fix changes, so that they can be taken or left as one.
#[derive(Clone, Copy)]
pub(super) struct Rewrite {
    pub old: Span,
    pub new: Span,
}

/// Lines of the present text, and by how many bytes they differ from the first and from the next.
struct Stretch {
    span: Span,
    grown: isize,
    growing: isize,
}

impl Rewrite {
    /// Those of the text that `fixes` make of the one in `lines`, which has the `earlier` ones.
    pub fn after(earlier: &[Self], lines: &Lines<'_>, fixes: &[(&Finding, &Fix)]) -> Vec<Self> {
        let growth = |old: usize, new: usize| new.cast_signed() - old.cast_signed();
        let line_at = |offset| lines.line(lines.position(offset).line);
        let earlier =
            earlier.iter().map(|it| Stretch { span: it.new, grown: growth(it.old.len(), it.new.len()), growing: 0 });
        let new = fixes.iter().map(|(finding, fix)| {
            let (start, end) = (finding.span.start().min(fix.span.start()), finding.span.end().max(fix.span.end()));
            let span = Span::new(line_at(start).start(), line_at(end).end().max(end));
            Stretch { span, grown: 0, growing: growth(fix.span.len(), fix.replacement.len()) }
        });
        let mut stretches: Vec<_> = earlier.chain(new).collect();
        stretches.sort_by_key(|stretch| stretch.span);
        stretches.dedup_by(|next, kept| {
            let joins = next.span.start() <= kept.span.end();
            if joins {
                kept.span.set_end(kept.span.end().max(next.span.end()));
                (kept.grown, kept.growing) = (kept.grown + next.grown, kept.growing + next.growing);
            }
            joins
        });
        let shifted = |span: Span, start: isize, end: isize| {
            Span::new(span.start().saturating_add_signed(start), span.end().saturating_add_signed(end))
        };
        let rewrites = stretches.into_iter().scan((0, 0), |(back, on), Stretch { span, grown, growing }| {
            let rewrite = Self { old: shifted(span, *back, *back - grown), new: shifted(span, *on, *on + growing) };
            (*back, *on) = (*back - grown, *on + growing);
            Some(rewrite)
        });
        rewrites.collect()
    }
}
