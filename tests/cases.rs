//! Small changelogs with one fault each, or with something that only looks like one.

mod common;

use std::fs;

use common::{Project, repository_file};

#[test]
fn each_case_has_the_result_that_its_table_states() {
    let table = fs::read_to_string(repository_file("fixtures/cases/EXPECTED.tsv")).unwrap();
    let project = Project::new();
    for row in table.lines().skip(1) {
        let [file, verdict, line, reason] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("bad row: {row}") };
        project.write(file, fs::read(repository_file("fixtures/cases").join(file)).unwrap());
        let run = project.check(&[file]);
        let places: Vec<_> = run.findings().iter().map(|it| it.split(' ').next().unwrap().to_owned()).collect();
        let expected = if verdict == "fault" { (1, vec![format!("{file}:{line}")]) } else { (0, Vec::new()) };
        assert_eq!((run.status, places), expected, "{reason}\n{run:?}");
    }
    let files = fs::read_dir(repository_file("fixtures/cases")).unwrap();
    assert_eq!(files.count(), table.lines().count(), "a case has no row");
}

#[test]
fn the_demonstration_shows_four_kinds_of_fault() {
    let text = fs::read_to_string(repository_file("fixtures/demo/CHANGELOG.md")).unwrap();
    assert_eq!(
        Project::with(&[("CHANGELOG.md", &text)]).check(&[]).findings(),
        [
            "CHANGELOG.md:8 author-malformed",
            "CHANGELOG.md:12 pr-link-missing",
            "CHANGELOG.md:13 identifier-typo",
            "CHANGELOG.md:17 heading-syntax"
        ]
    );
}
