//! Gets the programs that a task needs, with the package manager at hand.

use std::env;
use std::io::IsTerminal;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::process;

/// A program that a task needs on `PATH`.
#[derive(Clone, Copy)]
pub(crate) struct Tool {
    pub(crate) program: &'static str,
    /// Completes "needed to ...".
    pub(crate) purpose: &'static str,
    /// The package's usual name.
    pub(crate) package: &'static str,
    /// Pairs of a package manager and its own name for the package.
    pub(crate) renamed: &'static [(&'static str, &'static str)],
}

const CMAKE: Tool = Tool {
    program: "cmake",
    purpose: "configure Jolt",
    package: "cmake",
    renamed: &[("winget", "Kitware.CMake")],
};

const MAKE: Tool = Tool { program: "make", purpose: "build Jolt", package: "make", renamed: &[] };

const CPP_COMPILER: Tool = Tool {
    program: "c++",
    purpose: "compile Jolt",
    package: "g++",
    renamed: &[("dnf", "gcc-c++"), ("zypper", "gcc-c++"), ("pacman", "gcc")],
};

const CLANG: Tool =
    Tool { program: "clang++", purpose: "compile PhysX", package: "clang", renamed: &[] };

struct Manager {
    program: &'static str,
    /// Fetches the package lists, where installing does not.
    update: Option<&'static str>,
    install: &'static [&'static str],
    needs_root: bool,
}

const fn system(program: &'static str, install: &'static [&'static str]) -> Manager {
    Manager { program, update: None, install, needs_root: true }
}

const MANAGERS: [Manager; 7] = [
    Manager {
        update: Some("update"),
        ..system("apt-get", &["install", "-y", "--no-install-recommends"])
    },
    system("dnf", &["install", "-y"]),
    system("zypper", &["--non-interactive", "install"]),
    system("pacman", &["-S", "--needed", "--noconfirm"]),
    system("apk", &["add", "--no-cache"]),
    Manager { needs_root: false, ..system("brew", &["install"]) },
    Manager { needs_root: false, ..system("winget", &["install", "--exact"]) },
];

impl Manager {
    /// The commands that install `tools`, each as its words.
    fn commands(&self, tools: &[Tool], is_root: bool) -> Vec<Vec<&'static str>> {
        let start = match self.needs_root && !is_root {
            true => vec!["sudo", self.program],
            false => vec![self.program],
        };
        let mut install = [&start, self.install].concat();
        install.extend(tools.iter().map(|tool| {
            let renamed = tool.renamed.iter().find(|(manager, _)| *manager == self.program);
            renamed.map_or(tool.package, |(_, package)| package)
        }));
        let update = self.update.map(|update| [&start[..], &[update]].concat());
        update.into_iter().chain([install]).collect()
    }
}

/// Gets what the two C++ engines are built with.
pub(crate) fn ensure_engine_tools() -> Result<()> {
    let mut tools = vec![CMAKE];
    // Elsewhere the compiler that Rust links with brings the rest.
    if cfg!(target_os = "linux") {
        if env::var_os("CMAKE_GENERATOR").is_none() {
            tools.push(MAKE);
        }
        if env::var_os("CXX").is_none() {
            tools.extend([CPP_COMPILER, CLANG]);
        }
    }
    ensure_installed(&tools)
}

/// Installs those of `tools` that are missing, or fails with the command that would.
pub(crate) fn ensure_installed(tools: &[Tool]) -> Result<()> {
    let is_missing = |tool: &Tool| process::find(tool.program).is_none();
    let missing: Vec<Tool> = tools.iter().copied().filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let needs = missing.iter().map(|tool| format!("{} (to {})", tool.program, tool.purpose));
    let needs = needs.collect::<Vec<_>>().join(", ");
    let Some(manager) = MANAGERS.iter().find(|manager| process::find(manager.program).is_some())
    else {
        bail!("no known package manager was found: install {needs} and run this task again");
    };

    eprintln!("Installing with {}: {needs}", manager.program);
    let commands = manager.commands(&missing, is_root());
    for words in &commands {
        if let Err(error) = process::run(&mut install_command(words)) {
            // The install itself may still work, and is judged below.
            eprintln!("warning: {error:#}");
        }
    }
    let by_hand: Vec<String> = commands.iter().map(|words| words.join(" ")).collect();
    ensure!(
        !missing.iter().any(is_missing),
        "cannot install {needs}. Run this, then the task again:\n\n    {}\n",
        by_hand.join(" && ")
    );
    Ok(())
}

/// Gets a part of the Rust toolchain that provides `cargo SUBCOMMAND`.
pub(crate) fn ensure_component(subcommand: &str, component: &str) -> Result<()> {
    if process::succeeds(Command::new("cargo").args([subcommand, "--version"])) {
        return Ok(());
    }
    eprintln!("Installing with rustup: {component}");
    if process::run(Command::new("rustup").args(["component", "add", component])).is_err() {
        bail!(
            "cannot install {component}. Run this, then the task again:\n\n    \
             rustup component add {component}\n"
        );
    }
    Ok(())
}

fn install_command(words: &[&str]) -> Command {
    let mut command = Command::new(words[0]);
    if words[0] == "sudo" && !std::io::stdin().is_terminal() {
        // Nobody is there to type a password.
        command.arg("-n");
    }
    // Standard output belongs to the task's results.
    command.args(&words[1..]).stdout(std::io::stderr());
    command.env("DEBIAN_FRONTEND", "noninteractive");
    command
}

fn is_root() -> bool {
    process::output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(program: &str, tools: &[Tool], is_root: bool) -> Vec<String> {
        let manager = MANAGERS.iter().find(|manager| manager.program == program);
        let commands = manager.unwrap().commands(tools, is_root);
        commands.iter().map(|words| words.join(" ")).collect()
    }

    #[test]
    fn apt_fetches_its_lists_first_and_uses_sudo_unless_root() {
        assert_eq!(
            commands("apt-get", &[CMAKE, CLANG], false),
            ["sudo apt-get update", "sudo apt-get install -y --no-install-recommends cmake clang"]
        );
        assert_eq!(commands("apt-get", &[CMAKE], true)[0], "apt-get update");
    }

    #[test]
    fn each_manager_gets_its_own_package_names() {
        assert_eq!(commands("dnf", &[CPP_COMPILER], true), ["dnf install -y gcc-c++"]);
        assert_eq!(commands("brew", &[CMAKE], false), ["brew install cmake"]);
    }
}
