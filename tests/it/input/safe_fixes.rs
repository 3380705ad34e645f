//! For generated changelogs in both formats: after safe fixes, the file says what it said.
//!
//! Each line is made of parts that must stay as they are, in their order, and of syntax that a fix may repair.

use changelint::{Safety, Settings, fix, lint};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::support::history::repository;

const URL: &str = "https://github.com/acme/widget";

/// Sentences in which a slip, a mark or a letter's case is the meaning. `<code>` is set in the format's backticks.
const WORDING: [&str; 24] = [
    "Stop the timer",
    "Fix the installer",
    "The old key adress still works",
    "Rename the teh option",
    "set -e is no longer used",
    "pip is now optional",
    "Mark Twain joins the team",
    "Support docker build .",
    "Default the folder to ..",
    "Ship to the U.S.",
    "Support paths such as C:\\",
    "Accept the argument --",
    "Read the section [display]",
    "Show a date or (TBD)",
    "Accept colours such as #xxx",
    "Parse the tag @author",
    "Let guests sign in",
    "Fix a regression from #7",
    "file: URLs open at once",
    "Add <recieve_data> and <teh>",
    "Drop <a.>",
    "Thank @jane.doe for café and 日本語",
    "Wait when when idle",
    "Paste tokens with ##1",
];

/// `N` is the number.
const MARKDOWN_LINKS: [&str; 12] = [
    "",
    " (#N)",
    " (#N).",
    ". (#N) (@octo-cat)",
    " ([#N](URL/pull/N))",
    " ([#N] (URL/pull/N))",
    " [@octo-cat] (URL/pull/N)",
    " ((#N)[URL/pull/N])",
    " ([##N](URL/issue/N))",
    " ([#N](URL/pulls/N))",
    "\n  ```\n  tool recieve  #N\n  ```",
    "\n  - Keep teh detail N",
];
const RST_LINKS: [&str; 11] = [
    "",
    " in `foo :pr:N bar <URL>`_",
    "\n\n  #. Press N\n  #. Press N\n",
    " (:pr:`N`)",
    " (:pr:N)",
    ", by :user:jane.doe (:issue:N,7)",
    " (`#N <URL/pull/N>`)",
    " (`#N<URL/pull/N>`__)",
    " with `curl <URL/N>`",
    " [#]_",
    "::\n\n  > tool :pr:N recieve\n",
];
/// What stands between two items, and may make the same entry say something else.
const MARKDOWN_LABELS: [&str; 6] = ["**Linux**", "- Linux:", "- Server", "v1.0.5", "\n  ## 1.0.5\n", "##Token pasting"];
const RST_LABELS: [&str; 3] = ["\n**Linux**\n", "- Linux:", "- Server"];

#[derive(Clone, Debug)]
struct Entry {
    label: Option<&'static str>,
    wording: &'static str,
    link: &'static str,
    /// Few, so that entries repeat.
    number: u8,
    is_doubled: bool,
}

#[derive(Clone, Debug)]
struct Changelog {
    is_rst: bool,
    /// Whether the headings have their syntax right.
    is_tidy: bool,
    releases: Vec<Vec<Entry>>,
}

fn entry(is_rst: bool) -> impl Strategy<Value = Entry> {
    let (labels, links): (&[_], &[_]) =
        if is_rst { (&RST_LABELS, &RST_LINKS) } else { (&MARKDOWN_LABELS, &MARKDOWN_LINKS) };
    let wording = prop_oneof![select(&WORDING[..2]), select(&WORDING[..])];
    let link = prop_oneof![Just(""), select(links), select(links)];
    (prop::option::weighted(0.2, select(labels)), wording, link, 11..13_u8, prop::bool::weighted(0.15))
        .prop_map(|(label, wording, link, number, is_doubled)| Entry { label, wording, link, number, is_doubled })
}

