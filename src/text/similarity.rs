//! How far one name is from another.

/// One slip of the fingers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Two neighbouring letters changed places.
    Swapped,
    /// A letter was typed twice.
    Doubled,
    /// A double letter was typed once.
    Undoubled,
    Omitted,
    Extra,
    Wrong,
}

impl Edit {
    pub const NAMED: [(&str, Self); 6] = [
        ("swapped", Self::Swapped),
        ("doubled", Self::Doubled),
        ("undoubled", Self::Undoubled),
        ("omitted", Self::Omitted),
        ("extra", Self::Extra),
        ("wrong", Self::Wrong),
    ];
}

/// The one slip that turns `meant` into `typed`, and where in `typed` it is. A slip in a digit is another name.
pub(crate) fn edit_between(typed: &str, meant: &str) -> Option<(Edit, usize)> {
    let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
    let at = typed.iter().zip(meant).take_while(|(one, other)| one == other).count();
    let previous = typed[..at].last();
    let (edit, letters) = match (&typed[at..], &meant[at..]) {
        ([extra, rest @ ..], other) if rest == other => {
            (if previous == Some(extra) { Edit::Doubled } else { Edit::Extra }, [extra; 2])
        }
        (rest, [lost, other @ ..]) if rest == other => {
            (if previous == Some(lost) { Edit::Undoubled } else { Edit::Omitted }, [lost; 2])
        }
        ([wrong, rest @ ..], [right, other @ ..]) if rest == other => (Edit::Wrong, [wrong, right]),
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b, rest) == (d, c, other) => (Edit::Swapped, [a, b]),
        _ => return None,
    };
    letters.iter().all(|letter| letter.is_ascii() && !letter.is_ascii_digit()).then_some((edit, at))
}

/// The candidate that `name` was most likely meant to be, if one is close.
pub(crate) fn nearest<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let name = name.get(..name.floor_char_boundary(200))?.to_lowercase();
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&name, &candidate);
        let is_part =
            name.len().min(candidate.len()) >= 3 && (candidate.contains(&name) || name.starts_with(&candidate));
        (edits <= name.len().div_ceil(3) || is_part).then_some(edits)
    };
    let scored = candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate)));
    scored.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}
