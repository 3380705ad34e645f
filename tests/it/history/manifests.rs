//! `--release` and the version that a package declares.

use super::{FILE, check, said, tagged};
use crate::support::Project;
use crate::support::history::{assert_clean, assert_fails};

const TEXT: &str = "## 10.6.0\n\n- Add a dark theme\n\n## 10.5.0\n\n- Stop the timer\n";

fn project(files: &[(&str, &str)]) -> Project {
    tagged(&[&[(FILE, TEXT)], files].concat(), &[("v10.5.0", "2025-01-07")])
}

#[test]
fn each_kind_of_manifest_is_compared_and_gives_the_default() {
    for (name, text) in [
        ("Cargo.toml", "[package]\nname = 'widget'\nversion = '10.5.0'\n"),
        ("Cargo.toml", "[workspace.package]\nversion = '10.5.0'\n"),
        ("package.json", "\u{feff}{\r\n\"version\": \"10.5.0\", \"private\": true}\r\n"),
        ("pyproject.toml", "[project]\nname = 'widget'\nversion = '10.5.0'\n"),
        ("pyproject.toml", "[project]\nversion = ' 1!10.5.0 '\n"),
        ("pyproject.toml", "[tool.poetry]\nname = 'widget'\nversion = '10.5.0'\n"),
    ] {
        let project = project(&[(name, text)]);
        let message = |subject: &str| [format!("error: the {subject} is 10.6.0, but {name} says 10.5.0")];
        assert_eq!(said(&check(&project, &["--release", "10.6.0"])), message("release"));
        assert_eq!(said(&check(&project, &["--release"])), message("newest release"));
        project.write(name, text.replace("10.5.0", "10.6.0"));
        assert_clean(check(&project, &["--release"]));
    }
}

#[test]
fn a_member_inherits_the_version_of_its_workspace() {
    let member = "[package]\nname = 'lid'\nversion.workspace = true\n";
    let project = project(&[
        ("Cargo.toml", "[workspace.package]\nversion = '10.7.0'\n"),
        ("other/Cargo.toml", "[workspace.package]\nversion = '10.6.0'\n"),
        ("lid/Cargo.toml", member),
        ("lid/CHANGELOG.md", TEXT),
    ]);
    let run = check(&project, &["--release", "lid-v10.6.0"]);
    assert_eq!(said(&run), ["error: the release is 10.6.0, but lid/Cargo.toml says 10.7.0"]);
    project.write("lid/Cargo.toml", format!("{member}workspace = '../other'\n"));
    assert_clean(check(&project, &["lid", "--release"]));
}

#[test]
fn a_dynamic_version_and_a_manifest_for_tools_are_not_wrong() {
    let tools = ("package.json", r#"{"name": "tools", "version": "1.0.0", "private": true}"#);
    for files in [
        [("pyproject.toml", "[project]\nname = 'widget'\ndynamic = ['version']\n"), tools],
        [("pyproject.toml", "[tool.ruff]\n"), ("package.json", r#"{"version": "0.0.0-development"}"#)],
    ] {
        assert_clean(check(&project(&files), &["--release", "10.6.0"]));
    }
}

#[test]
fn versions_are_compared_as_the_ecosystem_does() {
    let project = project(&[("pyproject.toml", "[project]\nname = 'widget'\nversion = '10.6rc1'\n")]);
    project.write(FILE, TEXT.replace("10.6.0", "10.6.0-rc.1"));
    assert_clean(check(&project, &["--release"]));
    assert_clean(check(&project, &["--release", "v10.6.0-rc.1"]));
    project.write("Cargo.toml", "[package]\nname = 'widget'\nversion = '10.6.0-rc1'\n");
    assert_eq!(check(&project, &["--release", "v10.6.0-rc.1"]).findings(), ["CHANGELOG.md:1 manifest-mismatch"]);
}

#[test]
fn any_file_can_be_configured() {
    let config = "[manifest]\npath = 'lib/version.rb'\npattern = '(?m)VERSION = \"(.+)\"$'\n";
    let project = project(&[("changelint.toml", config), ("lib/version.rb", "VERSION = \"10.6.0\"\r\n")]);
    assert_clean(check(&project, &["--release"]));
    project.write("lib/version.rb", "NUMBER = 3\n");
    assert_fails(check(&project, &["--release"]), &["version.rb", "finds no version"]);
}

#[test]
fn a_broken_manifest_is_named_with_its_fault() {
    for (name, text, fault) in [
        ("package.json", "{", "error: package.json: it is not valid JSON"),
        ("package.json", r#"{"name": "widget", "version": 10.6}"#, "not a string"),
        ("pyproject.toml", "[project]\nname = 'widget'\nversion = 10.6\n", "pyproject.toml:3"),
        ("Cargo.toml", "[package", "Cargo.toml:1"),
        ("Cargo.toml", "", "neither [package] nor [workspace]"),
        ("Cargo.toml", "[workspace]\n[package]\nversion.workspace = true\n", "no workspace gives"),
    ] {
        assert_fails(check(&project(&[(name, text)]), &["--release", "10.6.0"]), &[name, fault]);
    }
}