fn changelog() -> impl Strategy<Value = Changelog> {
    any::<[bool; 2]>().prop_flat_map(|[is_rst, is_tidy]| {
        let releases = prop::collection::vec(prop::collection::vec(entry(is_rst), 1..8), 1..3);
        releases.prop_map(move |releases| Changelog { is_rst, is_tidy, releases })
    })
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

impl Entry {
    fn wording(&self, is_rst: bool) -> String {
        self.wording.replace(['<', '>'], if is_rst { "``" } else { "`" })
    }

    fn item(&self, is_rst: bool) -> String {
        let link = self.link.replace('N', &self.number.to_string()).replace("URL", URL);
        format!("- {}{link}\n", self.wording(is_rst))
    }

    /// Its words, and then each number, handle and piece of code.
    fn parts(&self, is_rst: bool) -> Vec<String> {
        let kept =
            ["N", "@octo-cat] (", "@octo-cat)", "jane.doe", ",7", "curl <", ">`\n", "[#]_", "recieve", "teh detail"];
        let line = format!("{}\n", self.link);
        let mut found: Vec<_> = kept.iter().flat_map(|part| line.match_indices(part)).collect();
        found.sort_unstable();
        let own = found.into_iter().map(|(_, part)| part.replace('N', &self.number.to_string()));
        let literal = self.link.contains("> tool").then(|| format!(":pr:{} ", self.number));
        let own: Vec<_> = literal.map_or_else(|| own.collect(), |literal| vec![literal, "recieve".into()]);
        [vec![self.wording(is_rst)], own].concat()
    }
}

impl Changelog {
    fn heading(&self, title: &str) -> String {
        match (self.is_rst, self.is_tidy) {
            (true, true) => format!("\n{title}\n-----\n\n"),
            (true, false) => format!("{title}\n----\n\n"),
            (false, true) => format!("\n## {title}\n\n"),
            (false, false) => format!("\n##{title}\n\n"),
        }
    }

    /// The text, and the parts that must stay. Only of twins that stand side by side may one go.
    fn write(&self) -> (String, Vec<String>) {
        let (mut text, mut parts) = (String::new(), Vec::new());
        for (age, entries) in self.releases.iter().enumerate() {
            let version = format!("1.{}.0", 9 - age);
            text += &self.heading(&version);
            parts.push(version);
            let mut above = String::new();
            for entry in entries {
                text.extend(entry.label.map(|label| format!("{label}\n")));
                parts.extend(entry.label.map(str::to_owned));
                let item = entry.item(self.is_rst);
                // Repairs of syntax can make twins.
                let letters: String = item.replace("pulls", "pull").matches(char::is_alphanumeric).collect();
                for copy in 0..=usize::from(entry.is_doubled) {
                    let is_twin = copy > 0 || (entry.label.is_none() && letters == above);
                    if !is_twin || entry.link.contains("[#]_") {
                        parts.extend(entry.parts(self.is_rst));
                    }
                    text += &item;
                }
                above = letters;
            }
        }
        (text, parts)
    }
}

/// The first of `parts` that `text` does not have after those before it.
fn first_lost<'p>(text: &str, parts: &'p [impl AsRef<str>]) -> Option<&'p str> {
    let mut rest = text;
    parts.iter().map(AsRef::as_ref).find(|part| rest.split_once(part).map(|(_, after)| rest = after).is_none())
}

/// How pulldown-cmark nests the items, and their code, without those that repeat the one before.
fn outline(markdown: &str) -> Vec<(usize, String)> {
    let (mut items, mut open, mut is_code) = (Vec::<(usize, String)>::new(), 0, false);
    for event in Parser::new(markdown) {
        match (event, items.last_mut()) {
            (Event::Start(Tag::Item), _) => {
                open += 1;
                items.push((open, String::new()));
            }
            (Event::End(TagEnd::Item), _) => open -= 1,
            (Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock), _) => is_code = !is_code,
            (Event::Code(code), Some((_, all))) => all.push_str(&code),
            (Event::Text(code), Some((_, all))) if is_code => all.push_str(&code),
            _ => {}
        }
    }
    let mut trees: Vec<_> = items.chunk_by(|_, next| next.0 > 1).collect();
    trees.dedup();
    trees.concat()
}

