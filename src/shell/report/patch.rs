//! The fixes of a report as a patch, for a contributor who has not installed changelint.

use std::time::Duration;

use similar::{Algorithm, TextDiff};

use super::FileReport;
use crate::finding::{Finding, Safety};

/// The unchanged lines on each side of a change.
pub(super) const CONTEXT: usize = 3;
/// After this long, the search for the shortest patch settles for a longer one.
const PATIENCE: Duration = Duration::from_secs(2);

/// A unified diff of the file at `path`. Empty if the texts are the same.
pub(crate) fn unified_diff(path: &str, before: &str, after: &str) -> String {
    let diff = TextDiff::configure().algorithm(Algorithm::Patience).timeout(PATIENCE).diff_lines(before, after);
    let path = path.replace(char::is_control, "\u{fffd}");
    diff.unified_diff().context_radius(CONTEXT).header(&format!("a/{path}"), &format!("b/{path}")).to_string()
}

/// It has the safe fixes, and those whose line the report tells the reader to write. Of two that overlap, the first.
pub(super) fn of_fixes(file: &FileReport, path: &str) -> String {
    let is_wanted = |it: &&Finding| it.corrected.is_some() || it.fix().is_some_and(|fix| fix.safety == Safety::Safe);
    let mut fixes: Vec<_> = file.findings.iter().filter(is_wanted).filter_map(Finding::fix).collect();
    fixes.sort_by_key(|fix| (fix.span.start(), fix.span.end()));
    fixes.dedup();
    let (before, mut after, mut copied) = (file.lines.text(), String::new(), 0);
    for fix in fixes {
        if let Some(kept) = before.get(copied..fix.span.start()) {
            after.extend([kept, &fix.replacement]);
            copied = fix.span.end();
        }
    }
    after.push_str(before.get(copied..).unwrap_or_default());
    unified_diff(path, before, &after)
}
