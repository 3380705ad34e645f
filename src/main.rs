//! The `changelint` command.

fn main() -> std::process::ExitCode {
    changelint::run_command_line()
}
