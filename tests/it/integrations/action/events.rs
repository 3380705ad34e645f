//! Each event is compared with the right commit.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use super::forge::{BAD, CHANGELOG, Event, Forge, GOOD, MERGE_REF, assert_annotates, assert_stops};
use crate::support::Run;

const MAIN: &str = "refs/heads/main";
const NEW_FAULT: &str = "CHANGELOG.md:5 typo";

/// A pull request with `entry`, after which main gains a fault of its own.
fn overtaken_pull_request(entry: &str) -> (Forge, String, String) {
    let forge = Forge::new();
    let (base, head) = forge.open_pull_request(|forge| forge.commit_entry(entry));
    forge.commit_file("CHANGELOG.md", &format!("{CHANGELOG}- Keep tabs seperate (#9)\n"));
    forge.merge();
    (forge, base, head)
}

#[test]
fn a_pull_request_from_a_fork_answers_for_its_own_faults_only() {
    for (entry, status, expected) in [(BAD, 1, [NEW_FAULT].as_slice()), (GOOD, 0, &[])] {
        let (forge, base, head) = overtaken_pull_request(entry);
        forge.check_out(MERGE_REF);
        let references = forge.origin(&["show-ref"]);
        let run = forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]);
        assert_annotates(&run, status, expected);
        assert_eq!(forge.project.read("summary.md").contains("recieve"), entry == BAD);
        assert_eq!(forge.work(&["status", "--porcelain"]), "");
        assert_eq!(forge.origin(&["show-ref"]), references);
    }
}

#[test]
fn a_checkout_of_the_head_is_compared_with_its_merge_base() {
    let (forge, _, head) = overtaken_pull_request(BAD);
    forge.check_out(&head);
    let base = forge.origin(&["rev-parse", "main"]);
    assert_annotates(
        &forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]),
        1,
        &[NEW_FAULT],
    );
}

#[test]
fn a_full_checkout_needs_no_fetch() {
    let (forge, base, head) = overtaken_pull_request(BAD);
    forge.check_out(MERGE_REF);
    forge.work(&["fetch", "--unshallow", "origin", MERGE_REF]);
    forge.work(&["remote", "remove", "origin"]);
    assert_annotates(
        &forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]),
        1,
        &[NEW_FAULT],
    );
}

#[test]
fn a_base_that_cannot_be_fetched_is_an_error() {
    let (forge, base, head) = overtaken_pull_request(GOOD);
    forge.check_out(MERGE_REF);
    forge.work(&["remote", "remove", "origin"]);
    assert_stops(
        &forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]),
        "fetch-depth: 0",
    );
}

#[test]
fn a_job_without_a_checkout_is_an_error() {
    let (forge, base, head) = overtaken_pull_request(GOOD);
    forge.project.write("work/CHANGELOG.md", CHANGELOG);
    assert_stops(
        &forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]),
        "actions/checkout",
    );
}

#[test]
fn pull_request_target_does_not_pass_by_checking_the_base() {
    let (forge, base, head) = overtaken_pull_request(BAD);
    forge.check_out(MAIN);
    let mut step = forge.step(&Event { file: "pull_request", base: &base, head: &head }, MAIN, &[]);
    assert_stops(&Run::of(step.env("GITHUB_EVENT_NAME", "pull_request_target"), b""), "Run on pull_request");
}

#[test]
fn a_merge_group_and_a_push_answer_for_all_their_commits() {
    for (file, later_commits) in [("merge_group", 2), ("push", 0), ("push", 101)] {
        let forge = Forge::new();
        let base = forge.origin(&["rev-parse", "main"]);
        let head = (0..later_commits).fold(forge.commit_entry(BAD), |_, _| forge.commit());
        forge.check_out(MAIN);
        assert_annotates(&forge.run(&Event { file, base: &base, head: &head }, MAIN, &[]), 1, &[NEW_FAULT]);
    }
}

