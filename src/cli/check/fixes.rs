//! Where fixes go: into the file, to standard output, or into a patch.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use similar::{Algorithm, TextDiff};

use super::job::Mended;
use super::targets::Target;
use crate::cli::console::Console;
use crate::cli::document::write_document;
use crate::failure::Failure;
use crate::fix::Applied;
use crate::quote::abridged;
use crate::replace::replace;

/// After this long, the search for the shortest patch settles for a longer one.
const PATIENCE: Duration = Duration::from_secs(2);
/// The most characters of an edit that are listed.
const LONGEST_QUOTE: usize = 60;

/// Replaces the file and lists the fixes. The text of standard input goes to standard output, fixed or not.
pub(super) fn save(target: &Target, mended: &Mended, console: &mut Console) -> Result<(), Failure> {
    let bytes = || mended.source.encode(&mended.text).map_err(|error| Failure::in_file(&target.path, error));
    if target.is_standard_input {
        console.write_all(&bytes()?)?;
    } else if !mended.applied.is_empty() {
        replace(&target.path, &bytes()?)?;
    }
    for Applied { rule, line, removed, inserted } in &mended.applied {
        console.note(&format!("{}:{line}: fixed {rule}: {}", target.path.display(), edit(removed, inserted)));
    }
    Ok(())
}

pub(super) fn write_patch(path: &Path, mended: &Mended, console: &mut Console) -> Result<(), Failure> {
    if mended.applied.is_empty() {
        return Ok(());
    }
    // With its byte order mark, so that the patch applies.
    let stored = |text: &str| {
        let bytes = mended.source.encode(text).ok();
        bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| text.to_owned())
    };
    let (before, after) = (stored(&mended.source.text), stored(&mended.text));
    let diff = TextDiff::configure().algorithm(Algorithm::Patience).timeout(PATIENCE).diff_lines(&before, &after);
    let name = path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let name = name.replace(char::is_control, "\u{fffd}");
    write_document(&diff.unified_diff().header(&format!("a/{name}"), &format!("b/{name}")).to_string(), console)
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
