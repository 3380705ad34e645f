//! TOML values that remember where they were written, so that every mistake can point into its file.
//!
//! Tables with fixed keys are read through serde. Rules are read by hand, since serde's errors would lose their place
//! once a parameter from one file is put into a rule from another.

mod de;
mod error;
pub(crate) mod tokens;
mod value;
mod write;

pub(crate) use de::{keys_of, parsed};
pub(crate) use error::Result;
pub use error::SettingsError;
pub(crate) use value::{TomlValue, ValueKind, expect_light};
pub(crate) use write::quoted;
