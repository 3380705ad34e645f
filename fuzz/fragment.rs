//! Decodes, lints and fixes any bytes as a fragment of each built-in system and as a description, and reads them as each
//! tool's configuration. CONTRIBUTING.md says how to run it.

#![no_main]

mod properties;

use std::sync::LazyLock;

use changelint::fuzzing::{NewFile, configure_systems};

/// It has habits for the entries to break, and a definition for them to use.
const CHANGELOG: &str = "\
## 1.1.0

### Fixed

- Stop the `timer` when a tab closes. ([#14](https://example.com/pull/14), [@octocat])
- Keep the theme after a restart. ([#13](https://example.com/pull/13), [@octocat])
- Wrap long titles. ([#12](https://example.com/pull/12), [@octocat])
- Sort the tabs by name. ([#11](https://example.com/pull/11), [@octocat])
- Show the date in full. ([#10](https://example.com/pull/10), [@octocat])

[@octocat]: https://example.com/octocat
";

static FILES: LazyLock<Vec<NewFile>> = LazyLock::new(|| NewFile::of_each_system(CHANGELOG));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = properties::decoded(bytes) else { return };
    // The length chooses one reading, since all of them together would take twenty times as long.
    match FILES.get(bytes.len() % (FILES.len() + 1)) {
        Some(file) => properties::check(&text, file.lint(&text), |it| file.fix(&text, it)),
        None => configure_systems(&text),
    }
});
