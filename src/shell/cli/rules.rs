//! `changelint rules`, `explain`, `test-rules` and `schema`

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;

use super::console::{Console, Status};
use super::global::Global;
use super::manual;
use crate::lint::examples;
use crate::shell::config::ProjectConfig;
use crate::shell::error::RunError;
use crate::text::printable;

pub(super) fn list(global: &Global, console: &mut Console) -> Result<Status, RunError> {
    let config = current_config(global)?;
    let settings = config.settings()?;
    let width = config.registry.rules().map(|rule| rule.name.len()).max().unwrap_or(0);
    for rule in config.registry.rules() {
        let running = settings.rules.iter().find(|running| running.name == rule.name);
        let state = running.map_or_else(|| "off".to_owned(), |running| running.severity.to_string());
        writeln!(console, "{:width$}  {:12}  {state:7}  {}", rule.name, rule.group, printable(&rule.summary))?;
    }
    Ok(Status::Clean)
}

pub(super) fn explain(global: &Global, name: &str, console: &mut Console) -> Result<Status, RunError> {
    let page = manual::rule(current_config(global)?.registry.get(name)?, 1)?;
    page.lines().try_for_each(|line| writeln!(console, "{}", printable(line)))?;
    Ok(Status::Clean)
}

pub(super) fn test(global: &Global, console: &mut Console) -> Result<Status, RunError> {
    let registry = &current_config(global)?.registry;
    let mut outcomes = Vec::new();
    for rule in registry.rules() {
        outcomes.extend(rule.examples()?.iter().map(|example| examples::run(registry, rule, example)));
    }
    let (mut passed, mut failed) = (0, 0);
    for outcome in outcomes {
        match outcome {
            Ok(()) => passed += 1,
            Err(error) => {
                console.report(&error.into());
                failed += 1;
            }
        }
    }
    writeln!(console, "Examples: {passed} passed, {failed} failed")?;
    Ok(if failed == 0 { Status::Clean } else { Status::Findings })
}

fn current_config(global: &Global) -> Result<Arc<ProjectConfig>, RunError> {
    global.configs()?.for_folder(Path::new("."))
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FileKind {
    /// changelint.toml
    Config,
    /// A file in a rule folder
    Rule,
}

pub(super) fn schema(kind: FileKind, console: &mut Console) -> Result<Status, RunError> {
    console.write_all(match kind {
        FileKind::Config => include_bytes!("../../../schemas/config.json"),
        FileKind::Rule => include_bytes!("../../../schemas/rule.json"),
    })?;
    Ok(Status::Clean)
}
