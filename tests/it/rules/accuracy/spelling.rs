use changelint::{Safety, Severity};

use super::*;

fn fixed(text: &str, safety: Safety) -> String {
    changelint::fix(text, &Settings::default(), safety).unwrap()
}

/// The severity of the one finding in `text`.
#[track_caller]
fn severity(text: &str) -> Severity {
    let found = changelint::lint(text, &Settings::default()).unwrap();
    assert_eq!(found.len(), 1, "in:\n{text}");
    found[0].severity()
}

#[test]
fn slips_that_no_list_holds() {
    assert_reports("- Stop the stopwacth", "typo: stopwacth");
    assert_reports("- Read the Dockerfle", "typo: Dockerfle");
    assert_reports(
        "- Add `FernWalkre`\n- Speed up `FernWalker`\n- Document `FernWalker`",
        "identifier-typo: FernWalkre",
    );
    assert_reports(
        "- Add `--zorblat-mode`\n- Fix `--zorblat-mode`\n- Test `--zorbalt-mode`",
        "identifier-typo: zorbalt-mode",
    );
}

#[test]
fn a_slip_is_found_anywhere_inside_a_word_of_any_length() {
    const LETTERS: &str = "zorblatwimpnuksdevgicyh";
    for word in [8, 9, 16, 17, 23].map(|length| &LETTERS[..length]) {
        for at in 2..word.len() - 2 {
            let (head, own, next, tail) = (&word[..at], &word[at..=at], &word[at + 1..at + 2], &word[at + 2..]);
            for slip in [[next, own, ""], [own, own, next], ["", "", next], [own, "q", next], ["q", "", next]] {
                let typed = format!("read_{head}{}{tail}", slip.concat());
                let text = format!("- Add `read_{word}`\n- Fix `read_{word}`\n- Test `{typed}` on all platforms");
                assert_reports(&text, &format!("identifier-typo: {typed}"));
            }
        }
    }
}

#[test]
fn a_listed_misspelling_is_wrong_however_often_it_is_written() {
    let text: String = (1..=12).map(|number| format!("- Widget {number} can recieve mail\n")).collect();
    assert_eq!(findings(&text), ["typo: recieve"; 12]);
}

#[test]
fn names_of_people_and_components_are_left_alone() {
    assert_quiet("- Stop the timer (Mattias Octocat)\n- Reset the clock, thanks to Aleksandr\n");
    assert_quiet("- **adn**: Read the new format\n- [adn] Sign in and out\n");
    assert_quiet("## 1.0.0\n\n## Thanks to our Contributors\n\nrecieve, seperate, teh\n");
}

#[test]
fn related_identifiers_are_not_typos() {
    assert_quiet("- List all VMSSs\n- Add a VMSS\n- Fix the VMSS\n- Test the VMSS\n");
    assert_quiet("- Pin `delocate`\n- Add SQLlikeType\n- Add `LikeType`\n- Fix `LikeType`\n");
    assert_quiet("- Add `size_t` and `ssize_t`\n- Fix `size_t`\n- Test `size_t`\n");
    assert_quiet("- Add `tree_setpath` and `tree_getpath`\n- Fix `tree_setpath`\n- Test `tree_setpath`\n");
    assert_quiet("- Add `iter_bytes` and `aiter_bytes`\n- Fix `iter_bytes`\n- Add `uint64_t` and `int64_t`\n");
    assert_quiet("- Add `healthcheck_total` and `healthchecks_total`\n- Fix `healthcheck_total`\n- Wrap `sendmmsg`\n");
}

#[test]
fn accepted_and_derived_spellings() {
    assert_quiet("- Skip unparseable files when requeueing, so that no subnets are pre-empted by finalizers");
}

#[test]
fn only_prose_can_say_that_an_entry_is_about_a_typo() {
    assert_quiet("- Fix the typo in `recieve_data`\n- Add `recieve_data`\n");
    assert_reports("- Add `recieve_data` <!-- no typo -->", "identifier-typo: recieve_data");
}

#[test]
fn quoted_words_and_names_are_not_fixed_unseen() {
    for text in [
        "- Print \"recieved\" at the end",
        "- 修复Wrappper类",
        "- Merge the informations",
        "- Link the module to the Python Modul",
    ] {
        assert_eq!(findings(text).len(), 1, "{text}");
        assert_eq!(fixed(text, Safety::Safe), text);
    }
}

#[test]
fn other_languages_get_no_english_corrections() {
    assert_quiet(
        "- Ajout de la connexion pour les ressources dans un exemple\n- Correction du langage et de l'adresse\n",
    );
    assert_quiet("- Ahora se puede ver el responsable de los problemas cuando hay un comando\n");
    assert_quiet("- Das Modul ist nun mit der Adresse und dem Projekt verbunden\n");
    assert_quiet("- 修复表格在窗口缩放时的显示问题\n");
}

