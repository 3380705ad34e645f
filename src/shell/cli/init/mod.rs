//! `changelint init`

mod trial;

use std::io::Write;
use std::path::Path;

use super::console::Console;
use super::global::Global;
use super::loaded_file::LoadedFile;
use super::status::Status;
use crate::changelog::{ConventionSummary, Forge, Majority};
use crate::shell::config::{self, ConfigCache};
use crate::shell::error::RunError;
use crate::shell::files::{absolute, create, current_folder, is_changelog_name};
use crate::shell::project::Project;
use crate::shell::snapshot::Snapshot;
use crate::text::printable;
use crate::text::toml::quoted;
use trial::Trial;

pub(super) fn run(global: &Global, file: Option<&Path>, console: &mut Console) -> Result<Status, RunError> {
    if let Some(existing) = config::config_in(&Snapshot::default(), &current_folder())? {
        return Err(RunError::Other(format!(
            "{} already configures changelint, and is left as it is",
            existing.file.name
        )));
    }
    let configs = global.configs()?;
    let project = Project::new(&configs);
    let loaded = LoadedFile::read(file, None, &project)?;
    let pins = pins(&loaded.target.subject.settings.summarize(&loaded.parsed.changelog));
    let mut draft = Draft { file: &loaded.target.path, preset: global.preset.as_deref(), is_workspace: false };
    let trial = Trial::new(&loaded, &project, &ConfigCache::of_text(&draft.render(&[]))?)?;
    draft.is_workspace = trial.has_others();
    let text = draft.render(&harmless(pins, &draft, &trial)?);
    let path = Path::new(config::FILE_NAME);
    create(path, text.as_bytes())?;
    writeln!(console, "Wrote {} from {}.", path.display(), printable(&loaded.target.path.to_string_lossy()))?;
    Ok(Status::Clean)
}

/// All of the configuration but its pins.
struct Draft<'d> {
    /// The changelog that it is learned from.
    file: &'d Path,
    preset: Option<&'d str>,
    /// Whether it applies to other changelogs too. They have conventions of their own.
    is_workspace: bool,
}

impl Draft<'_> {
    fn render(&self, pins: &[String]) -> String {
        let mut lines = vec![format!(
            "# Learned from {}. What is not pinned here is learned on each run.",
            printable(&self.file.to_string_lossy())
        )];
        lines.extend(self.preset.map(|preset| format!("preset = {}", quoted(preset))));
        let pattern = self.pattern();
        lines.extend(pattern.iter().filter(|_| !is_changelog_name(self.file)).map(|it| format!("include = [{it}]")));
        match pattern.filter(|_| self.is_workspace) {
            Some(pattern) => {
                lines.push("\n# The other changelogs keep their own conventions.".into());
                lines.push(format!("[[override]]\npaths = [{pattern}]\n\n[override.convention]"));
            }
            None => lines.push("\n[convention]".into()),
        }
        lines.extend_from_slice(pins);
        lines.push("\n[spelling]\n# Words and names that are right as they are.\nallow = []".into());
        lines.push(
            "\n[rules]\n# Each rule is \"error\", \"warning\", \"note\" or \"off\". `changelint rules` lists them.\n"
                .into(),
        );
        lines.join("\n")
    }

    /// What matches the file and no other, if it lies in the current folder or below.
    fn pattern(&self) -> Option<String> {
        let whole = Some(absolute(self.file)).filter(|_| self.file != Path::new("-"))?;
        let path = whole.strip_prefix(current_folder()).ok()?.to_string_lossy().replace('\\', "/");
        Some(quoted(&format!("/{}", globset::escape(&path))))
    }
}

/// The `pins` with which `check` reports no more than it does now.
fn harmless(pins: Vec<String>, draft: &Draft<'_>, trial: &Trial) -> Result<Vec<String>, RunError> {
    let first_worse = |pins: &[String]| trial.first_worse(&ConfigCache::of_text(&draft.render(pins))?);
    if first_worse(&pins)?.is_none() {
        return Ok(pins);
    }
    if let Some(path) = first_worse(&[])? {
        let cause =
            "a configuration here would replace its present settings and bring new findings, so nothing was written";
        return Err(RunError::in_file(path, cause));
    }
    let mut kept = Vec::new();
    for pin in pins {
        kept.push(pin);
        if first_worse(&kept)?.is_some() {
            kept.pop();
        }
    }
    Ok(kept)
}

/// Each is one or more lines that belong together. Only what the whole file does is pinned, since a pin holds for its
/// oldest releases too.
fn pins(summary: &ConventionSummary) -> Vec<String> {
    let mut pins = Vec::new();
    if let Some(name) = summary.repository.as_deref().filter(|_| summary.is_repository_certain) {
        let names: Vec<_> = summary.former_repositories.iter().map(|name| quoted(name)).collect();
        let former = (!names.is_empty()).then(|| format!("\nformer-repositories = [{}]", names.join(", ")));
        pins.push(format!("repository = {}{}", quoted(name), former.unwrap_or_default()));
    }
    if let Some(host) = summary.host.as_deref().filter(|host| Forge::of_host(host).is_none()) {
        let forge = summary.forge.map(|forge| format!("\nforge = {}", quoted(forge.name())));
        pins.push(format!("host = {}{}", quoted(host), forge.unwrap_or_default()));
    }
    pins.push(format!("order = {}", quoted(if summary.is_oldest_first { "oldest-first" } else { "newest-first" })));
    for (key, level) in [("release-level", &summary.release_level), ("section-level", &summary.section_level)] {
        pins.extend(
            level.iter().filter(|level| level.agreeing == level.asked).map(|level| format!("{key} = {}", level.value)),
        );
    }
    pins.push(need("links", "cite a change", &summary.citing, summary.always_cites));
    pins.push(need("authors", "credit an author", &summary.crediting, summary.always_credits));
    pins
}

fn need(key: &str, deed: &str, newest: &Majority<()>, is_universal: bool) -> String {
    let setting = match () {
        () if is_universal && newest.is_habit => "required",
        () if newest.agreeing == 0 && newest.asked > 0 => "optional",
        () => "learn",
    };
    let comment = format!(
        "# {} of the newest {} entries {deed}. \"required\", \"optional\" or \"learn\".",
        newest.agreeing, newest.asked
    );
    format!("{comment}\n{key} = \"{setting}\"")
}
