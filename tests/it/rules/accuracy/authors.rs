use super::*;

fn credited(credit: &str) -> String {
    among_cited(&format!("- Stop the timer ([#7](REPO/pull/7), {credit})"))
}

#[test]
fn malformed_handles() {
    for label in ["hubot", "@@hubot", "@ hubot", "@hubot "] {
        assert_reports(
            &credited(&format!("[{label}](https://github.com/hubot)")),
            &format!("author-malformed: {label}"),
        );
    }
    assert_reports(&credited("[@hu+bot](https://github.com/hu+bot)"), "author-malformed: hu+bot");
}

#[test]
fn unusual_but_real_credits() {
    for handle in ["hubot_corp", "-hubot", "hu--bot"] {
        assert_quiet(&credited(&format!("[@{handle}](https://github.com/{handle})")));
    }
    assert_quiet(&credited("[@Hubot](https://github.com/hubot)"));
    assert_quiet(&credited("[The Octocat](https://github.com/octocat)"));
    assert_quiet(&credited("[@helper](https://github.com/apps/helper-agent)"));
    assert_quiet(&among_cited("- Stop the timer ([#7](REPO/pull/7)) (The Octocat)"));
}

#[test]
fn what_a_file_always_does_is_its_style() {
    assert_quiet(&cited(10..30).replace("[@octocat]", "[octocat]"));
    assert_quiet(&cited(10..30).replace(", [@octocat]", ",[ @octocat]"));
}

#[test]
fn a_project_may_credit_only_outsiders() {
    let own = |number| format!("- Tidy part {number} ([#{number}](REPO/pull/{number}))\n");
    let notes: String = (1..9).map(|block| cited(block * 10..block * 10 + 8) + &own(block)).collect();
    assert_quiet(&format!("## 1.0.0\n\n{notes}"));
    assert_reports(&among_cited(own(7).trim_end()), "author-missing: Tidy part 7 ([#7](REPO/pull/7))");
}

#[test]
fn an_entry_that_cites_an_issue_is_not_compared_with_pull_requests() {
    assert_quiet(&among_cited("- The timer may drift ([#7](REPO/issues/7))"));
}
