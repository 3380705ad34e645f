//! The one place that reads a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::Failure;
use crate::source::{DecodeError, MAX_BYTES, Source};

pub(crate) fn read_file(path: &Path) -> Result<Source, Failure> {
    let failure = |error: io::Error| Failure::in_file(path, format_args!("cannot read it: {error}"));
    let file = File::open(path).map_err(failure)?;
    let size = usize::try_from(file.metadata().map_err(failure)?.len()).unwrap_or(usize::MAX);
    if size > MAX_BYTES {
        return Err(Failure::in_file(path, DecodeError::TooLarge));
    }
    read(file, size, path)
}

/// For standard input, `path` is the name that it stands for.
pub(crate) fn read_changelog(path: &Path, is_standard_input: bool) -> Result<Source, Failure> {
    let source = if is_standard_input { read(io::stdin().lock(), 0, path) } else { read_file(path) }?;
    expect_markdown(path, &source.text).map(|()| source)
}

fn read(reader: impl Read, expected_size: usize, name: &Path) -> Result<Source, Failure> {
    let mut bytes = Vec::with_capacity(expected_size + 1);
    // One byte past the limit is enough to refuse, however much more there is.
    let outcome = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    outcome.map_err(|error| Failure::in_file(name, format_args!("cannot read it: {error}")))?;
    Source::decode(bytes).map_err(|error| Failure::in_file(name, error))
}

/// Refuses the changelog formats that would be misread as Markdown.
pub(crate) fn expect_markdown(path: &Path, text: &str) -> Result<(), Failure> {
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_ascii_lowercase());
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let format = match extension.as_deref() {
        Some("md" | "markdown" | "mdx") => return Ok(()),
        Some("rst" | "rest") => "reStructuredText",
        Some("adoc" | "asciidoc") => "AsciiDoc",
        Some("rdoc") => "RDoc",
        Some("org") => "Org",
        Some("html" | "htm" | "xml") => "HTML or XML",
        Some("yaml" | "yml" | "json" | "toml") => "a data file",
        _ if path.ends_with("debian/changelog") || first_line.contains("; urgency=") => "a Debian changelog",
        _ => return Ok(()),
    };
    Err(Failure::in_file(path, format_args!("this is {format}, and changelint reads only Markdown")))
}
