//! The names in new entries, against the diff and the repository's files.

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const CHANGES: &str = "# Changelog\n\n## Unreleased\n\n- Add `steam_vents`\n";
const CODE: &str = "class KettleLidController { heat_budget, ListValvesRequest, parseHTTPHeader, steam_vent, setLimit, proxy4, breadth }\n\
                    flag(\"lid-close-timeout\") rule(\"kettle-colon-space-after\") #ifdef KETTLE_DEBUG\n";

fn project() -> Project {
    repository(&[
        (FILE, CHANGES),
        ("src/kettle.js", CODE),
        ("tools/descale_kettle.sh", ""),
        ("logo.png", "\0drain_valve"),
    ])
}

/// The severity and the suggestion for the new `entry`, if there is one.
fn verdict(project: &Project, entry: &str) -> Option<String> {
    project.write(FILE, with_entry(CHANGES, &format!("- {entry}")));
    let run = project.check(&["--since", "main", "--select", "name-not-in-code"]);
    assert!(run.status < 2 && run.stdout.lines().count() < 2, "{run:?}");
    Some(format!("{} {}", run.stdout.split(": ").nth(1)?, run.stdout.split('`').nth(3)?))
}

#[test]
fn a_name_that_is_near_to_one_of_the_code_is_reported() {
    let project = project();
    for (entry, expected) in [
        ("Add `heat_budgets`", "warning heat_budget"),
        ("Add `Kettle.heat_badget()`", "warning heat_budget"),
        ("Add `parseHttpHeader`", "warning parseHTTPHeader"),
        ("Add --lid-closed-timeout", "warning lid-close-timeout"),
        ("Speed up KettleLipController", "warning KettleLidController"),
        ("Speed up `KettleLidControlle`", "warning KettleLidController"),
        ("Mend `kettle-color-*`", "warning kettle-colon"),
        ("Set `KETTLE_DEBUGS`", "warning KETTLE_DEBUG"),
        ("Add `descale_kettles`", "warning descale_kettle"),
        ("Accept `breath`", "note breadth"),
        ("Remove `heat_budgets`", "note heat_budget"),
    ] {
        assert_eq!(verdict(&project, entry).as_deref(), Some(expected), "{entry}");
    }
}

#[test]
fn other_names_are_left_alone() {
    let project = project();
    for entry in [
        "Add `heat_budget` and `LidController`",
        "Add `--heat-budget`, `lidCloseTimeout`, `HEAT_BUDGET` and `ParseHTTPHeader`",
        "Work as `SO_RCVTIMEO` does",
        "Add `getLimit`, and accept `proxy4a`",
        "Build with `-DKETTLE_DEBUG`",
        "Find `breadthX.Y` and `breadtX`",
        "Take `--budget <heat_budgets>`",
        "Restart all KettleLidControllers",
        "Send a ListValveRequest",
        "Rename `heat_budgets` to `heat_budget`",
        "Fix the typo in `heat_badget`",
        "Close the `steam_vents`",
        "Open the `drain_valves`",
        "Add `heat_bodgot`",
    ] {
        assert_eq!(verdict(&project, entry), None, "{entry}");
    }
    project.write("changelint.toml", "[spelling]\nallow = ['HEAT_BUDGETS']");
    assert_eq!(verdict(&project, "Add `heat_budgets`"), None);
}

#[test]
fn the_diff_counts_on_both_sides_and_allows_two_slips() {
    let project = project();
    project.write("src/kettle.js", CODE.replace("heat_budget", "heat_budgets"));
    project.write("src/new.js", "const whistleWhenReady = 1\n");
    assert_eq!(verdict(&project, "Split `heat_budget`"), None);
    assert_eq!(verdict(&project, "Add `whistleWhanRedy`").as_deref(), Some("warning whistleWhenReady"));
}

#[test]
fn a_fragment_and_a_description_do_not_vouch_for_their_own_names() {
    let project = project();
    project.write("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'\n");
    project.write("news/7.feature.md", "Add `heat_budgets`.\n");
    assert_eq!(reported(project.check(&["--since", "main"])), ["news/7.feature.md:1 name-not-in-code"]);
    project.git(&["add", "--all"]);
    assert_eq!(reported(project.check(&["--staged"])), ["news/7.feature.md:1 name-not-in-code"]);
    project.check(&["--since", "main", "--fix", "--unsafe-fixes"]);
    assert_eq!(project.read("news/7.feature.md"), "Add `heat_budget`.\n");
    project.write("body.md", "```release-note\nAdd `heat_budgets`\n```\n");
    assert_eq!(reported(project.check(&["--since", "main", "--pr-body", "body.md"])), ["body.md:2 name-not-in-code"]);
}

#[test]
fn a_partial_clone_fetches_nothing_for_a_name() {
    let origin = project();
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let (clone, url) = (Project::new(), format!("file://{}", origin.path("").display()));
    clone.git(&["clone", "--quiet", "--filter=blob:none", "--sparse", &url, "."]);
    let missing = || clone.git(&["rev-list", "--objects", "--missing=print", "HEAD"]).matches('?').count();
    let before = missing();
    clone.write(FILE, with_entry(CHANGES, "- Add `heat_budgets` and `pour_speeds`"));
    clone.write("pour.js", "pour_speed\n");
    let run = Run::of(clone.command(BINARY).args(["check", "--format=concise", "--since=main"]), b"");
    assert_eq!((run.status, run.findings()), (0, vec!["CHANGELOG.md:5 name-not-in-code".to_owned()]), "{run:?}");
    assert!(before > 0 && missing() == before && run.stdout.contains("pour_speed"));
}

#[test]
fn sources_judge_the_newest_notes_of_a_plain_check() {
    let text = "## 1.1.0\n\n- Add `heat_budgets`\n\n## 1.0.0\n\n- Add `steam_vents`\n";
    let project =
        Project::with(&[(FILE, text), ("kettle.js", CODE), ("changelint.toml", "[spelling]\nsources = ['*.js']")]);
    assert_eq!(reported(project.check(&[])), ["CHANGELOG.md:3 identifier-typo"]);
}
