//! `--release` and `extract`: the changelog that a tag stands for.

use super::{FILE, check, commit, said, tag, tagged};
use crate::support::history::{assert_clean, assert_fails};

const TEXT: &str = "## 1.2.0\n\n- Add a whistle\n\n## 1.1.0\n\n- Boil water\n";

fn cargo(name: &str, version: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '{version}'\n")
}

#[test]
fn a_tag_chooses_the_changelog_of_its_package() {
    let release = |entry: &str| format!("## 1.2.0\n\n- {entry}\n");
    let project = tagged(
        &[
            (FILE, "## 3.0.0\n\n- Start\n"),
            ("crates/one/CHANGELOG.md", &release("Boil")),
            ("crates/one/Cargo.toml", "[package]\nname = 'kettle'\nversion = '1.2.0'\n"),
            ("crates/lid/CHANGELOG.md", &release("Close")),
        ],
        &[("v3.0.0", "2025-01-07")],
    );
    assert_clean(project.check(&["--release", "kettle-v1.2.0"]));
    assert_eq!(
        project.check(&["--release", "lid/v1.3.0"]).findings(),
        ["crates/lid/CHANGELOG.md:1 release-unfinished"]
    );
    assert_eq!(project.check(&["--release", "v1.2.0"]).findings(), ["CHANGELOG.md:1 release-unfinished"]);
    assert_fails(project.check(&["--release", "ketle-v1.2.0"]), &["no package with a changelog is called `ketle`"]);
    assert_eq!(project.run(&["extract", "kettle-v1.2.0"]).stdout, "- Boil\n");
    assert_eq!(project.run(&["extract", "lid@1.2"]).stdout, "- Close\n");
    assert_eq!(project.run(&["extract", "pot-v3.0.0", FILE]).stdout, "- Start\n");
    assert_fails(project.run(&["extract", "pot-v3.0.0"]), &["`pot`"]);
    // A package without a changelog shares that of the workspace.
    project.write("crates/pot/Cargo.toml", "[package]\nname = 'pot'\n");
    assert_eq!(project.run(&["extract", "pot-v3.0.0"]).stdout, "- Start\n");
    assert_clean(project.check(&["--release", "pot-v3.0.0"]));
}

#[test]
fn a_page_that_only_points_elsewhere_is_not_chosen() {
    let files = [(FILE, "See [the crate](kettle/CHANGELOG.md).\n"), ("kettle/CHANGELOG.md", TEXT)];
    let project = tagged(&files, &[("kettle-v1.1.0", "2025-01-07")]);
    for name in ["kettle-v1.2.0", "v1.2.0"] {
        assert_clean(project.check(&["--release", name]));
        assert_eq!(project.run(&["extract", name]).stdout, "- Add a whistle\n");
    }
}

#[test]
fn a_tag_may_have_a_short_name_or_one_that_earlier_tags_have() {
    let files = [("kettle/CHANGELOG.md", TEXT), ("kettle-config/CHANGELOG.md", "## 0.4.0\n\n- Read a file\n")];
    let project = tagged(&files, &[("appliance-1.1.0", "2025-01-07")]);
    assert_clean(project.check(&["--release", "config/v0.4.0"]));
    assert_eq!(
        project.check(&["--release", "config/v1.2.0"]).findings(),
        ["kettle-config/CHANGELOG.md:1 release-unfinished"]
    );
    assert_clean(project.check(&["--release", "appliance-1.2.0"]));
}

#[test]
fn a_member_that_shares_the_changelog_has_its_own_manifest_compared() {
    let (member, example) = (cargo("kettle", "1.1.0"), cargo("kettle", "9.0.0"));
    let files = [
        (FILE, TEXT),
        ("crates/kettle/Cargo.toml", &member),
        ("crates/kettle/tests/in/Cargo.toml", &example),
        ("crates/kettle/tests/in/CHANGELOG.md", "## 9.0.0\n\n- Start\n"),
    ];
    let run = tagged(&files, &[("kettle/v1.1.0", "2025-01-07")]).check(&["--release", "kettle/v1.2.0"]);
    assert_eq!(said(&run), ["error: the release is 1.2.0, but crates/kettle/Cargo.toml says 1.1.0"]);
}

#[test]
fn of_packages_side_by_side_those_that_are_out_take_no_part() {
    let [kettle, lid] = ["kettle", "lid"].map(|name| cargo(name, "1.2.0"));
    let files = [
        ("kettle/CHANGELOG.md", TEXT),
        ("kettle/Cargo.toml", &kettle),
        ("lid/CHANGELOG.md", TEXT),
        ("lid/Cargo.toml", &lid),
    ];
    let project = tagged(&files, &[("lid-v1.2.0", "2025-01-07")]);
    project.write("kettle/code", "whistle");
    assert_clean(project.check(&["--release"]));
    tag(&project, "kettle-v1.2.0", "2025-02-04");
    assert_clean(project.check(&["--release"]));
    project.write("kettle/code", "boil");
    commit(&project, "Go on");
    assert_eq!(project.check(&["--release"]).findings().len(), 2);
}

#[test]
fn a_package_does_not_get_the_tags_of_its_sibling() {
    let text = "## 1.3.0\n\n- Pour\n\n## 1.2.0\n\n- Whistle\n\n## 1.1.0\n\n- Boil\n\n## 1.0.0\n\n- Start\n";
    let tags = ["lid-1.0.0", "lid-1.1.0", "lid-1.2.0", "lid-1.3.0"].map(|name| (name, "2025-01-07"));
    let project = tagged(&[("kettle/CHANGELOG.md", text), ("lid/CHANGELOG.md", text)], &tags);
    project.write("kettle/code", "pour");
    commit(&project, "Pour");
    assert_clean(check(&project, &["kettle/CHANGELOG.md", "--release", "1.3.0"]));
    let run = check(&project, &["lid/CHANGELOG.md", "--release", "1.3.0"]);
    assert_eq!(run.findings(), ["lid/CHANGELOG.md:1 release-already-tagged"]);
}
