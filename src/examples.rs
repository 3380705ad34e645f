//! Runs the examples in a rule's file.

use crate::data::Result;
use crate::error::Error;
use crate::finding::{Finding, Safety};
use crate::fix::settle;
use crate::gate::Gate;
use crate::lint::{Parsed, lint};
use crate::node::Request;
use crate::rule::{Definition, Example};
use crate::settings::{Catalogue, Flags, LAYER_KEYS, Settings};
use crate::spelling::Lexicon;

/// Runs `rule` alone, with its default parameters and the example's own settings. An error points at what failed.
pub(crate) fn run(catalogue: &Catalogue, rule: &Definition, example: &Example) -> Result<()> {
    let flags = Flags { select: vec![rule.name.clone()], ..Flags::default() };
    let layers = example.config.iter().map(|config| config.expect_keys(&LAYER_KEYS)).collect::<Result<Vec<_>>>()?;
    let settings = Settings::build(catalogue, &layers, &flags, Lexicon::default())?;
    let failure = |key: &str, message: String| example.data.get(key).unwrap_or(&example.data).error(message);
    let findings =
        |key: &str, text: &str| find(text, example, &settings).map_err(|error| failure(key, error.to_string()));
    let valid_key = if example.is_fix { "fixed" } else { "valid" };
    if let Some(valid) = &example.valid
        && let Some(finding) = findings(valid_key, valid)?.first()
    {
        return Err(failure(valid_key, format!("`{}` reports this example: {}", rule.name, finding.message)));
    }
    let Some(invalid) = &example.invalid else { return Ok(()) };
    if findings("invalid", invalid)?.is_empty() {
        return Err(failure("invalid", format!("`{}` finds nothing in this example", rule.name)));
    }
    let fixed = settle(invalid, Safety::Unsafe, |text| find(text, example, &settings));
    let fixed = fixed.map_err(|error| failure("invalid", error.to_string()))?.text;
    if example.is_fix && Some(&fixed) != example.valid.as_ref() {
        return Err(failure("fixed", format!("fixing with `{}` gives {fixed:?}", rule.name)));
    }
    Ok(())
}

fn find(text: &str, example: &Example, settings: &Settings) -> std::result::Result<Vec<Finding>, Error> {
    let Some(base) = &example.base else { return lint(text, settings) };
    let request = Request {
        pr: example.pr.map(|number| number.to_string()),
        requires_entry: example.changed.is_some(),
        changed_path: example.changed.clone(),
        ..Request::default()
    };
    let parsed = Parsed::new(text, settings)?;
    Ok(parsed.restore(Gate::new(base, settings, &request)?.judge(&parsed).new))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In this build every built-in pattern is compiled at load, also those that no example reaches.
    #[test]
    fn every_built_in_rule_loads_and_passes_its_examples() {
        let catalogue = Catalogue::new(None, Vec::new()).unwrap();
        let mut failures = Vec::new();
        for rule in catalogue.rules() {
            assert!(!rule.summary.is_empty() && !rule.explanation.is_empty(), "{} is not documented", rule.name);
            assert!(
                rule.examples.iter().any(|example| example.invalid.is_some()),
                "{} has no invalid example",
                rule.name
            );
            assert!(rule.examples.iter().any(|example| example.valid.is_some()), "{} has no valid example", rule.name);
            failures.extend(
                rule.examples
                    .iter()
                    .filter_map(|example| run(&catalogue, rule, example).err())
                    .map(|error| error.to_string()),
            );
        }
        assert_eq!(failures, Vec::<String>::new());
    }

    #[test]
    fn every_preset_loads() {
        for preset in crate::settings::preset_names() {
            Settings::from_toml(&format!("preset = '{preset}'")).unwrap();
        }
    }
}