#[test]
fn repetition_that_is_meant() {
    assert_quiet(
        "- Avoid many many errors\n- Update the docs\n  docs: add a guide\n- Act on on-call alerts\n- Use a `lock` a lot\n",
    );
}

#[test]
fn the_right_spelling_nearby_excuses_only_a_replacement() {
    assert_quiet("- Change `max_widht` to `max_width`\n");
    assert_quiet("- Read `max_width` instead of `max_widht`\n- Docs: recieve -> receive\n");
    assert_reports(
        "- FernWalker is new. Pods select a FernWalkre to use via FernWalker, see docs/usage",
        "identifier-typo: FernWalkre",
    );
    assert_reports(
        "- Use `FernWalker` instead. The weights of the `FernWalkre` are copied",
        "identifier-typo: FernWalkre",
    );
}

#[test]
fn patterns_and_renamed_names_are_no_typos() {
    assert_quiet("- Add `MMMM`, `MMMM` and `MMMM` to the formats\n- Refuse the token `MMMMM`\n");
    assert_quiet("- Colour a symbol, any symbol\n- Match `[Ss]ymbol` as a type\n");
    assert_quiet("- Rename handeFile to readPage\n");
    assert_reports("- Call handeFile to read a page\n", "identifier-typo: handeFile");
}

#[test]
fn accounts_and_packages_are_no_typos() {
    assert_quiet("- Stop the timer (lanttern)\n- Reset the clock, thanks to blossomm\n");
    assert_quiet("- Use [lanttern](https://example.com/crates/lanttern) for trees\n");
    assert_reports("- Let the [lanttern](https://example.com/trees) prune\n", "typo: lanttern");
    assert_reports("- Light the lanttern at dusk\n", "typo: lanttern");
}

#[test]
fn a_component_may_end_unlike_the_word() {
    assert_quiet("- [Wavee] Add a reader\n- Draw a wave, one wave after another wave\n");
}

/// Places where a word may be spelt as it must be. `WORD` stands for it.
const VERBATIM: [&str; 15] = [
    "- Call <code>WORD</code> first",
    "- Type <kbd>git WORD now</kbd> first",
    "- Call <TT><b>WORD</b></TT> first",
    "- Expand {WORD} in titles",
    "- Expand {{ WORD | upper }} in titles",
    "- Expand <%= WORD %> in titles",
    "- Expand $WORD in titles",
    "- Accept :WORD as a mode",
    "- Add the /WORD route",
    "- Add .WORD to the styles",
    "- Add -WORD to the tool",
    "- Read WORD[0] once",
    "- Bump WORD from 1.0 to 1.1",
    "- Bump [WORD](https://example.com/x) from 3 to 4",
    "- See [WORD mail]\n\n[WORD mail]: https://example.com/mail",
];

#[test]
fn a_misspelling_is_an_error_only_in_running_text() {
    let has_error = |text: &str| {
        let found = changelint::lint(text, &SETTINGS).unwrap();
        found.iter().any(|it| it.rule() == "typo" && it.severity() == changelint::Severity::Error && it.fix().is_some())
    };
    let doubtful = [
        "- Read WORD= from the file",
        "- Empty WORD/ on exit",
        "- Require WORD >= 2.1",
        "- Deprecate the WORD option",
        "- WORD: keep the order",
        "- Match \"could not WORD the mail\" in logs",
        "- Add `WORD`\n- Make WORD faster",
        "- Read RECIEVE from the environment",
        "- Sign in with Recieve accounts",
        "- See [below](#how-to-WORD)\n\n### How to WORD\n\n- Ask",
        "- Speed up the seach for files",
        "- Use string concatination for speed",
        "- Simplify error proceesing",
    ];
    for text in VERBATIM.iter().chain(&doubtful).map(|text| text.replace("WORD", "recieve")) {
        assert!(!has_error(&text), "{text}");
    }
    for text in ["- Tabs WORD mail", "- Send (and WORD), then **WORD it**.", "- It's quick to WORD the users' mail"] {
        assert!(has_error(&text.replace("WORD", "recieve")), "{text}");
        assert_eq!(fixed(&text.replace("WORD", "recieve"), Safety::Unsafe), text.replace("WORD", "receive"));
    }
}

#[test]
fn a_preferred_term_is_not_forced_on_code_or_packages() {
    let settings = Settings::from_toml("[rules.preferred-term]\nterms = { widgit = \"Gadget\" }").unwrap();
    let fixed = |text: &str| changelint::fix(text, &settings, Safety::Unsafe).unwrap();
    for text in VERBATIM.map(|text| text.replace("WORD", "widgit")) {
        assert_eq!(fixed(&text), text);
    }
    assert_eq!(fixed("- Draw a widgit: any widgit's fine"), "- Draw a Gadget: any Gadget's fine");
}

