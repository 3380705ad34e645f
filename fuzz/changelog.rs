//! Decodes, lints and fixes any bytes as a changelog. docs/limits.md says how to run it.

#![no_main]

use std::sync::LazyLock;

use changelint::{Error, Finding, Fix, Label, Safety, Settings, decode_and_encode, fix, lint};

/// Presets turn on the rules that are off by default.
const PRESETS: [&str; 7] =
    ["changesets", "common-changelog", "conventional", "fastapi", "keep-a-changelog", "kubernetes", "tensorflow"];

static DEFAULT: LazyLock<Settings> = LazyLock::new(Settings::default);
static WITH_PRESET: LazyLock<[Settings; 7]> =
    LazyLock::new(|| PRESETS.map(|name| Settings::from_toml(&format!("preset = '{name}'")).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((text, encoded)) = decode_and_encode(bytes) else { return };
    assert_eq!(encoded.as_deref(), Some(bytes), "encoding does not undo decoding");
    check(&text, &DEFAULT);
    // The length chooses, so that a saved input is a plain changelog.
    check(&text, &WITH_PRESET[bytes.len() % PRESETS.len()]);
});

fn check(text: &str, settings: &Settings) {
    let findings = match lint(text, settings) {
        Err(Error::TooDeep) => return,
        outcome => outcome.unwrap(),
    };
    for finding in &findings {
        let ranges = [Some(finding.range()), finding.evidence().map(Label::range), finding.fix().map(Fix::range)];
        for range in ranges.into_iter().flatten() {
            assert!(text.get(range).is_some(), "a span is off the text's character boundaries: {finding:?}");
        }
    }
    for allowed in [Safety::Safe, Safety::Unsafe] {
        if findings.iter().filter_map(Finding::fix).any(|fix| fix.safety() == allowed) {
            let outcome = fix(text, settings, allowed);
            assert!(matches!(outcome, Ok(_) | Err(Error::TooDeep)), "{allowed:?}: {outcome:?}");
        }
    }
}
