//! The input formats, and the little that must be written in each one's own syntax.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    #[default]
    Markdown,
    Rst,
}

impl Format {
    pub const NAMED: [(&str, Self); 2] = [("markdown", Self::Markdown), ("rst", Self::Rst)];

    /// Whether a file can stand for another, by including it.
    pub fn can_include(self) -> bool {
        self == Self::Rst
    }

    /// `word`, which has no backtick, marked as code.
    pub fn code(self, word: &str) -> String {
        match self {
            Self::Markdown => format!("`{word}`"),
            Self::Rst => format!("``{word}``"),
        }
    }

    pub fn comment(self, body: &str) -> String {
        match self {
            Self::Markdown => format!("<!-- {body} -->"),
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
            Self::Markdown => {
                let is_definition = line.starts_with('[') && line.contains("]:");
                !(is_definition || line.starts_with("```") || line.starts_with("~~~") || line.ends_with('\\'))
            }
            Self::Rst => false,
        }
    }
}
