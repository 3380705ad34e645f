use super::*;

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
        assert_eq!(changelint::fix(text, &Settings::default(), changelint::Safety::Safe).unwrap(), text);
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
