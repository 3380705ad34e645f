//! `--positions-in`: moves findings to where their lines are in another revision.
//!
//! GitHub checks out a trial merge, but shows annotations on the pull request's own files.

use std::path::Path;

use similar::DiffTag;

use crate::finding::Finding;
use crate::shell::error::RunError;
use crate::shell::git::{Repository, Tree};
use crate::text::{Lines, Source, Span, Unit, line_differ};

/// The revision that the report is to count in.
pub(super) struct Positions {
    repository: Repository,
    files: Tree,
}

impl Positions {
    pub fn open(revision: &str) -> Result<Self, RunError> {
        let repository = Repository::find("the positions of --positions-in")?;
        Ok(Self { files: repository.tree(&repository.commit(revision)?)?, repository })
    }

    /// Gives the text that `findings` then count in. That stays `own` if the revision has no such file.
    pub fn relocate(&self, path: &Path, own: Source, findings: &mut [Finding]) -> Result<Source, RunError> {
        let Some(place) = self.repository.locate(path).filter(|_| !findings.is_empty()) else { return Ok(own) };
        let Some(Some(blob)) = self.files.get(&place) else { return Ok(own) };
        let Ok(other) = Source::decode(&self.repository.read(blob)?) else { return Ok(own) };
        let map = LineMap::new(&own.text, &other.text);
        for finding in findings {
            finding.span = map.nearest(finding.span);
            finding.node = map.nearest(finding.node);
            finding.evidence.take_if(|label| !map.shift(&mut label.span));
            finding.fix.take_if(|fix| !map.shift(&mut fix.span));
            if !finding.line_edits.iter_mut().all(|edit| map.shift_lines(&mut edit.span)) {
                finding.line_edits.clear();
            }
        }
        Ok(other)
    }
}

/// Pairs the lines of two texts, whatever ends them.
struct LineMap<'t> {
    from: Lines<'t>,
    to: Lines<'t>,
    /// For each line of `from`: the number of the same line in `to`, or else of the line at which it is missing.
    partners: Vec<Result<usize, usize>>,
}

impl<'t> LineMap<'t> {
    fn new(from: &'t str, to: &'t str) -> Self {
        let (from, to) = (Lines::new(from, Unit::Character), Lines::new(to, Unit::Character));
        let (old, new) = (contents(&from), contents(&to));
        let diff = line_differ().diff_slices(&old, &new);
        let partners = diff.ops().iter().map(|it| it.as_tag_tuple()).flat_map(|(tag, old, new)| {
            (0..old.len()).map(move |index| match tag {
                DiffTag::Equal => Ok(new.start + index + 1),
                _ => Err(new.start + index.min(new.len().saturating_sub(1)) + 1),
            })
        });
        let partners = partners.collect();
        Self { from, to, partners }
    }

    /// Moves `span`, and tells whether the other text has its lines unchanged.
    fn shift(&self, span: &mut Span) -> bool {
        let Some((start, end)) = self.offset(span.start()).ok().zip(self.offset(span.end()).ok()) else { return false };
        let moved = Span::new(start, end);
        let is_same = span.of(self.from.text()).lines().eq(moved.of(self.to.text()).lines());
        *span = moved;
        is_same
    }

    /// The same for whole lines with their line ends. The place for new lines needs those on both sides of it.
    fn shift_lines(&self, lines: &mut Span) -> bool {
        let number = |offset| self.from.position(offset).line;
        let (first, last) = (number(lines.start()), number(lines.end().saturating_sub(1)));
        let (top, bottom) = (first.min(last), first.max(last));
        let Some(&Ok(partner)) = self.partners.get(top - 1) else { return false };
        let start_of = |own: usize| self.to.line(partner + own - top).start();
        let is_same = (top..=bottom).all(|own| self.partners.get(own - 1) == Some(&Ok(partner + own - top)));
        *lines = Span::new(start_of(first), start_of(if lines.is_empty() { first } else { last + 1 }));
        is_same
    }

    fn nearest(&self, span: Span) -> Span {
        let offset = |offset| self.offset(offset).unwrap_or_else(|near| near);
        Span::new(offset(span.start()), offset(span.end()))
    }

    /// The same place in the other text, or else the start of the nearest line.
    fn offset(&self, offset: usize) -> Result<usize, usize> {
        let number = self.from.position(offset).line;
        let own = self.from.line(number);
        let partner = self.partners.get(number - 1).ok_or(self.to.text().len())?;
        let start = partner.map_err(|near| self.to.line(near).start()).map(|same| self.to.line(same).start())?;
        Ok(start + offset.min(own.end()) - own.start())
    }
}

fn contents<'l>(lines: &'l Lines<'_>) -> Vec<&'l str> {
    let text = lines.text();
    (1..=lines.position(text.len()).line).map(|number| lines.line(number).of(text)).collect()
}
