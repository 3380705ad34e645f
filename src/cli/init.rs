//! `changelint init`

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::Status;
use super::args::Global;
use super::console::Console;
use super::opened::Opened;
use crate::config;
use crate::convention::{Survey, Usual};
use crate::failure::Failure;
use crate::forge::Forge;
use crate::paths::current_folder;
use crate::report::printable;

pub(super) fn run(global: &Global, file: Option<&Path>, console: &mut Console) -> Result<Status, Failure> {
    let here = current_folder();
    if let Some((_, existing)) = config::nearest(&here)?.filter(|(root, _)| *root == here) {
        return Err(Failure::Other(format!(
            "{} already configures changelint, and is left as it is",
            existing.file.name
        )));
    }
    let opened = Opened::read(file, &mut global.configs()?, console)?;
    let survey = Survey::take(&opened.parse()?.changelog, &opened.settings.pins);
    let text = render(&survey, &opened.path, global.preset.as_deref());
    let path = Path::new(config::FILE_NAME);
    let written = File::create_new(path).and_then(|mut created| created.write_all(text.as_bytes()));
    written.map_err(|error| Failure::in_file(path, format_args!("cannot write it: {error}")))?;
    writeln!(console, "Wrote {} from {}.", path.display(), printable(&opened.path.to_string_lossy()))?;
    Ok(Status::Clean)
}

/// Only what the whole file does is pinned, since a pin holds for its oldest releases too.
fn render(survey: &Survey, file: &Path, preset: Option<&str>) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let mut lines = vec![format!(
        "# Learned from {}. What is not pinned here is learned on each run.",
        printable(&file.to_string_lossy())
    )];
    lines.extend(preset.map(|preset| format!("preset = {}", quoted(preset))));
    if !config::is_changelog_name(file) && file.is_relative() && file != Path::new("-") {
        lines.push(format!("include = [{}]", quoted(&globset::escape(&file.to_string_lossy().replace('\\', "/")))));
    }
    lines.push("\n[convention]".into());
    if survey.is_repository_certain {
        lines.extend(survey.repository.iter().map(|name| format!("repository = {}", quoted(name))));
        if !survey.former_repositories.is_empty() {
            let names: Vec<_> = survey.former_repositories.iter().map(|name| quoted(name)).collect();
            lines.push(format!("former-repositories = [{}]", names.join(", ")));
        }
    }
    if let Some(host) = survey.host.as_deref().filter(|host| Forge::of_host(host).is_none()) {
        lines.push(format!("host = {}", quoted(host)));
        lines.extend(survey.forge.map(|forge| format!("forge = {}", quoted(forge.name()))));
    }
    lines.push(format!("order = {}", quoted(if survey.is_oldest_first { "oldest-first" } else { "newest-first" })));
    for (key, level) in [("release-level", &survey.release_level), ("section-level", &survey.section_level)] {
        lines.extend(
            level.iter().filter(|level| level.agreeing == level.asked).map(|level| format!("{key} = {}", level.value)),
        );
    }
    lines.extend(need("links", "cite a change", &survey.citing, survey.always_cites));
    lines.extend(need("authors", "credit an author", &survey.crediting, survey.always_credits));
    lines.push("\n[spelling]\n# Words and names that are right as they are.\nallow = []".into());
    lines.push("\n[rules]\n# Each rule is \"error\", \"warning\" or \"off\". `changelint rules` lists them.\n".into());
    lines.join("\n")
}

fn need(key: &str, deed: &str, newest: &Usual<()>, is_universal: bool) -> [String; 2] {
    let setting = match () {
        () if is_universal && newest.is_habit() => "required",
        () if newest.agreeing == 0 && newest.asked > 0 => "optional",
        () => "learn",
    };
    let comment = format!(
        "# {} of the newest {} entries {deed}. \"required\", \"optional\" or \"learn\".",
        newest.agreeing, newest.asked
    );
    [comment, format!("{key} = \"{setting}\"")]
}
