//! What each check of a built-in rule says of that rule's examples.

use super::fresh::assert_fresh;
use crate::lint::examples;
use crate::rule::RuleDefinition;
use crate::settings::RuleRegistry;

/// For each check, run alone: the underline and the message of each finding.
fn findings_by_check(registry: &RuleRegistry, rule: &RuleDefinition) -> Vec<String> {
    let mut by_check = vec![String::new(); rule.checks().len()];
    for example in &rule.examples().unwrap() {
        let Some(text) = &example.invalid else { continue };
        for (index, said) in by_check.iter_mut().enumerate() {
            let mut settings = examples::settings(registry, rule, example).unwrap();
            settings.rules[0].keep_only_check(index);
            for finding in examples::Trial::new(settings, example).unwrap().find(text).unwrap().findings {
                *said += &format!("  {:?}\n    {}: {}\n", finding.span.of(text), finding.severity, finding.message);
            }
        }
    }
    by_check
}

#[test]
fn every_check_fires_in_an_example_and_says_what_its_snapshot_does() {
    let registry = RuleRegistry::new(None, Vec::new()).unwrap();
    let (mut snapshots, mut silent) = (Vec::new(), Vec::new());
    for rule in registry.rules() {
        let mut snapshot = String::new();
        for (number, said) in (1..).zip(findings_by_check(&registry, rule)) {
            silent.extend(said.is_empty().then(|| format!("check {number} of {}", rule.name)));
            snapshot += &format!("check {number}\n{said}");
        }
        snapshots.push((format!("tests/snapshots/{}.txt", rule.name), snapshot));
    }
    assert_fresh(snapshots);
    assert!(silent.is_empty(), "no example makes these fire: {silent:#?}");
}
