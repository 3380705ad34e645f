//! What the targets in fuzz/ need, and only the command otherwise reaches.

use std::sync::Arc;

use crate::error::Error;
use crate::facts::Facts;
use crate::finding::{Finding, Safety};
use crate::fragment::{Placement, Spec, System, ToolConfig, parse_config};
use crate::lint::{EntryFile, Host, Outcome, Parsed, Subject, fix_until_stable};
use crate::settings::{Settings, built_in_systems};
use crate::syntax::Format;
use crate::text::Source;

/// The text of a file, and that text stored again as the file was. `None` if the file is refused.
pub fn decode_and_encode(bytes: &[u8]) -> Option<(String, Vec<u8>)> {
    let source = Source::decode(bytes).ok()?;
    let encoded = source.encode(&source.text);
    Some((source.text, encoded))
}

/// Reads `text` as each configuration file of each built-in system, and gives those systems its lines as paths.
pub fn configure_systems(text: &str) {
    for spec in specs() {
        for file in &spec.config {
            let Ok(document) = parse_config(&file.file, text) else { continue };
            let mut config = ToolConfig::default();
            config.add(document, &file.table);
            let Some(Ok(system)) = config.has_table().then(|| System::new(spec, config)) else { continue };
            for (folder, name) in system.folders().iter().zip(text.lines().rev()) {
                system.place(name);
                system.place(&format!("{folder}/{name}"));
            }
        }
    }
}

/// A fragment or a description that a pull request adds.
pub struct NewFile {
    subject: Subject,
    facts: Facts,
}

impl NewFile {
    /// One for each built-in system and for the setting `fragments`, in each markup, beside a Markdown `changelog`.
    pub fn of_each_system(changelog: &str) -> Vec<Self> {
        let settings = &Arc::new(Settings::default());
        let systems = specs().filter_map(|spec| System::new(spec, ToolConfig::default()).ok());
        let parsed = Parsed::new(changelog, Format::Markdown, settings).ok().map(|it| it.changelog);
        let mut files = Vec::new();
        for mut system in systems.chain([System::any()]) {
            let is_fragment = system.is_any() || !system.folders().is_empty();
            system.heading = (!is_fragment).then(|| "Release notes".to_owned());
            let host = Arc::new(Host::new(parsed.clone(), &system, settings));
            let system = Arc::new(system);
            for format in [Format::Markdown, Format::Mdx, Format::Rst] {
                let placement = is_fragment.then(|| Placement { has_valid_name: true, ..Placement::default() });
                let file = EntryFile { system: Arc::clone(&system), placement, host: Arc::clone(&host) };
                let facts = Facts { pr: Some("15".to_owned()), requires_entry: true, ..Facts::default() };
                let subject =
                    Subject { entry_file: Some(Arc::new(file)), ..Subject::changelog(format, Arc::clone(settings)) };
                files.push(Self { subject, facts });
            }
        }
        files
    }

    /// As [`crate::lint()`].
    pub fn lint(&self, text: &str) -> Result<Vec<Finding>, Error> {
        self.run(text).map(|outcome| outcome.findings)
    }

    /// As [`crate::fix`].
    pub fn fix(&self, text: &str, allowed: Safety) -> Result<String, Error> {
        fix_until_stable(text, allowed, |text| self.run(text)).map(|fixed| fixed.text)
    }

    fn run(&self, text: &str) -> Result<Outcome, Error> {
        self.subject.lint(text, Some(&Arc::new(self.subject.base([""])?)), &self.facts, None)
    }
}

fn specs() -> impl Iterator<Item = &'static Spec> {
    built_in_systems().into_iter().flatten()
}
