//! Finds misspelt and garbled words in a document. Knows nothing of changelogs or rules.

mod allowed_words;
mod article;
mod code_names;
mod context;
mod dictionary;
mod evidence;
mod fingerprint;
mod garbled;
mod glued;
mod language;
mod listed;
mod mention;
mod misspelling;
mod name_search;
mod name_style;
mod names;
mod parts;
mod suspect;
mod unlisted;
mod vocabulary;
mod word;

pub(crate) use allowed_words::AllowedWords;
pub(crate) use article::wrong_articles;
pub(crate) use code_names::{CodeName, code_names, judge_name};
pub(crate) use context::SpellInput;
pub(crate) use dictionary::{is_common_word, is_software_word};
pub(crate) use evidence::Basis;
pub(crate) use garbled::{Garbled, look_alikes, wrongly_decoded};
pub(crate) use misspelling::{Misspelling, check_spelling};
pub(crate) use name_search::{NameSearch, SoughtNames};
pub(crate) use name_style::NameStyle;
pub(crate) use names::is_verbatim;
pub(crate) use vocabulary::LentWords;
