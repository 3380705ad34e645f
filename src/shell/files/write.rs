//! Writes a file of the user's whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::bounds::Bounds;
use crate::shell::error::RunError;

/// Gives the file at `path`, or the one that it links to, all of `contents`, or else leaves it as it is. It must still
/// hold what it `held` when it was read.
pub(crate) fn replace(path: &Path, bounds: &Bounds, held: &[u8], contents: &[u8]) -> Result<(), RunError> {
    let attempt = || overwrite(&fs::canonicalize(bounds.admit(path)?)?, Some(held), contents);
    attempt().map_err(|error| unwritable(path, &error))
}

/// The same for a file that need not exist, whatever it holds.
pub(crate) fn write_anew(path: &Path, contents: &[u8]) -> Result<(), RunError> {
    let attempt = || {
        let real =
            if path.exists() { fs::canonicalize(Bounds::OwnTree.admit(path)?) } else { std::path::absolute(path) };
        overwrite(&real?, None, contents)
    };
    attempt().map_err(|error| unwritable(path, &error))
}

/// Makes a file with all of `contents`, or else none, and any folder that it needs. It fails if there is one already.
pub(crate) fn create(path: &Path, contents: &[u8]) -> Result<(), RunError> {
    let attempt = || {
        let whole = std::path::absolute(path)?;
        whole.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(staged(&whole, None, contents)?.persist_noclobber(path).map(drop)?)
    };
    attempt().map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> RunError {
    RunError::in_file(path, format_args!("cannot write it: {error}"))
}

fn overwrite(real: &Path, held: Option<&[u8]>, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(real).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        // A rename would get past this, and the user has asked that nothing does.
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    let new = staged(real, old, contents)?;
    // Asked last, so that hardly any time is left for a save to land in.
    if held.is_some_and(|held| !fs::read(real).is_ok_and(|now| now == held)) {
        return Err(io::Error::other("it has changed since it was read, so it was left as it is; run --fix again"));
    }
    new.persist(real).map(drop).map_err(|error| error.error)
}

/// A temporary file beside `real` that holds `contents`, with the owner and the permissions of the `old` file.
fn staged(real: &Path, old: Option<fs::Metadata>, contents: &[u8]) -> io::Result<NamedTempFile> {
    // Opened by hand, because a temporary file is private, and a new file of the user's should not be.
    let create = |path: &Path| fs::File::create_new(path);
    let mut new = tempfile::Builder::new().prefix(".changelint").make_in(real.parent().unwrap_or(real), create)?;
    if let Some(old) = old {
        keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(contents)?;
    new.as_file().sync_all()?;
    Ok(new)
}

/// Matters when root, as in a container, fixes a user's file. Others may not give files away, and need not.
#[cfg(unix)]
fn keep_owner(file: &fs::File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &fs::File, _: &fs::Metadata) {}
