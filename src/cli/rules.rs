//! `changelint rules`, `explain` and `test-rules`

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::Status;
use super::args::Global;
use super::console::Console;
use crate::config::Config;
use crate::failure::Failure;
use crate::report::printable;
use crate::{examples, manual};

pub(super) fn list(global: &Global, console: &mut Console) -> Result<Status, Failure> {
    let config = current_config(global)?;
    let settings = config.settings()?;
    let width = config.catalogue.rules().map(|rule| rule.name.len()).max().unwrap_or(0);
    for rule in config.catalogue.rules() {
        let running = settings.rules.iter().find(|running| running.name == rule.name);
        let state = running.map_or_else(|| "off".to_owned(), |running| running.severity.to_string());
        writeln!(console, "{:width$}  {:12}  {state:7}  {}", rule.name, rule.group, printable(&rule.summary))?;
    }
    Ok(Status::Clean)
}

pub(super) fn explain(global: &Global, name: &str, console: &mut Console) -> Result<Status, Failure> {
    let page = manual::rule(current_config(global)?.catalogue.get(name)?, 1);
    page.lines().try_for_each(|line| writeln!(console, "{}", printable(line)))?;
    Ok(Status::Clean)
}

pub(super) fn test(global: &Global, console: &mut Console) -> Result<Status, Failure> {
    let catalogue = &current_config(global)?.catalogue;
    let all = catalogue
        .rules()
        .flat_map(|rule| rule.examples.iter().map(move |example| examples::run(catalogue, rule, example)));
    let (mut passed, mut failed) = (0, 0);
    for outcome in all {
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

fn current_config(global: &Global) -> Result<Arc<Config>, Failure> {
    global.configs()?.for_folder(Path::new("."))
}
