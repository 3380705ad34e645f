//! URLs that depart from their siblings.

use super::*;

fn linking(label: &str, url: &str) -> String {
    among_cited(&format!("- Stop the timer ([{label}]({url}), @hubot)"))
}

#[test]
fn a_broken_url_is_reported_once() {
    for url in [
        "///pull/7",
        "https:///acme/widget/pull/7",
        "/issues/7",
        "https://github.com/pull/7",
        "https://github.com/acme/pull/7",
        "https://github.com///pull/7",
        "https://github.com/widget/acme/pull/7",
        "https://REPO/pull/7",
        "https://github.com/REPO/pull/7",
        "hREPO/pull/7",
        "REPO.git/pull/7",
        "REPO/pull/7]",
        "REPO/pull/$1",
        "REPO/pull/${PR}",
        "REPO/pull/%{id}",
        "REPO/pull/",
        "pull/7",
        "REPO/pull/{{id}}",
        "REPO/pull/%7B%7Bid%7D%7D",
        "REPO/pull/undefined",
        "https://github.com/undefined/undefined/pull/7",
    ] {
        let found = findings(&linking("#7", url));
        assert!(matches!(found.as_slice(), [only] if only.starts_with("link-")), "{url}: {found:?}");
    }
}

#[test]
fn unusual_but_working_urls() {
    for url in [
        "../../pull/7",
        "https://web.archive.org/web/2020/REPO/pull/7",
        "https://example.com/search?q=a[0]&next=https://example.com",
        "https://example.com/api/Outer$Inner.html",
        "https://developer.mozilla.org/docs/Web/JavaScript/Reference/Global_Objects/undefined",
    ] {
        assert_quiet(&among_cited(&format!("- Read the [guide]({url}) ([#7](REPO/pull/7), @hubot)")));
    }
    assert_quiet("- Call https://example.com/users/{id} and git+https://example.com/a.git\n");
    assert_quiet(&cited(10..30).replace("REPO", "REPO.git").replace(", [@octocat](https://github.com/octocat)", ""));
}

#[test]
fn a_label_and_a_url_must_name_the_same_thing() {
    for (label, url) in [
        ("CVE-2025-1234", "https://cve.mitre.org/cgi-bin/cvename.cgi?name=CVE-2025-1243"),
        ("GHSA-abcd-2345-wxyz", "https://github.com/advisories/GHSA-abcd-2345-wxyv"),
        ("RUSTSEC-2025-1001", "https://rustsec.org/advisories/RUSTSEC-2025-1002.html"),
        ("WID-7", "https://linear.app/acme/issue/WID-8/stop-the-timer"),
        ("WID-7", "https://example.com/browse/WID-8?focus=1"),
    ] {
        assert_reports(&format!("- Stop it ([{label}]({url}))"), &format!("pr-link-mismatch: {label}"));
    }
    assert_quiet("- Stop it ([CVE-2025-1234](https://github.com/advisories/GHSA-abcd-2345-wxyz))");
    assert_quiet("- Follow [PEP-8](https://peps.python.org/pep-0008/)");
}

#[test]
fn gitlab_numbers_issues_and_merge_requests_apart() {
    let link = |label: &str, route: &str| {
        format!("- Stop {label} ([{label}](https://gitlab.com/a/b/-/{route}/{}))\n", &label[1..])
    };
    assert_reports(&link("!7", "issues"), "pr-link-mismatch: !7");
    assert_reports(&(link("!8", "merge_requests") + &link("#7", "merge_requests")), "pr-link-mismatch: #7");
    assert_quiet(&(link("#8", "merge_requests") + &link("#7", "merge_requests")));
}

#[test]
fn a_label_needs_the_sign_that_the_others_have() {
    assert_reports(&linking("7", "REPO/pull/7"), "pr-link-malformed: 7");
    assert_quiet(&cited(10..30).replace("[#", "["));
}

#[test]
fn anchors_need_a_heading_or_an_element() {
    let file = |anchor: &str| {
        format!(
            "See [this](#{anchor}).\n\n<a name=\"old\"></a>\n\n## [1.1.0](REPO/tree/1.1.0) & `more`\n\n### Fixed\n\n- a\n\n## 1.0.0\n\n### Fixed\n\n- b\n"
        )
    };
    ["110--more", "fixed", "fixed-1", "old", "top", "1-0-0"].iter().for_each(|anchor| assert_quiet(&file(anchor)));
    ["fixed-2", "migration"]
        .iter()
        .for_each(|anchor| assert_reports(&file(anchor), &format!("link-anchor: #{anchor}")));
}

#[test]
fn release_links_in_other_spellings() {
    let file = |link: &dyn Fn(&str, &str) -> String| -> String {
        let versions = ["1.3.1", "1.3.0", "1.2.1", "1.2.0"];
        versions.windows(2).map(|pair| format!("## [{}]({})\n\n", pair[0], link(pair[1], pair[0]))).collect()
    };
    assert_quiet(&file(&|old, new| format!("REPO/compare/w@{old}...w%40{new}")));
    assert_quiet(&file(&|old, new| format!("https://bitbucket.org/acme/widget/compare/v{new}..v{old}")));
    assert_quiet(&file(&|_, new| format!("REPO/tree/release-{}", &new[..3])));
    assert_quiet(&file(&|old, new| format!("REPO/compare/v{old}...{}.x", &new[..3])));
    let stale = file(&|_, new| format!("https://gitlab.com/acme/widget/-/releases/v{}", new.replace("3.1", "3.0")));
    assert_reports(&stale, "compare-link: v1.3.0");
}
