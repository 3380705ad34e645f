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
        ("setup.cfg", "[metadata]\nname = widget\nversion = 10.5.0\n"),
        ("setup.py", "setup(name='widget', version='10.5.0')\n"),
        ("src/widget/__init__.py", "__version__: str = \"10.5.0\"\r\n"),
        ("widget.gemspec", "Gem::Specification.new do |spec|\n  spec.version = '10.5.0'\nend\n"),
        ("lib/acme/widget/version.rb", "module Widget\n  VERSION = '10.5.0'.freeze\nend\n"),
        ("pubspec.yaml", "name: widget\nversion: 10.5.0\n"),
        ("composer.json", r#"{"name": "acme/widget", "version": "10.5.0"}"#),
        ("mix.exs", "defmodule Widget.MixProject do\n  @version \"10.5.0\"\nend\n"),
        ("mix.exs", "def project, do: [app: :widget, version: \"10.5.0\"]\n"),
        ("pom.xml", "<project>\n<parent><version>3.0</version></parent>\n<version>10.5.0</version></project>"),
        ("build.gradle.kts", "plugins { id(\"a\") version \"2.0\" }\nversion = \"10.5.0\"\n"),
        ("gradle.properties", "kotlin.version=2.0\nVERSION_NAME=10.5.0\n"),
        (
            "Widget.csproj",
            "<Project><PropertyGroup><A>b</A></PropertyGroup><PropertyGroup><Version>10.5.0</Version></PropertyGroup></Project>",
        ),
        (
            "Directory.Build.props",
            "<Project><PropertyGroup><VersionPrefix>10.5.0</VersionPrefix></PropertyGroup></Project>",
        ),
        ("DESCRIPTION", "Package: widget\nVersion: 10.5.0\n"),
        ("Chart.yaml", "name: widget\nappVersion: 3.0.0\nversion: 10.5.0\n"),
        ("deno.jsonc", "{\n  // The package\n  \"version\": \"10.5.0\"\n}\n"),
    ] {
        let project = project(&[("setup.py", "setup()\n"), ("widget.gemspec", ""), (name, text)]);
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
    assert_eq!(said(&run), ["error: the release is 10.6.0, but Cargo.toml says 10.7.0"]);
    project.write("lid/Cargo.toml", format!("{member}workspace = '../other'\n"));
    assert_clean(check(&project, &["lid", "--release"]));
}

#[test]
fn a_dynamic_version_and_a_manifest_for_tools_are_not_wrong() {
    let tools = ("package.json", r#"{"name": "tools", "version": "1.0.0", "private": true}"#);
    for files in [
        [("pyproject.toml", "[project]\nname = 'widget'\ndynamic = ['version']\n"), tools],
        [("pyproject.toml", "[tool.ruff]\n"), ("package.json", r#"{"version": "0.0.0-development"}"#)],
        [("go.mod", "module example.com/widget/v10\n"), tools],
        [("setup.cfg", "[metadata]\nname = widget\nversion = attr: widget.VERSION\n"), tools],
        [("pom.xml", "<project><artifactId>a</artifactId><version>${revision}</version></project>"), tools],
        [("pyproject.toml", "[tool.setuptools_scm]\n"), ("widget/_version.py", "__version__ = '10.5.1.dev3'\n")],
    ] {
        let run = check(&project(&files), &["--release", "10.6.0"]);
        assert_eq!(run.stderr.matches("none was compared").count(), 1, "{run:?}");
        assert_clean(run);
    }
}

#[test]
fn a_manifest_that_may_not_be_published_gives_way_to_one_that_may() {
    for tools in [
        ("pyproject.toml", "[tool.poetry]\nversion = '11.0'\npackage-mode = false\n"),
        ("pyproject.toml", "[project]\nversion = '11.0'\n[tool.uv]\npackage = false\n"),
        ("pyproject.toml", "[project]\nversion = '11.0'\nclassifiers = ['Private :: Do Not Upload']\n"),
        ("Cargo.toml", "[package]\nversion = '11.0.0'\npublish = []\n"),
        ("Cargo.toml", "[package]\nversion = '0.1.0'\n"),
    ] {
        assert_clean(check(&project(&[tools, ("package.json", r#"{"version": "10.6.0"}"#)]), &["--release"]));
    }
}

#[test]
fn a_snapshot_and_a_version_that_the_last_release_left_behind_are_notes() {
    for version in ["10.6.0-SNAPSHOT", "1.0.0"] {
        let run = check(&project(&[("gradle.properties", &format!("version={version}\n"))]), &["--release", "10.6.0"]);
        assert_eq!(said(&run), [format!("note: the release is 10.6.0, but gradle.properties says {version}")]);
    }
}

#[test]
fn the_version_of_a_bundled_library_is_not_the_packages() {
    let project = project(&[
        ("pyproject.toml", "[project]\nname = 'acme-widget'\n"),
        ("acme_widget/__init__.py", "__version__ = '10.6.0'\n"),
        ("bundled/__init__.py", "__version__ = '12.0'\n"),
    ]);
    assert_clean(check(&project, &["--release"]));
    project.write("pyproject.toml", "[project]\nname = 'acme-widget'\nversion = '10.6.0'\n");
    project.write("acme_widget/__init__.py", "");
    assert_clean(check(&project, &["--release"]));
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
        ("package.json", "{", "error: package.json: this manifest is broken"),
        ("package.json", r#"{"name": "widget", "version": 10.6}"#, "not a string"),
        ("pyproject.toml", "[project]\nname = 'widget'\nversion = 10.6\n", "not a string"),
        ("Cargo.toml", "[package", "on line 1"),
        ("pom.xml", "<project><version>10.6.0</project>", "this manifest is broken"),
        ("pom.xml", &"<a>".repeat(1000), "nested too deeply"),
        ("Cargo.toml", "[workspace]\n[package]\nversion.workspace = true\n", "no workspace gives"),
    ] {
        assert_fails(check(&project(&[(name, text)]), &["--release", "10.6.0"]), &[name, fault]);
    }
}
