//! `changelint init`

use std::io::Write;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::console::{Console, Status};
use super::global::{Global, LoadedFile};
use crate::changelog::{ConventionSummary, Forge, Majority};
use crate::facts::Facts;
use crate::finding::Severity;
use crate::shell::config::{self, ConfigCache};
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, create, current_folder, is_changelog_name, slashed};
use crate::shell::project::{Project, Target};
use crate::shell::snapshot::Snapshot;
use crate::text::printable;
use crate::text::toml::quoted;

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
        let path = slashed(whole.strip_prefix(current_folder()).ok()?);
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

/// The severity of each finding, by its rule and where it starts.
type Findings = FxHashMap<(String, usize), Severity>;

/// The changelogs that a configuration in the current folder would apply to, the one that it is learned from first.
pub(super) struct Trial(Vec<Checked>);

struct Checked {
    path: PathBuf,
    text: String,
    before: Findings,
}

impl Trial {
    /// `current` is what applies today, and `draft` a configuration that pins nothing.
    pub fn new(source: &LoadedFile, current: &Project<'_>, draft: &ConfigCache) -> Result<Self, RunError> {
        let (path, text) = (source.target.path.clone(), source.file.source.text.clone());
        let (here, source) = (current_folder(), absolute(&path));
        let mut files = vec![Checked { before: findings(&path, &text, current.configs)?, path, text }];
        let has_its_own =
            |path: &Path| current.configs.nearest(path).ok().flatten().is_some_and(|it| it.root.starts_with(&here));
        let is_other = |path: &PathBuf| absolute(path) != source && !has_its_own(&absolute(path));
        for path in Project::new(draft).changelogs_in(Path::new(".")).into_iter().filter(is_other) {
            // A file that cannot be checked is refused with any configuration.
            let Ok(text) = current.snapshot.read(&path, &Bounds::OwnTree).map(|source| source.text) else { continue };
            let Ok(found) = findings(&path, &text, current.configs) else { continue };
            let before = if current.is_changelog(&path)? { found } else { Findings::default() };
            files.push(Checked { path, text, before });
        }
        Ok(Self(files))
    }

    pub fn has_others(&self) -> bool {
        self.0.len() > 1
    }

    /// The first changelog in which `draft` finds something more, or something more severe.
    pub fn first_worse(&self, draft: &ConfigCache) -> Result<Option<&Path>, RunError> {
        for Checked { path, text, before } in &self.0 {
            if findings(path, text, draft)?.iter().any(|(finding, severity)| before.get(finding) < Some(severity)) {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

fn findings(path: &Path, text: &str, configs: &ConfigCache) -> Result<Findings, RunError> {
    let target = Target::changelog(path, configs)?;
    let outcome =
        target.subject.lint(text, None, &Facts::default(), None).map_err(|error| RunError::in_file(path, error))?;
    Ok(outcome.findings.into_iter().map(|it| ((it.rule, it.span.start()), it.severity)).collect())
}
