//! Where fixes go: into the file, to standard output, or into a patch.

use std::io::Write;
use std::path::Path;

use super::job::FixedFile;
use crate::lint::Applied;
use crate::shell::cli::console::Console;
use crate::shell::cli::verbatim::write_document;
use crate::shell::error::RunError;
use crate::shell::files::replace;
use crate::shell::project::Target;
use crate::shell::report::unified_diff;
use crate::text::abridged;

/// The most characters of an edit that are listed.
const LONGEST_QUOTE: usize = 60;

/// Replaces the file and lists the fixes. The text of standard input goes to standard output, fixed or not.
pub(super) fn save(target: &Target, fixed_file: &FixedFile, console: &mut Console) -> Result<(), RunError> {
    let FixedFile { source, text, applied } = fixed_file;
    if target.is_standard_input {
        console.write_all(&source.encode(text))?;
    } else if !applied.is_empty() {
        replace(&target.path, &target.bounds, &source.encode(&source.text), &source.encode(text))?;
    }
    for Applied { rule, line, removed, inserted, .. } in applied {
        console.note(&format!("{}:{line}: fixed {rule}: {}", target.path.display(), edit(removed, inserted)));
    }
    Ok(())
}

pub(super) fn write_patch(path: &Path, fixed_file: &FixedFile, console: &mut Console) -> Result<(), RunError> {
    if fixed_file.applied.is_empty() {
        return Ok(());
    }
    // With its byte order mark, so that the patch applies.
    let stored = |text: &str| String::from_utf8(fixed_file.source.encode(text)).unwrap_or_else(|_| text.to_owned());
    let (before, after) = (stored(&fixed_file.source.text), stored(&fixed_file.text));
    let name = path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    write_document(&unified_diff(&name, &before, &after), console)
}

fn edit(removed: &str, inserted: &str) -> String {
    match (quoted(removed), quoted(inserted)) {
        (removed, inserted) if inserted == "``" => format!("removed {removed}"),
        (removed, inserted) if removed == "``" => format!("added {inserted}"),
        (removed, inserted) => format!("{removed} -> {inserted}"),
    }
}

fn quoted(text: &str) -> String {
    format!("`{}`", abridged(text.trim_matches(['\n', '\r']), LONGEST_QUOTE))
}
