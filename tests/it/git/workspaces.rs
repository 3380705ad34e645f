//! Which nested changelogs make a package, of which `--require-entry` asks an entry.

use crate::support::Project;
use crate::support::history::*;

const NESTED: &str = "parser/CHANGELOG.md";
const ENTRY: &str = "- Show an icon (#20)";
const RELEASED: &str = "## 0.2.0 - 2025-02-01\n\n- Read tabs (#2)\n";

/// The changelog that is asked for an entry when the package changes. An entry there must be enough.
#[track_caller]
fn asked(project: &Project) -> String {
    let requiring = || reported(project.check(&["--since", "main", "--require-entry", "--select", "changes"]));
    project.write("parser/lib.rs", "// changed");
    let [finding] = &requiring()[..] else { panic!("{:?}", requiring()) };
    let path = finding.split(':').next().unwrap();
    project.write(path, format!("## Unreleased\n\n{ENTRY}\n\n{}", project.read(path)));
    assert_eq!(requiring(), [""; 0]);
    path.to_owned()
}

fn beside_root(nested: &str) -> Project {
    repository(&[(FILE, OLD), (NESTED, nested)])
}

/// Commits `count` changes to the package, each with an entry in `changelog`.
fn record(project: &Project, changelog: &str, count: usize) {
    for index in 0..count {
        project.write("parser/lib.rs", format!("// {changelog} {index}"));
        project.write(changelog, format!("{}- Parse form {index}\n", project.read(changelog)));
        commit(project);
    }
}

#[test]
fn a_changelog_that_points_elsewhere_makes_no_package() {
    for text in [
        "# Changelog\n\nSee the one in the root of the repository.\n".to_owned(),
        "../CHANGELOG.md".to_owned(),
        format!("Later changes are [here](../CHANGELOG.md#unreleased).\n\n{RELEASED}"),
        format!("Moved to https://github.com/acme/widget/blob/main/CHANGELOG.md\n\n{RELEASED}"),
    ] {
        assert_eq!(asked(&beside_root(&text)), FILE, "{text}");
    }
}

#[test]
fn a_changelog_in_use_makes_one_whatever_it_links_to() {
    for text in [
        "# Changelog\n".to_owned(),
        format!("Older changes are [here](CHANGELOG-0.1.md), as in <https://keepachangelog.com>.\n\n{RELEASED}"),
        format!("Also at https://github.com/acme/widget/blob/main/parser/CHANGELOG.md\n\n{RELEASED}"),
        format!("The highlights are [here](../CHANGELOG.md).\n\n## Unreleased\n\n{RELEASED}"),
    ] {
        assert_eq!(asked(&beside_root(&text)), NESTED, "{text}");
    }
}

#[test]
fn a_root_that_only_points_to_the_packages_needs_no_entry() {
    let project = repository(&[(FILE, "See [the parser's](parser/CHANGELOG.md).\n"), (NESTED, OLD)]);
    project.write("Cargo.toml", "a");
    assert_eq!(asked(&project), NESTED);
}

#[test]
fn the_history_shows_where_a_package_records_its_changes() {
    for (own, outside, expected) in [(0, 2, NESTED), (0, 3, FILE), (1, 4, FILE), (3, 4, NESTED)] {
        let project = beside_root(RELEASED);
        record(&project, NESTED, own);
        record(&project, FILE, outside);
        assert_eq!(asked(&project), expected, "{own} and {outside}");
    }
}

#[test]
fn without_history_years_of_silence_show_it() {
    let silent = RELEASED.replace("2025", "2021");
    assert_eq!(asked(&beside_root(&silent)), FILE);
    let project = beside_root(&silent);
    record(&project, NESTED, 1);
    assert_eq!(asked(&project), NESTED);
}

#[test]
fn an_entry_in_a_dormant_changelog_counts_too() {
    let project = beside_root(&OLD.replace("2025", "2019"));
    project.write("parser/lib.rs", "a");
    project.write(NESTED, with_entry(&project.read(NESTED), ENTRY));
    assert_clean(project.check(&["--since", "main", "--require-entry"]));
}

#[cfg(unix)]
#[test]
fn a_link_makes_no_package_but_an_entry_behind_it_counts() {
    for real in [FILE, "core/CHANGELOG.md"] {
        let project = repository(&[(FILE, OLD), ("core/CHANGELOG.md", OLD), ("parser/lib.rs", "")]);
        std::os::unix::fs::symlink(format!("../{real}"), project.path(NESTED)).unwrap();
        commit(&project);
        assert_eq!(asked(&project), FILE);
        project.write(FILE, OLD);
        project.write(real, with_entry(OLD, ENTRY));
        assert_clean(project.check(&["--since", "main", "--require-entry"]));
    }
}
