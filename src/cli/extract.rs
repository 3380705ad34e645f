//! `changelint extract`

use super::Status;
use super::args::Global;
use super::console::Console;
use crate::failure::Failure;

#[derive(clap::Args)]
pub(super) struct ExtractArgs {}

pub(super) fn run(_: &Global, _: &ExtractArgs, _: &mut Console) -> Result<Status, Failure> {
    Err(Failure::Other("`extract` is not built yet".into()))
}