#[test]
fn no_fix_breaks_a_link_or_a_suffix() {
    let linked = "- See [recieve mail]\n\n[recieve mail]: https://example.com/mail";
    assert_reports(linked, "typo: recieve");
    assert_eq!(fixed(linked, Safety::Unsafe), linked);
    assert_quiet("- Add `COLOR_ATTACHMENT`\n- Fix `COLOR_ATTACHMENT`\n- Bind `COLOR_ATTACHMENTi` once\n");
}

#[test]
fn handles_products_and_plurals_are_no_typos() {
    assert_quiet(
        "- Show each folder [#76, octocat]\n- Load pages lazily [#77, ffolder]\n- Sort (#78; lanttern) first\n",
    );
    assert_quiet("- Print with pprint on optimus laptops\n- Make the index GC-compactible\n");
    assert_quiet("- Add an enumerable\n- Fix the enumerable\n- Test the enumerable\n- Skip other enumerables\n");
    assert_quiet("- Remove `Panel.attachements`; call `Panel.attachments`\n");
}

#[test]
fn what_may_be_a_name_is_only_a_note() {
    for text in [
        "- Require lanttern 2.1",
        "- Remove `Panel.attachements`",
        "- Pass the tests on the buildd again",
        "- Run uupdate on import",
        "- Log no criticals on exit",
        "- Link libzorb-dev\n- Pin libzorb-dev\n- Link libezorb-dev",
    ] {
        assert_eq!(severity(text), Severity::Note, "{text}");
    }
    assert_eq!(severity("- Add `Panel.attachements`"), Severity::Warning);
}

#[test]
fn a_long_word_may_have_a_wrong_or_an_extra_letter() {
    assert_eq!(severity("- Format tuple genetators once"), Severity::Warning);
    assert_reports("- Clear the teriminal on exit", "typo: teriminal");
    assert_reports("- Allow teriminal-table again", "identifier-typo: teriminal-table");
    assert_quiet("- Run on visionos, with phantomjs and journald\n- Corrige la validacion\n");
}

#[test]
fn a_name_that_lost_a_letter_at_one_end() {
    assert_reports("- Add `SpanFromContext`\n- Fix `SpanFromContex`", "identifier-typo: SpanFromContex");
    assert_reports("- Add `ConnectionPool`\n- Fix `onnectionPool`", "identifier-typo: onnectionPool");
    assert_reports("- Run Zorblat\n- Pin Zorblat\n- Test Zorblat\n- Update the Zorbla tool", "typo: Zorbla");
    assert_quiet("- Fix `SpanFromContex`");
}

#[test]
fn repeated_words_and_phrases() {
    assert_reports("- Add Add a clock", "repeated-word: Add Add");
    assert_reports("- Keep the clock in the in the corner", "repeated-word: in the in the");
    assert_quiet("- Read a list of list of names, step by step by default\n- Rename the Window Window menu\n");
}

#[test]
fn articles() {
    assert_reports("- Validate an schema", "wrong-article: an schema");
    assert_reports("- Ask an user", "wrong-article: an user");
    assert_eq!(fixed("- A error stops a upload", Safety::Unsafe), "- An error stops an upload");
    assert_quiet("- Give a user an hour, a one-time code, an rpm, an `x` schema and an honest answer\n");
    assert_quiet(
        "- Swap a and b if a equals b\n- Plan A enables it\n- Die Werte gehen nun an die Felder und das Modul\n",
    );
}

#[test]
fn wrongly_decoded_text() {
    for (garbled, meant) in [("cafÃ©", "café"), ("itâ€™s", "it’s"), ("it‚Äôs", "it’s"), ("ðŸŽ‰", "🎉"), ("Ð´Ð°", "да")]
    {
        assert_eq!(fixed(&format!("- Show {garbled} once"), Safety::Unsafe), format!("- Show {meant} once"));
    }
    assert_reports("- Thank Jos\u{fffd} once", "garbled-text: \u{fffd}");
    assert_quiet("- Show “CAFÉ”, „Fuß“ and SÃO PAULO\n- Read `Ã©` and \"Ã©\"\n- Stop showing Ã± for ñ\n");
}

#[test]
fn letters_that_only_look_latin() {
    assert_reports("- Add an \u{43e}ption", "garbled-text: \u{43e}ption");
    assert_quiet("- Wait 5 μs\n- Исправлена ошибка в PRе и с ней\n");
}

