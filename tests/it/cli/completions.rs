//! `changelint completions SHELL`

use crate::support::Project;

#[test]
fn each_shell_gets_the_commands_and_the_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = Project::new().run(&["completions", shell]);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        for word in ["changelint", "explain", "server", "stdin-filename"] {
            assert!(run.stdout.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn an_unknown_shell_is_refused_with_the_choices() {
    let run = Project::new().run(&["completions", "csh"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("csh") && run.stderr.contains("bash"), "{}", run.stderr);
}
