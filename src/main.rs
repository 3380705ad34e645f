//! The `changelint` command.

/// Most of a short run's page faults come from the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    changelint::run_command_line()
}