#[test]
fn a_new_or_rewritten_branch_is_compared_with_the_default_branch() {
    for file in ["push-new-branch", "push"] {
        let forge = Forge::new();
        forge.origin(&["switch", "--create", "topic"]);
        forge.commit_entry(BAD);
        let head = forge.commit();
        forge.check_out("topic");
        let event = Event { file, base: &"f".repeat(40), head: &head };
        assert_annotates(&forge.run(&event, "refs/heads/topic", &[]), 1, &[NEW_FAULT]);
    }
}

#[test]
fn an_event_with_no_base_checks_whole_files() {
    for file in ["push-new-branch", "workflow_dispatch"] {
        let forge = Forge::new();
        forge.check_out(MAIN);
        let run = forge.run(&Event { file, base: "", head: "" }, MAIN, &[]);
        assert_annotates(&run, 1, &["CHANGELOG.md:12 typo"]);
        assert_eq!(run.stderr.contains("whole files are checked"), file != "workflow_dispatch");
    }
}

/// A server on this machine that refuses every request, and reports the credentials of each.
fn refusing_server() -> (String, mpsc::Receiver<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let headers = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            sender.send(headers.filter(|line| line.starts_with("Authorization")).collect()).unwrap();
            stream.write_all(b"HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n").unwrap();
        }
    });
    (url, receiver)
}

#[test]
fn the_token_goes_only_to_github_and_only_if_the_checkout_kept_none() {
    let (forge, base, head) = overtaken_pull_request(GOOD);
    let (url, requests) = refusing_server();
    forge.check_out(MERGE_REF);
    forge.work(&["remote", "set-url", "origin", &format!("{url}/acme/widget")]);
    let credentials = |github: &str| {
        let mut step = forge.step(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]);
        assert_stops(&Run::of(step.env("GITHUB_SERVER_URL", github).env("no_proxy", "*"), b""), "contents: read");
        requests.try_iter().last().unwrap()
    };
    assert_eq!(credentials(&url), ["Authorization: Basic eC1hY2Nlc3MtdG9rZW46cmVhZC1vbmx5LXRva2Vu"]);
    assert!(!forge.project.read("work/.git/config").contains("Basic"));
    assert_eq!(credentials("https://github.example"), [""; 0]);
    forge.work(&["config", &format!("http.{url}/.extraheader"), "Authorization: Basic kept"]);
    assert_eq!(credentials(&url), ["Authorization: Basic kept"]);
}

#[test]
fn the_names_of_the_tags_tell_a_shallow_checkout_what_is_published() {
    for (tags, status, expected) in
        [(&["v1.0.0"][..], 0, &[][..]), (&["v1.0.0", "v1.1.0"], 1, &["CHANGELOG.md:5 entry-in-released-version"])]
    {
        let forge = Forge::new();
        forge.commit_file("CHANGELOG.md", &CHANGELOG.replace("Unreleased", "1.1.0 (2025-03-01)"));
        tags.iter().for_each(|tag| _ = forge.origin(&["tag", "--annotate", "--message=Release", tag]));
        let (base, head) = forge.open_pull_request(|forge| forge.commit_entry(GOOD));
        forge.merge();
        forge.check_out(MERGE_REF);
        let run = forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]);
        assert_annotates(&run, status, expected);
        assert_eq!(forge.work(&["tag"]), "");
    }
}

#[test]
fn a_shallow_checkout_gets_the_log_that_tells_a_guess_and_keeps_its_files() {
    for (entry, fault) in
        [("- Stop the timer (#41)", "pr-link-wrong-number"), ("- Add `heat_budgets` (#42)", "name-not-in-code")]
    {
        let forge = Forge::new();
        forge.origin(&["config", "uploadpack.allowFilter", "true"]);
        for number in 1..=15 {
            forge.project.write("origin/lid.rs", format!("let heat_budget = {number};\n"));
            forge.origin(&["add", "--all"]);
            forge.origin(&["commit", &format!("--message=Change (#{number})")]);
        }
        let (base, head) = forge.open_pull_request(|forge| {
            forge.commit_file("timer.rs", "");
            forge.commit_entry(entry)
        });
        forge.merge();
        forge.check_out(MERGE_REF);
        let run = forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]);
        assert_annotates(&run, 1, &[&format!("CHANGELOG.md:5 {fault}")]);
    }
}
