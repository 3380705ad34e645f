//! However a file was saved, it gives the findings of a clean one.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};

use crate::support::history::{OLD, assert_clean, assert_fails, commit, edited, reported, repository, with_entry};
use crate::support::{BINARY, Project, Run};

const FILE: &str = "CHANGELOG.md";
const FAULTY: &str = "\
# Changelog

## [1.1.0] - 2024-02-30

###Added

- Show teh café menu
- Show the icons
  of the the toolbar

### Fixed

- Stop the `timer

## [1.0.0] - 2024-01-01

- Open the window

[1.1.0]: https://github.com/acme/widget/compare/v1.0.0...v1.1.0
[1.0.0]: https://github.com/acme/widget/releases/tag/v1.0.0
";
const FAULTS: [(usize, &str); 5] =
    [(3, "release-date"), (5, "heading-syntax"), (7, "typo"), (9, "repeated-word"), (13, "unclosed-code")];

fn faults(name: &str, lines_above: usize) -> Vec<String> {
    FAULTS.iter().map(|(line, rule)| format!("{name}:{} {rule}", line + lines_above)).collect()
}

fn check(bytes: impl AsRef<[u8]>) -> Run {
    let project = Project::new();
    project.write(FILE, bytes);
    project.check(&[])
}

/// The ways to save `text` that move no line or column.
fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let utf_16 = |bytes_of: fn(u16) -> [u8; 2]| format!("\u{feff}{crlf}").encode_utf16().flat_map(bytes_of).collect();
    let mixed: String =
        text.lines().zip(["\n", "\r", "\r\n"].iter().cycle()).flat_map(|(line, end)| [line, end]).collect();
    vec![
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("mixed line ends", mixed.into()),
        ("UTF-8 with a BOM", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf_16(u16::to_le_bytes)),
        ("UTF-16BE", utf_16(u16::to_be_bytes)),
        ("no final newline", text.trim_end().into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("trailing tabs", text.replace('\n', "\t\n").into()),
        ("trailing no-break spaces", text.replace('\n', "\u{a0}\n").into()),
    ]
}

#[test]
fn a_changelog_may_be_saved_in_any_way() {
    let clean = check(FAULTY);
    assert_eq!(clean.findings(), faults(FILE, 0));
    for (form, bytes) in saved_forms(FAULTY) {
        let run = check(&bytes);
        assert_eq!((run.status, &run.stdout), (1, &clean.stdout), "{form}");
        let piped = Run::of(Project::new().command(BINARY).args(["check", "--format", "concise", "-"]), &bytes);
        assert_eq!(piped.findings(), faults("<stdin>", 0), "{form}");
    }
}

#[test]
fn so_may_a_configuration_and_a_rule() {
    let config = "rule-folders = ['house']\n\n[rules]\ntypo = 'off'\npreferred-term.terms = { 'café' = 'bar' }\n";
    let rule = "[[check]]\non = 'entry'\nforbid = { field = 'text', pattern = '''\nicons''' }\nmessage = 'café'\n";
    let files = [("changelint.toml", config), ("house/no-icons.toml", rule), (FILE, FAULTY)];
    let clean = Project::with(&files).check(&[]);
    let rules = ["[preferred-term]", "café [no-icons]", "[typo]"];
    assert_eq!(rules.map(|rule| clean.stdout.contains(rule)), [true, true, false], "{clean:?}");
    for (name, text) in &files[..2] {
        let project = Project::with(&files);
        for (form, bytes) in saved_forms(text).into_iter().chain([("blank lines", format!("\n\n{text}").into())]) {
            project.write(name, bytes);
            let run = project.check(&[]);
            assert_eq!(run.stdout, clean.stdout, "{name}: {form}");
        }
    }
}

#[test]
fn any_other_bytes_are_refused_at_the_first_bad_one_and_left_as_they_are() {
    let stray = ["## 1.0.0\r\n\r\n###Fixed\r\n- Thank José, and don".as_bytes(), b"\x92t hang\r\n"].concat();
    let japanese = SHIFT_JIS.encode("## 1.0.0\n\n- 表示はまあまあ\n").0.into_owned();
    for (bytes, place) in [(stray, "line 4, column 22"), (japanese, "line 3, column 3")] {
        let project = Project::new();
        project.write(FILE, &bytes);
        for arguments in [&["check", "--fix", "--unsafe-fixes"][..], &["extract", "1.0.0"]] {
            let run = project.run(arguments);
            assert_eq!(run.stdout, "");
            assert_fails(run, &[FILE, place, "not valid UTF-8", "iconv"]);
        }
        assert_eq!(std::fs::read(project.path(FILE)).unwrap(), bytes);
    }
    let project = Project::with(&[(FILE, FAULTY)]);
    project.write("changelint.toml", b"# caf\xe9\n");
    assert_fails(project.check(&[]), &["changelint.toml: line 1, column 6"]);
}

#[test]
fn the_change_that_converts_a_file_passes_and_its_new_entry_is_checked() {
    type Encoder = fn(&str) -> Vec<u8>;
    let forms: [(&str, Encoder); 4] = [
        ("Thank José for teh café’s crêpes", |text| WINDOWS_1252.encode(text).0.into()),
        ("表示はまあまあ\n- ソートを直す\n- 窓を閉じる", |text| SHIFT_JIS.encode(text).0.into()),
        ("修复显示问题\n- 关闭窗口时停止", |text| GBK.encode(text).0.into()),
        ("Thank José for teh icons", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ];
    for (entries, encode) in forms {
        let text = edited(OLD, "Remember the last folder", entries);
        let project = repository(&[]);
        project.write(FILE, encode(&text));
        commit(&project);
        project.write(FILE, &text);
        assert_clean(project.check(&["--since", "main", "--require-entry"]));
        project.write(FILE, with_entry(&text, "- Close teh café (#20)"));
        assert_eq!(reported(project.check(&["--since", "main"])), ["CHANGELOG.md:5 typo"], "{entries}");
    }
}

#[test]
fn so_does_the_change_that_retypes_a_stray_byte() {
    let text = edited(OLD, "Remember the last folder", "Don't forget the last folder");
    let project = repository(&[]);
    project.write(FILE, text.bytes().map(|byte| if byte == b'\'' { 0x92 } else { byte }).collect::<Vec<_>>());
    commit(&project);
    project.write(FILE, &text);
    assert_clean(project.check(&["--since", "main"]));
}

#[test]
fn blank_lines_and_front_matter_only_move_the_findings() {
    for above in ["\n\n\n", "---\ntitle: teh `log\ntags:\n- a\n- a\n---\n", "+++\n# teh\ntitle = '`'\n+++\n\n"] {
        for line_end in ["\n", "\r\n"] {
            let run = check(format!("{above}{FAULTY}").replace('\n', line_end));
            assert_eq!(run.findings(), faults(FILE, above.lines().count()), "{above:?}");
        }
    }
}

