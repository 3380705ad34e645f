//! reStructuredText: how it is read, what is reported in it, and that every command takes it.

mod commands;
mod faults;
mod reading;

use std::sync::LazyLock;

use changelint::{Safety, Settings};

static SETTINGS: LazyLock<Settings> = LazyLock::new(|| Settings::from_toml("format = 'rst'").unwrap());

/// `rule: underlined text` for each finding.
fn found(text: &str) -> Vec<String> {
    let findings = changelint::lint(text, &SETTINGS).unwrap();
    findings.iter().map(|finding| format!("{}: {}", finding.rule(), &text[finding.range()])).collect()
}

fn fixed(text: &str) -> String {
    changelint::fix(text, &SETTINGS, Safety::Unsafe).unwrap()
}

/// The `field` of each node of a type that has it.
fn values(text: &str, node: &str, field: &str) -> Vec<String> {
    let check = format!("{{ on = '{node}', when = {{ {field} = true }}, message = '{{{field}}}' }}");
    let settings = Settings::from_toml(&format!("format = 'rst'\nrule = [{{ name = 'probe', check = {check} }}]"));
    let findings = changelint::lint(text, &settings.unwrap()).unwrap();
    findings.iter().filter(|it| it.rule() == "probe").map(|it| it.message().to_owned()).collect()
}

const NONE: [&str; 0] = [];
