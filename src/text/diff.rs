//! How the lines of two texts are compared.

use std::time::Duration;

use similar::{Algorithm, TextDiffConfig};

/// After this long, the search for the lines that two texts share settles for fewer.
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) fn line_differ() -> TextDiffConfig {
    let mut config = TextDiffConfig::default();
    config.algorithm(Algorithm::Patience).timeout(PATIENCE);
    config
}
