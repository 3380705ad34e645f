//! The language server.

use std::path::Path;

use crate::failure::Failure;
use crate::settings::Flags;

pub(crate) fn run(_config: Option<&Path>, _flags: Flags) -> Result<(), Failure> {
    Err(Failure::Other("the language server is not built yet".into()))
}
