//! A TOML file, kept so that a mistake can quote it.

use std::borrow::Cow;

#[derive(Clone, Debug)]
pub(crate) struct TomlFile {
    pub name: String,
    pub text: Cow<'static, str>,
    pub is_built_in: bool,
}
