//! The one place that reads a file or standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::bounds::Bounds;
use crate::shell::error::RunError;
use crate::syntax::Format;
use crate::text::{DecodeError, MAX_BYTES, Source};

pub(crate) fn read_file(path: &Path, bounds: &Bounds) -> Result<Source, RunError> {
    let failure = |error: io::Error| RunError::in_file(path, format_args!("cannot read it: {error}"));
    let file = bounds.admit(path).and_then(File::open).map_err(failure)?;
    let size = usize::try_from(file.metadata().map_err(failure)?.len()).unwrap_or(usize::MAX);
    if size > MAX_BYTES {
        return Err(RunError::in_file(path, DecodeError::TooLarge));
    }
    read(file, size, path)
}

/// `name` is the path that it stands for.
pub(crate) fn read_standard_input(name: &Path) -> Result<Source, RunError> {
    read(io::stdin().lock(), 0, name)
}

/// The names in `folder`, sorted.
pub(crate) fn file_names(folder: &Path, bounds: &Bounds) -> io::Result<Vec<OsString>> {
    let mut names = bounds.admit(folder)?.read_dir()?.map(|it| Ok(it?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

fn read(reader: impl Read, expected_size: usize, name: &Path) -> Result<Source, RunError> {
    let mut bytes = Vec::with_capacity(expected_size + 1);
    // One byte past the limit is enough to refuse, however much more there is.
    let outcome = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    outcome.map_err(|error| RunError::in_file(name, format_args!("cannot read it: {error}")))?;
    Source::decode(&bytes).map_err(|error| RunError::in_file(name, error))
}

/// The format that the extension of `path` stands for.
pub(crate) fn format_of(path: &Path) -> Option<Format> {
    match extension(path)?.as_str() {
        "md" | "markdown" => Some(Format::Markdown),
        "mdx" => Some(Format::Mdx),
        "rst" | "rest" => Some(Format::Rst),
        _ => None,
    }
}

/// Refuses the changelog formats that would be misread.
pub(crate) fn expect_readable(path: &Path, text: &str) -> Result<(), RunError> {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let format = match extension(path).as_deref() {
        _ if format_of(path).is_some() => return Ok(()),
        Some("adoc" | "asciidoc") => "AsciiDoc",
        Some("rdoc") => "RDoc",
        Some("org") => "Org",
        Some("html" | "htm" | "xml") => "HTML or XML",
        Some("yaml" | "yml" | "json" | "toml") => "a data file",
        _ if path.ends_with("debian/changelog") || first_line.contains("; urgency=") => "a Debian changelog",
        _ if is_gnu_heading(first_line) => "a GNU changelog",
        _ => return Ok(()),
    };
    Err(RunError::in_file(
        path,
        format_args!("this is {format}, and changelint reads only Markdown and reStructuredText"),
    ))
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_ascii_lowercase())
}

/// `2024-01-31  Name  <address>`
fn is_gnu_heading(line: &str) -> bool {
    let is_date = |word: &str| word.len() == 10 && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    line.split_whitespace().next().is_some_and(is_date) && line.contains('@') && line.trim_end().ends_with('>')
}
