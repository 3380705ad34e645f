//! Runs the examples in a rule's file.

use std::sync::Arc;

use super::fix::fix_until_stable;
use super::fragment::{EntryFile, missing_fragment};
use super::loaded::{Base, Loaded, Subject};
use super::pipeline::{self, Outcome};
use super::release_file::ReleaseFile;
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Safety;
use crate::fragment::{MissingEntry, Placement, System, ToolConfig};
use crate::rule::{Example, RuleDefinition};
use crate::settings::{CliOverrides, Layer, RuleRegistry, Settings, built_in_systems};
use crate::spelling::{AllowedWords, NameSearch, SoughtNames};
use crate::text::toml::{Result, TomlValue, keys_of};

/// Runs `rule` alone, with its default parameters and the example's own settings. An error points at what failed.
pub(crate) fn run(registry: &RuleRegistry, rule: &RuleDefinition, example: &Example) -> Result<()> {
    let trial = Trial::new(settings(registry, rule, example)?, example)?;
    let failure = |key: &str, message: String| example.data.get(key).unwrap_or(&example.data).error(message);
    let findings = |key: &str, text: &str| {
        trial.find(text).map(|outcome| outcome.findings).map_err(|error| failure(key, error.to_string()))
    };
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
    let fixed = fix_until_stable(invalid, Safety::Unsafe, |text| trial.find(text));
    let fixed = fixed.map_err(|error| failure("invalid", error.to_string()))?.text;
    if example.is_fix && Some(&fixed) != example.valid.as_ref() {
        return Err(failure("fixed", format!("fixing with `{}` gives {fixed:?}", rule.name)));
    }
    Ok(())
}

pub(crate) fn settings(registry: &RuleRegistry, rule: &RuleDefinition, example: &Example) -> Result<Settings> {
    let flags = CliOverrides { select: vec![rule.name.clone()], ..CliOverrides::default() };
    let layers =
        example.config.iter().map(|config| config.expect_keys(keys_of::<Layer>())).collect::<Result<Vec<_>>>()?;
    let mut sources = AllowedWords::default();
    example.code.iter().filter(|_| example.base.is_none()).for_each(|code| sources.learn_identifiers(code));
    Settings::build(registry, &layers, &flags, sources)
}

/// All that an example says, apart from its texts.
pub(crate) struct Trial<'e> {
    example: &'e Example,
    subject: Subject,
    facts: Facts,
    missing: Option<MissingEntry>,
}

impl<'e> Trial<'e> {
    pub fn new(settings: Settings, example: &'e Example) -> Result<Self> {
        let facts = Facts {
            pr: example.pr.map(|number| number.to_string()),
            requires_entry: example.changed.is_some(),
            changed_path: example.changed.clone(),
            merged: Some(Arc::clone(&example.merged)),
            bypassed: example.tool.clone(),
            half_bump: example.half_bump.clone(),
            history: example.history.clone(),
            ..Facts::default()
        };
        let mut subject = Subject::changelog(settings.format(None).unwrap_or_default(), Arc::new(settings));
        let release_file = |version| Arc::new(ReleaseFile { version: Some(version), neighbours: Vec::new() });
        subject.release_file = example.file_version.clone().map(release_file);
        let mut trial = Self { example, subject, facts, missing: None };
        let Some(table) = &example.fragment else { return Ok(trial) };
        let specs: Vec<_> = built_in_systems()?.iter().map(|spec| (spec.name.as_str(), spec)).collect();
        let spec = table.require("system")?.choice("system", &specs)?;
        let system = System::new(spec, ToolConfig::default()).map_err(|error| table.error(error.to_string()))?;
        let placement = table.optional("path", |path| {
            let placement =
                system.place(path.text()?).ok_or_else(|| path.error("the system takes this for no fragment"))?;
            Ok(Placement { twin: table.optional("twin", TomlValue::string)?, ..placement })
        })?;
        trial.missing = (placement.is_none() && !system.folders().is_empty()).then(|| MissingEntry {
            changed_path: example.changed.clone().unwrap_or_default(),
            ..MissingEntry::fragment(&system, "", None, None)
        });
        trial.subject.entry_file =
            Some(Arc::new(EntryFile { system: Arc::new(system), placement, host: Arc::default() }));
        Ok(trial)
    }

    pub fn find(&self, text: &str) -> std::result::Result<Outcome, Error> {
        let Self { example, subject, facts, .. } = self;
        if let Some(missing) = &self.missing {
            return Ok(Outcome { findings: missing_fragment(missing, &subject.settings)?, ..Outcome::default() });
        }
        let base = example.base.as_ref().map(|base| subject.base([base])).transpose()?;
        let base = base.map(|base| Arc::new(Base { tags: Arc::clone(&facts.history.tags), ..base }));
        let (loaded, mut names) = (Loaded::new(Arc::new(subject.parse(text)?), base), SoughtNames::default());
        loaded.add_new_names(&subject.settings, &mut names);
        let mut search = NameSearch::new(names);
        search.read("main.c", example.code.as_deref().unwrap_or_default(), true);
        let facts = Facts { misnames: Arc::new(search.misnames(true)), ..facts.clone() };
        pipeline::run(text, &loaded, subject.input(&facts, None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In this build every check is compiled at load, also the parts that no example reaches.
    #[test]
    fn every_built_in_rule_loads_and_passes_its_examples() {
        let registry = RuleRegistry::new(None, Vec::new()).unwrap();
        let mut failures = Vec::new();
        for rule in registry.rules() {
            let examples = rule.examples().unwrap();
            assert!(!rule.summary.is_empty() && !rule.explanation.is_empty(), "{} is not documented", rule.name);
            assert!(examples.iter().any(|example| example.invalid.is_some()), "{} has no invalid example", rule.name);
            assert!(examples.iter().any(|example| example.valid.is_some()), "{} has no valid example", rule.name);
            failures.extend(
                examples
                    .iter()
                    .filter_map(|example| run(&registry, rule, example).err())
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
