//! The corrections of a report as a patch, for a contributor who has not installed changelint.

use super::{FileReport, ReportContext};
use crate::lint::apply;
use crate::text::{is_harmless, line_differ};

/// The unchanged lines on each side of a change.
pub(super) const CONTEXT: usize = 3;

/// A unified diff of the file at `path`, which is new if it has no text `before`. Empty if the texts are the same.
pub(crate) fn unified_diff(path: &str, before: Option<&str>, after: &str) -> String {
    let diff = line_differ().diff_lines(before.unwrap_or_default(), after);
    let path = path.replace(char::is_control, "\u{fffd}");
    let old_name = before.map_or_else(|| "/dev/null".to_owned(), |_| format!("a/{path}"));
    diff.unified_diff().context_radius(CONTEXT).header(&old_name, &format!("b/{path}")).to_string()
}

/// Nothing if it could not be printed as it is, and so would not apply.
pub(super) fn of_corrections(file: &FileReport, context: &ReportContext<'_>) -> Option<String> {
    let patch = match &file.new_file {
        Some(new) => unified_diff(&context.place_in_repository(&new.path)?, None, &new.text),
        None => {
            let (mark, before) = (file.mark?, file.lines.text());
            let after = apply(before, file.findings.iter().flat_map(|finding| &finding.line_edits));
            unified_diff(
                &context.place_in_repository(&file.path)?,
                Some(&[mark, before].concat()),
                &[mark, &after].concat(),
            )
        }
    };
    patch.lines().all(is_harmless).then_some(patch)
}
