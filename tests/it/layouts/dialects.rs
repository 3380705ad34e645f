//! MDX, MyST, and the anchors that GitHub gives.

use super::*;

/// `line rule` for each finding in a file of this `name`, whose line 3 is the first of `notes`.
fn found(name: &str, notes: &str) -> Vec<String> {
    let run = Project::with(&[(name, &format!("## 1.0.0\n\n{notes}\n"))]).check(&[]);
    reported(run).iter().map(|it| it.split_once(':').unwrap().1.to_owned()).collect()
}

#[test]
fn what_breaks_the_build_of_mdx_is_reported_only_there() {
    for entry in [
        "- Keep it <3",
        "- Keep it <= 3",
        "- Expand {room}",
        "- Return Map<K, V>",
        "- Wrap<br>lines",
        "- See <https://a.example>",
    ] {
        assert_eq!(found("CHANGELOG.mdx", entry), ["3 mdx-syntax"], "{entry}");
        assert!(!found("CHANGELOG.md", entry).contains(&"3 mdx-syntax".to_owned()), "{entry}");
    }
    for notes in [
        "- Keep `<3`, \\{room}, a < b and &lt;3",
        "- Wrap<br />lines in <Badge tone={{ a: 1 }} label=\"x\" />{\" \"}now",
        "import { Tip, version } from './tip.js'\n\n- Move to {version} and {props.name}",
        "### Fixed {#fixed-1}\n\n- Stop the timer",
        "```js\nif (a <3) {}\n```",
    ] {
        assert_eq!(found("CHANGELOG.mdx", notes), NONE, "{notes}");
    }
    assert_eq!(found("CHANGELOG.mdx", "<Tip title=\"New\">\n- Stop teh timer\n</Tip>"), ["4 typo"]);
}

#[test]
fn the_comments_of_mdx_and_myst_hide_their_text_and_silence_findings() {
    for (name, comment) in [("CHANGELOG.mdx", "{/* @ */}"), ("CHANGELOG.md", "{/* @ */}"), ("CHANGELOG.md", "% @")] {
        let comment = |body: &str| comment.replace('@', body);
        assert_eq!(found(name, &format!("{}\n- Stop the timer", comment("Add teh entries <here"))), NONE);
        let notes = format!("{}\n- Stop teh timer\n- Pin teh tab", comment("changelint-ignore typo"));
        assert_eq!(found(name, &notes), ["5 typo"]);
    }
    assert_eq!(found("CHANGELOG.mdx", "- Stop teh timer {/* changelint-ignore typo */}"), NONE);
    assert_eq!(found("CHANGELOG.mdx", "{/*\n## Next\n\n- Add teh entry\n*/}\n\n- Stop the timer"), NONE);
}

#[test]
fn what_only_looks_like_such_a_comment_hides_nothing() {
    assert_eq!(found("CHANGELOG.md", "- Match `a{/*,b}`\n- Stop teh timer\n- Match `{a/*/}`"), ["4 typo"]);
    assert_eq!(found("CHANGELOG.md", "- Fill in each\n  %s of teh title"), ["4 typo"]);
}

#[test]
fn anchors_are_those_that_github_gives() {
    for (heading, anchor) in [
        ("### ⚠\u{fe0f} Breaking changes", "\u{fe0f}-breaking-changes"),
        ("### सुधार", "सुधार"),
        ("### _Really_ new", "really-new"),
        ("### `__init__` and __main__", "__init__-and-main"),
        ("### Caf&eacute; &lt;new&gt;", "café-new"),
        ("### ![logo](https://a.example/logo.png) Themes", "-themes"),
        ("(old-themes)=\n### Themes", "old-themes"),
        ("### Themes\n\n[^1]: Dark ones.", "user-content-fn-1"),
    ] {
        // Two right links show that the file is written for GitHub.
        let notes = |anchor: &str| {
            format!("- See [it](#{anchor})\n- See [one](#100) and [all](#100)\n\n{heading}\n\n- Add a theme")
        };
        assert_eq!(found("CHANGELOG.md", &notes(anchor)), NONE, "{heading}");
        assert_eq!(found("CHANGELOG.md", &notes(&format!("{anchor}x"))), ["3 link-anchor"], "{heading}");
    }
    let broken =
        "- See [it](#-breaking)\n- See [one](#100) and [all](#100)\n\n### ⚠\u{fe0f} Breaking\n\n- Drop a theme";
    assert_eq!(found("CHANGELOG.md", broken), ["3 link-anchor"]);
}

#[test]
fn a_broken_link_in_a_heading_is_one_fault() {
    let notes = "- See [it](#090), [one](#100) and [all](#100)\n\n## [0.9.0](https://a.example/0.9.0]\n\n- Add a theme";
    assert_eq!(found("CHANGELOG.md", notes), ["5 link-syntax"]);
}
