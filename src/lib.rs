//! A linter for Markdown changelogs. It learns the convention that a file follows, and reports where the file
//! breaks it or is plainly wrong.
//!
//! Build [`Settings`], [`lint`] a text, read the [`Finding`]s, and [`fix`] what can be fixed. None of it does any I/O.
//!
//! ```
//! use changelint::{Safety, Settings};
//!
//! let settings = Settings::from_toml("rules.author-missing = 'off'")?;
//! let text = "## 1.0.0\n\n###Fixed\n\n- Stop the timer\n";
//!
//! let findings = changelint::lint(text, &settings)?;
//! assert_eq!(findings[0].rule(), "heading-syntax");
//! assert_eq!(&text[findings[0].range()], "###Fixed");
//!
//! assert!(changelint::fix(text, &settings, Safety::Safe)?.contains("### Fixed"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod baseline;
mod changelog;
mod checker;
mod cli;
mod config;
mod convention;
mod data;
mod discover;
mod error;
mod examples;
mod extract;
mod failure;
mod finding;
mod fix;
mod forge;
mod gate;
mod git;
mod input;
mod lint;
mod manual;
mod markdown;
mod node;
mod paths;
mod quote;
mod replace;
mod report;
mod rule;
mod scan;
mod server;
mod settings;
mod source;
mod span;
mod spelling;
mod tally;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use data::SettingsError;
pub use error::Error;
pub use finding::{Finding, Fix, Label, Safety, Severity};
pub use fix::fix;
pub use lint::lint;
pub use settings::Settings;

/// The text of a file, and that text stored again as the file was. `None` if the file is refused.
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub fn decode_and_encode(bytes: &[u8]) -> Option<(String, Option<Vec<u8>>)> {
    let source = source::Source::decode(bytes.to_vec()).ok()?;
    let encoded = source.encode(&source.text).ok();
    Some((source.text, encoded))
}
