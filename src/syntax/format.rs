//! The input formats, and the little that must be written in each one's own syntax.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    #[default]
    Markdown,
    Mdx,
    Rst,
}

impl Format {
    pub const NAMED: [(&str, Self); 3] = [("markdown", Self::Markdown), ("mdx", Self::Mdx), ("rst", Self::Rst)];

    /// For a file whose name does not say. Underlined headings and lists are the same in both, so other marks decide.
    pub fn of_text(text: &str) -> Self {
        let is_line_of = |line: &str, mark| line.len() > 3 && line.bytes().all(|byte| byte == mark);
        let is_rst = |line: &str| {
            line.starts_with(".. ")
                || ["`_", ":`", " ``"].iter().any(|mark| line.contains(mark) && !line.contains("```"))
                || [b'~', b'^', b'+'].into_iter().any(|mark| is_line_of(line, mark))
        };
        let has_overline = text.trim_start().lines().next().is_some_and(|first| is_line_of(first, b'='));
        let has_hashes =
            text.lines().any(|line| line.starts_with('#') && line.trim_start_matches('#').starts_with(' '));
        if !has_hashes && (has_overline || text.lines().any(is_rst)) { Self::Rst } else { Self::Markdown }
    }

    /// Whether what holds for `other` holds for it too, as with MDX and Markdown.
    pub fn is_kind_of(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Mdx, Self::Markdown)
    }

    /// `word`, which has no backtick, marked as code.
    pub fn code(self, word: &str) -> String {
        match self {
            Self::Markdown | Self::Mdx => format!("`{word}`"),
            Self::Rst => format!("``{word}``"),
        }
    }

    pub fn comment(self, body: &str) -> String {
        match self {
            Self::Markdown => format!("<!-- {body} -->"),
            Self::Mdx => format!("{{/* {body} */}}"),
            Self::Rst => format!(".. {body}"),
        }
    }

    /// Whether a comment needs a blank line on each side.
    pub fn sets_comments_apart(self) -> bool {
        self == Self::Rst
    }

    /// Whether a comment can end `line`, without becoming a part of a link definition, a code fence or a line break.
    pub fn takes_closing_comment(self, line: &str) -> bool {
        match self {
            Self::Markdown | Self::Mdx => {
                let is_definition = line.starts_with('[') && line.contains("]:");
                !(is_definition || line.starts_with("```") || line.starts_with("~~~") || line.ends_with('\\'))
            }
            Self::Rst => false,
        }
    }
}
