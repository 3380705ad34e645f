//! The published releases that a change keeps, but not as they were.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::Piece;
use crate::changelog::model::Changelog;
use crate::text::{Sorted, Span};

#[derive(Clone)]
pub(crate) struct EditedRelease {
    /// Its first line that differs, or its last if only later ones are gone.
    pub span: Span,
    pub name: String,
}

/// Each changelog comes with its lines. `published` names releases of the first.
pub(super) fn edited_releases(
    [base, head]: [(&Changelog, &[Piece<'_>]); 2],
    published: &FxHashSet<&str>,
) -> Vec<EditedRelease> {
    let (old, new) = (lines_by_release(base, published), lines_by_release(head, published));
    let edited = |(name, lines): (&&str, &Vec<&Piece<'_>>)| {
        let old = old.get(name)?;
        let same = old.iter().zip(lines).take_while(|(old, new)| old.text == new.text).count();
        let line = lines.get(same).or(lines.last().filter(|_| same < old.len()))?;
        Some(EditedRelease { span: line.span, name: (*name).to_owned() })
    };
    let mut edited: Vec<_> = new.iter().filter_map(edited).collect();
    edited.sort_by_key(|release| release.span);
    edited
}

/// Link definitions belong to no release, wherever they stand.
fn lines_by_release<'p, 't>(
    (changelog, lines): (&Changelog, &'p [Piece<'t>]),
    wanted: &FxHashSet<&str>,
) -> FxHashMap<&'t str, Vec<&'p Piece<'t>>> {
    let mut releases: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for own in lines.chunk_by(|one, next| one.release == next.release).filter(|it| wanted.contains(it[0].release)) {
        let notes = own.iter().filter(|line| changelog.document.definitions.holding(line.span.start()).is_none());
        releases.entry(own[0].release).or_default().extend(notes);
    }
    releases
}
