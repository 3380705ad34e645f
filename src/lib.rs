//! A linter for changelogs. It learns the convention that a file follows, and reports where the file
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

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod changelog;
mod embedded;
mod error;
mod facts;
mod finding;
mod fragment;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod lint;
mod rule;
mod settings;
#[expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "all I/O is here")]
mod shell;
mod spelling;
mod syntax;
mod text;

pub use error::Error;
pub use finding::{Finding, Fix, Label, Safety, Severity};
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use fuzzing::decode_and_encode;
pub use lint::{fix, lint};
pub use settings::Settings;
#[doc(hidden)]
pub use shell::cli::run as run_command_line;
pub use text::toml::SettingsError;