#[test]
fn a_word_in_a_nested_item_is_reported_once() {
    let rule = "[[rule]]\nname = 'own'\n[[rule.check]]\non = 'item'\nspelling = {}\nmessage = '{word} in {text}'";
    let found = changelint::lint("- Mail\n  - Tabs recieve it", &Settings::from_toml(rule).unwrap()).unwrap();
    let messages: Vec<_> = found.iter().filter(|it| it.rule() == "own").map(|it| it.message()).collect();
    assert_eq!(messages, ["recieve in - Tabs recieve it"]);
}

#[test]
fn a_word_that_is_copied_from_elsewhere_is_only_a_note() {
    for entry in [
        "- Fix the crash with `no such paramter in the query`",
        "- Revert \"Read each paramter once\"",
        "- The key \"paramter\" will be removed",
        "- Merge pull request #12 from octocat/paramter-names",
    ] {
        assert_eq!(severity(entry), Severity::Note, "{entry}");
    }
}

#[test]
fn a_term_of_the_project_is_not_mended() {
    for text in [
        "- Skip aranges that are empty\n- Read `debug_aranges` lazily",
        "- List the routers in acme.routeros.facts\n- Log in to routeros sooner",
        "- Detect the endianity\n- Store the endianity once\n- Swap the endianity of a word",
    ] {
        let found = changelint::lint(text, &Settings::default()).unwrap();
        assert!(!found.is_empty() && found.iter().all(|it| it.severity() == Severity::Note), "{text}");
        assert_eq!(fixed(text, Safety::Unsafe), text);
    }
    for text in ["- azure_hdinsightcluster: Upgrade the hdinsight client", "- Keep track of the trak boxes"] {
        assert_eq!(fixed(text, Safety::Safe), text);
    }
}

#[test]
fn a_frequent_misspelling_does_not_correct_the_right_word() {
    let text = "- Make reads interruptable\n- Make writes interruptable\n- Keep interruptable waits\n- Show interruptible tasks";
    assert_eq!(findings(text), ["typo: interruptable"; 3]);
}

#[test]
fn a_handle_after_by_and_a_name_with_escaped_dots_are_no_words() {
    assert_quiet("- Stop the timer [Reported by wanabe] and reset the clock");
    assert_reports(r"- Move the mail to acme\.recieve\.core", "identifier-typo: recieve");
}

#[test]
fn a_correction_is_spelt_as_the_file_has_it() {
    let uses = "- Add `StreamWalker`\n- Speed up `StreamWalker`\n";
    assert!(fixed(&format!("{uses}- Test `treamWalker`"), Safety::Unsafe).ends_with("Test `StreamWalker`"));
    assert!(fixed("- Add `exclude_lines`\n- Test `exlude_lines`", Safety::Unsafe).ends_with("Test `exclude_lines`"));
}

#[test]
fn any_number_of_copies_of_a_word_are_one_finding() {
    assert_reports("- Stop the the the the timer", "repeated-word: the the the the");
    assert_eq!(fixed("- Go to the to the to the theme", Safety::Unsafe), "- Go to the theme");
}

#[test]
fn the_particle_of_a_verb_may_meet_the_same_preposition() {
    for entry in ["Let users opt in in the menu", "Stay logged in in a new tab", "Turn on on every start"] {
        assert_quiet(&format!("- {entry}"));
    }
    assert_reports("- Mend the logic in in the menu", "repeated-word: in in");
}

#[test]
fn a_known_product_is_not_judged_by_its_parts() {
    assert_quiet("- Read the hash of a file\n- Show the hash of a tab\n- Sign in to the vault of HashiCorp");
}

#[test]
fn a_short_name_among_names_is_no_typo() {
    assert_quiet("- Do not build for Haiku, Nto, Redox and Solaris");
    assert_reports("- Do not build for Haiku, and nto for Redox", "typo: nto");
    assert_reports("- Run on Windows\n- Build for Haiku, Widnows, Redox and Solaris", "typo: Widnows");
}

#[test]
fn names_under_a_sentence_of_thanks_are_not_spelt() {
    let list = |introduction, item| format!("## 1.0.0\n\n{introduction}\n\n- octocat\n- {item}\n");
    assert_quiet(&list("Our thanks go to all who took part in this release:", "recieve"));
    assert_reports(&list("These commands are new in this release:", "recieve"), "typo: recieve");
    assert_reports(&list("Thanks to all who sent in these changes:", "Fix recieve"), "typo: recieve");
}

#[test]
fn a_word_that_programmers_coin_is_no_typo() {
    assert_quiet("- Accept an invokable class\n- Make the log queriable\n- Hide the overlay on seeked\n");
    assert_reports("- Make the menu accessable", "typo: accessable");
}
