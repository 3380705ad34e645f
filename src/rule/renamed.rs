//! The names that released rules may use, each with the name that it has now. They keep working, silently.

use crate::text::toml::{Result, TomlValue, ValueKind};

/// Where a name stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// It is a key of a check.
    Check,
    /// It is a key in these tables of a check.
    Options(&'static [&'static str]),
    /// It is a field, of any node that has the new name.
    Field,
}

const HABIT: Place = Place::Options(&["habit"]);
const THRESHOLD: Place = Place::Options(&["habit", "consistent"]);

/// The place, the old name and the new one.
pub(crate) const RENAMED: [(Place, &str, &str); 27] = [
    (Place::Check, "only", "report-when"),
    (Place::Check, "except", "report-unless"),
    (Place::Options(&["habit", "consistent", "ordered", "unique"]), "among", "group-by"),
    (THRESHOLD, "share", "min-percent"),
    (THRESHOLD, "minimum", "min-count"),
    (HABIT, "company", "confirm-by"),
    (HABIT, "lead", "confirm-margin"),
    (HABIT, "kin", "excuse-by"),
    (Place::Options(&["consistent"]), "run", "max-run"),
    (Place::Options(&["near-miss"]), "slips", "edits"),
    (Place::Options(&["near-miss"]), "words", "skip-real-words"),
    (Place::Field, "block", "removal-range"),
    (Place::Field, "lead", "own-text"),
    (Place::Field, "opening", "first-words"),
    (Place::Field, "opening", "marker-and-space"),
    (Place::Field, "cites", "reference-ids"),
    (Place::Field, "cited", "has-reference"),
    (Place::Field, "links", "has-link"),
    (Place::Field, "ending", "last-40-bytes"),
    (Place::Field, "signature", "author-name"),
    (Place::Field, "route", "link-kind"),
    (Place::Field, "onward", "text-and-after"),
    (Place::Field, "backward", "before-and-text"),
    (Place::Field, "span", "direction"),
    (Place::Field, "deeper", "below-neighbour"),
    (Place::Field, "step", "levels-below-parent"),
    (Place::Field, "age", "newer-releases"),
];

/// What a field that was called `old` may be called now.
pub(super) fn new_field_names(old: &str) -> impl Iterator<Item = &'static str> {
    RENAMED.iter().filter(move |(place, name, _)| *place == Place::Field && *name == old).map(|&(.., new)| new)
}

/// What a key of a check is called now.
pub(super) fn new_key_name(key: &str) -> &str {
    RENAMED.iter().find(|(place, old, _)| *place == Place::Check && *old == key).map_or(key, |&(.., new)| new)
}

/// Gives the keys of `check`, and those of its options, their new names.
pub(super) fn rename_keys(check: &mut TomlValue) -> Result<()> {
    rename(check, |place| place == Place::Check)?;
    let ValueKind::Table(pairs) = &mut check.kind else { return Ok(()) };
    pairs.iter_mut().try_for_each(|(key, options)| {
        let table = key.text()?;
        rename(options, |place| matches!(place, Place::Options(tables) if tables.contains(&table)))
    })
}

fn rename(table: &mut TomlValue, is_here: impl Fn(Place) -> bool) -> Result<()> {
    let ValueKind::Table(pairs) = &mut table.kind else { return Ok(()) };
    for index in 0..pairs.len() {
        let name = pairs[index].0.text()?;
        let Some(&(_, old, new)) = RENAMED.iter().find(|&&(place, old, _)| old == name && is_here(place)) else {
            continue;
        };
        if pairs.iter().any(|(key, _)| key.text().is_ok_and(|key| key == new)) {
            return Err(pairs[index].0.error(format!("`{old}` is another name for `{new}`")).help("keep only one"));
        }
        pairs[index].0.kind = ValueKind::String(new.into());
    }
    Ok(())
}
