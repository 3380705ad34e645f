//! The entry that a change lacks, and how to write it.

use super::contents::Fragment;
use super::system::System;
use crate::text::Span;

#[derive(Clone, Default)]
pub(crate) struct MissingEntry {
    pub span: Span,
    /// A changed file that needs it.
    pub changed_path: String,
    /// The path of the fragment to create. Words in capitals are to be filled in.
    pub new_file: Option<String>,
    /// Its text, where that and its whole path are known.
    pub draft: Option<String>,
    /// What may stand for `TYPE` there.
    pub types: Option<String>,
    pub command: Option<String>,
    /// The package that the fragment must name.
    pub package: Option<String>,
    /// In a description, the tag of the block that the entry belongs in.
    pub fence: Option<String>,
    /// Or the heading that it belongs under.
    pub heading: Option<String>,
    /// Whether the author wrote one, which the system would not take.
    pub is_attempted: bool,
}

impl MissingEntry {
    /// `root` is the system's folder as the user knows it, which is empty for the current one.
    pub fn fragment(system: &System, root: &str, pr: Option<&str>, package: Option<String>) -> Self {
        let name = system.new_file.replace("NUMBER", pr.unwrap_or("NUMBER"));
        Self {
            new_file: system.folders().first().map(|folder| {
                [root, folder, &name].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("/")
            }),
            types: system.types_in_name(),
            command: system.command.clone(),
            package,
            ..Self::default()
        }
    }

    /// It lies at the description's own block, if there is one.
    pub fn note(description: &Fragment, text: &str) -> Self {
        let own = description.blocks.first().filter(|block| block.nearest.is_none());
        let tag = own.map(|block| block.span.of(text).trim_start_matches('`')).filter(|tag| !tag.is_empty());
        Self {
            span: description.blocks.first().map_or(description.span, |block| block.span),
            fence: tag.map(str::to_owned).or_else(|| description.system.fence()),
            heading: description.system.heading.clone(),
            is_attempted: !description.is_well_formed() || !description.entries.is_empty(),
            ..Self::default()
        }
    }
}
