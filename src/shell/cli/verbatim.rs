//! Prints whole lines of a changelog, as a patch and release notes do.

use std::fs::File;
use std::io::{self, Write};

use super::console::Console;
use crate::shell::error::RunError;
use crate::text::printable;

/// A file gets `text` as it is. A terminal or a pipe, which may lead to a CI log, gets nothing that it would obey.
pub(super) fn write_document(text: &str, console: &mut Console) -> Result<(), RunError> {
    if is_redirected_to_file() {
        return Ok(console.write_all(text.as_bytes())?);
    }
    let mut is_altered = false;
    for whole in text.split_inclusive(['\n', '\r']) {
        let line = whole.trim_end_matches(['\n', '\r']);
        let harmless = printable(line);
        let is_harmless = harmless == line.replace('\t', " ");
        is_altered |= !is_harmless;
        write!(console, "{}{}", if is_harmless { line } else { &harmless }, &whole[line.len()..])?;
    }
    if is_altered {
        console.note(
            "note: characters that a terminal or a CI log would obey were replaced; redirect to a file to keep them",
        );
    }
    Ok(())
}

fn is_redirected_to_file() -> bool {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.and_then(|handle| File::from(handle).metadata()).is_ok_and(|metadata| metadata.is_file())
}