#[test]
fn a_whole_file_keeps_its_entries_its_structure_and_every_line_that_was_not_reported() {
    let settings = ["markdown", "rst"].map(|format| Settings::from_toml(&format!("format = '{format}'")).unwrap());
    let fixed_files = std::cell::Cell::new(0);
    proptest!(config(400), |(changelog in changelog())| {
        let ((text, parts), settings) = (changelog.write(), &settings[usize::from(changelog.is_rst)]);
        let fixed = fix(&text, settings, Safety::Safe).unwrap();
        fixed_files.set(fixed_files.get() + usize::from(fixed != text));
        prop_assert_eq!(first_lost(&fixed, &parts), None, "from\n{}\nto\n{}", text, fixed);
        if !changelog.is_rst {
            prop_assert_eq!(outline(&fixed), outline(&text), "from\n{}\nto\n{}", text, fixed);
        }

        let mut lines: Vec<_> = text.split_inclusive('\n').map(Some).collect();
        for finding in lint(&text, settings).unwrap() {
            let range = finding.fix().map_or(finding.range(), |fix| fix.range());
            let [first, last] = [range.start, range.end].map(|offset| text[..offset].matches('\n').count());
            lines.iter_mut().take(last + 1).skip(first).for_each(|line| *line = None);
        }
        let unreported: Vec<_> = lines.into_iter().flatten().collect();
        prop_assert_eq!(first_lost(&fixed, &unreported), None, "from\n{}\nto\n{}", text, fixed);
    });
    assert!(fixed_files.get() > 200, "only {} files had a fix", fixed_files.get());
}

/// How old entries are written. `W` is the wording, and `w` the same in lower case.
const STYLES: [&str; 8] = [
    "W",
    "W.",
    "w (#NUM)",
    "W. (#NUM)",
    "W (#NUM) (@hubot).",
    "W by @hubot in #NUM",
    "#NUM: W.",
    "**ui:** W (#NUM) [SIG Node]",
];
/// What the author of a new entry puts after its words.
const ENDINGS: [&str; 7] = ["", ".", " (#41)", " (#XXXX)", " @monalisa", " (@username)", " (#41), @monalisa."];

#[test]
fn a_new_entry_keeps_its_words_while_it_gets_its_shape_its_link_and_its_credit() {
    let draft =
        (any::<bool>(), select(&STYLES[..]), select(&["- ", "* "][..]), select(&WORDING[..]), select(&ENDINGS[..]));
    proptest!(Config { max_shrink_iters: 0, ..config(1) }, |(drafts in prop::collection::vec(draft, 400))| {
        let file = |index: usize, is_rst: bool| format!("{index}/CHANGELOG.{}", if is_rst { "rst" } else { "md" });
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for (index, &(is_rst, style, marker, wording, ending)) in drafts.iter().enumerate() {
            let heading = if is_rst { "Unreleased\n----------\n\n" } else { "## Unreleased\n\n" };
            let style = style.replacen('w', "add theme NUM", 1).replacen('W', "Add theme NUM", 1);
            let entry = |number: u8| style.replace("NUM", &number.to_string());
            let entries: String = (11..18).map(|n| format!("- {}\n", entry(n))).collect();
            let wording = wording.replace(['<', '>'], if is_rst { "``" } else { "`" });
            old.push((file(index, is_rst), format!("{heading}{entries}")));
            new.push((format!("{heading}{marker}{wording}{ending}\n{entries}"), [wording, format!("\n{entries}")]));
        }
        let project = repository(&old.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>());
        old.iter().zip(&new).for_each(|((path, _), (text, _))| project.write(path, text));
        let run = project.check(&["--since", "main", "--fix", "--pr", "41", "--author", "monalisa"]);
        prop_assert!(run.status < 2 && run.stderr.matches(": fixed ").count() > 100, "{}", run.stderr);
        for ((path, _), (text, parts)) in old.iter().zip(&new) {
            let fixed = project.read(path);
            prop_assert_eq!(first_lost(&fixed, parts), None, "from\n{}\nto\n{}", text, fixed);
            prop_assert_eq!(fixed.lines().count(), text.lines().count());
        }
    });
}
