//! The `anyphys` command.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    anyphys_conformance::command::main()
}

/// The command needs processes, so on wasm32 only the library is of use.
#[cfg(target_family = "wasm")]
fn main() {}
