//! A mistake in the settings, with its place in the file that it can quote.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::text::{Lines, Span, Unit, nearest};

#[derive(Clone, Debug)]
pub(crate) struct TomlFile {
    pub name: String,
    pub text: Cow<'static, str>,
    pub is_built_in: bool,
}

pub(crate) type Result<T, E = SettingsError> = std::result::Result<T, E>;

/// A mistake in a configuration or in a rule. It displays as `file:line:column: message`.
#[derive(Clone, Debug)]
pub struct SettingsError {
    /// Absent for a mistake in a flag.
    pub(crate) place: Option<(Arc<TomlFile>, Span)>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl SettingsError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { place: None, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Gives it this place, unless it has one.
    pub(super) fn or_at(self, file: &Arc<TomlFile>, span: Span) -> Self {
        Self { place: self.place.or_else(|| Some((Arc::clone(file), span))), ..self }
    }

    /// Names the valid choice nearest to `name`, or all of them if none is near and they are few.
    pub(crate) fn suggest<'c>(self, name: &str, choices: impl IntoIterator<Item = &'c str>) -> Self {
        let choices: Vec<_> = choices.into_iter().collect();
        match nearest(name, choices.iter().copied()) {
            Some(choice) => self.help(format!("did you mean `{choice}`?")),
            None if (1..=40).contains(&choices.len()) => {
                self.help(format!("expected one of `{}`", choices.join("`, `")))
            }
            None => self,
        }
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, span)) = &self.place {
            let position = Lines::new(file.text.as_ref(), Unit::Character).position(span.start());
            write!(formatter, "{}:{}:{}: ", file.name, position.line, position.column)?;
        }
        formatter.write_str(&self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(formatter, "; {help}"))
    }
}

impl std::error::Error for SettingsError {}
