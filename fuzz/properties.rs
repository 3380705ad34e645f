//! What must hold for any text, in a changelog or a fragment.

use changelint::{Error, Finding, Fix, Label, Safety, decode_and_encode};

/// Nothing if the file is refused.
pub fn decoded(bytes: &[u8]) -> Option<String> {
    let (text, encoded) = decode_and_encode(bytes)?;
    assert_eq!(encoded, bytes, "encoding does not undo decoding");
    Some(text)
}

/// `linted` is the outcome for `text`, and `fix` fixes that text.
pub fn check(text: &str, linted: Result<Vec<Finding>, Error>, fix: impl Fn(Safety) -> Result<String, Error>) {
    let findings = within_limits(linted).unwrap_or_default();
    for finding in &findings {
        let ranges = [Some(finding.range()), finding.evidence().map(Label::range), finding.fix().map(Fix::range)];
        for range in ranges.into_iter().flatten() {
            assert!(text.get(range).is_some(), "a span is off the text's character boundaries: {finding:?}");
        }
    }
    for allowed in [Safety::Safe, Safety::Unsafe] {
        if findings.iter().filter_map(Finding::fix).any(|fix| fix.safety() == allowed) {
            within_limits(fix(allowed));
        }
    }
}

fn within_limits<T>(outcome: Result<T, Error>) -> Option<T> {
    match outcome {
        Err(Error::TooDeep | Error::FragmentLimit(_)) => None,
        outcome => Some(outcome.unwrap()),
    }
}
