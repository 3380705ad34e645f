//! The flags that change the settings.

use crate::syntax::Format;

/// What the command line says, which wins over any file.
#[derive(Clone, Debug, Default)]
pub(crate) struct CliOverrides {
    pub preset: Option<String>,
    pub format: Option<Format>,
    pub select: Vec<String>,
    pub ignore: Vec<String>,
}