#[test]
fn any_list_marker_and_any_space_will_do() {
    for marker in ["\n* ", "\n+ ", "\n1. ", "\n1) ", "\n-\t", "\n-\u{a0}"] {
        let run = check(FAULTY.replace("\n- ", marker) + &format!("\n## 0.9.0\n{marker}{marker}Start\n"));
        assert_eq!(run.findings(), [faults(FILE, 0), vec![format!("{FILE}:24 entry-empty")]].concat(), "{marker:?}");
    }
    assert_eq!(check(FAULTY.replace("the ", "the\u{a0}")).findings(), faults(FILE, 0));
}

#[test]
fn accents_emoji_and_cjk_text_keep_the_findings_and_their_underlines() {
    for (word, cells) in [("café", 4), ("cafe\u{301}", 4), ("re\u{301}sume\u{301}", 6), ("🎉", 2), ("日本語", 6)]
    {
        let project = Project::with(&[(FILE, &FAULTY.replace("teh café", &format!("{word} teh")))]);
        assert_eq!(project.check(&[]).findings(), faults(FILE, 0), "{word}");
        let pretty = project.run(&["check", "--select", "typo"]).stdout;
        let underline = format!("│ {}^^^", " ".repeat("- Show  ".len() + cells));
        assert!(pretty.contains(&underline), "{pretty}");
    }
}

#[test]
fn the_locale_changes_nothing() {
    let project = Project::with(&[(FILE, FAULTY)]);
    let plain = project.run(&["check"]);
    assert!(plain.stdout.contains("café"));
    for locale in ["C", "tr_TR.UTF-8", "de_DE.ISO-8859-1", "ja_JP.eucJP"] {
        assert_eq!(Run::of(project.command(BINARY).arg("check").env("LC_ALL", locale), b""), plain, "{locale}");
    }
}

#[test]
fn a_name_may_have_spaces() {
    let name = "release notes.md";
    assert_eq!(Project::with(&[(name, FAULTY)]).check(&[name]).findings(), faults(name, 0));
}

// Other systems refuse such a name.
#[cfg(target_os = "linux")]
#[test]
fn a_name_need_not_be_utf_8() {
    use std::os::unix::ffi::OsStrExt;

    let (project, name) = (Project::new(), std::ffi::OsStr::from_bytes(b"caf\xe9/CHANGELOG.md"));
    project.write(name, FAULTY);
    let named = Run::of(project.command(BINARY).args(["check", "--format", "concise"]).arg(name), b"");
    assert_eq!(named.findings(), faults("caf\u{fffd}/CHANGELOG.md", 0));
    assert_eq!(project.check(&[]), named);
}

/// Each definition is used ten times, so that the URLs add up to more than the file: there the parser stops resolving.
#[test]
fn five_thousand_reference_links_all_resolve() {
    let mut text = String::from("## 1.0.0\n\n");
    for index in 0..5000 {
        let number = 1000 + index / 10;
        let link = [format!("[#{number}]"), format!("[#{number}][]"), format!("[#{number}][#{number}]")];
        text += &format!("- Stop timer {index} ({})\n", link[index % 3]);
    }
    text += "- Stop the last timer ([#1500][])\n\n";
    for number in 1000..1500 {
        text += &format!("[#{number}]: https://github.com/acme-incorporated/widget-toolkit/pull/{number}\n");
    }
    let project = Project::with(&[(FILE, &text), ("changelint.toml", "rules.link-definition-unused = 'error'")]);
    assert_eq!(project.check(&[]).findings(), ["CHANGELOG.md:5003 link-undefined"]);
}
