//! Keeps one checkout from running another's code.
//!
//! Checkouts share a build directory, so that the engines compile once. Cargo gives a member the
//! same file names there whichever checkout it came from, and calls it fresh when it is newer than
//! the sources. An older checkout would therefore get a newer one's crates.

use std::fs::{self, File};
use std::path::Path;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use crate::process;
use crate::workspace::Workspace;

/// Set while xtask runs itself again, so that it does so only once.
const RERUN: &str = "ANYPHYS_XTASK_RERUN";

/// The file in the build directory that names the checkout of the last task.
const STAMP: &str = "last-checkout";

/// Has Cargo compile the members again, and none of their dependencies.
pub(crate) fn refresh_members(workspace: &Workspace) -> Result<()> {
    for path in workspace.crate_roots() {
        File::options()
            .write(true)
            .open(path)
            .and_then(|file| file.set_modified(SystemTime::now()))
            .with_context(|| format!("cannot touch {}", path.display()))?;
    }
    Ok(())
}

/// Refreshes the members unless the last task in the build directory ran in this checkout.
pub(crate) fn claim_build_directory(workspace: &Workspace) -> Result<()> {
    let stamp = workspace.build_directory.join(STAMP);
    let checkout = workspace.root.as_os_str().as_encoded_bytes();
    if fs::read(&stamp).is_ok_and(|last| last == checkout) {
        return Ok(());
    }
    refresh_members(workspace)?;
    fs::create_dir_all(&workspace.build_directory)
        .and_then(|()| fs::write(&stamp, checkout))
        .with_context(|| format!("cannot write {}", stamp.display()))
}

/// Makes way for a checkout whose files cannot be touched, and has the next task refresh its own.
pub(crate) fn give_up_build_directory(workspace: &Workspace) -> Result<()> {
    fs::write(workspace.build_directory.join(STAMP), "")?;
    let mut clean = workspace.cargo(&["clean"]);
    process::run(clean.args(workspace.published().flat_map(|name| ["--package", name])))
}

/// Whether this very program is a stale artifact.
pub(crate) fn built_from_another_checkout(workspace: &Workspace) -> bool {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().ok();
    source != workspace.root.join("xtask").canonicalize().ok()
}

/// Hands the task to this checkout's own xtask.
pub(crate) fn rebuild_and_rerun(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    ensure!(
        std::env::var_os(RERUN).is_none(),
        "another checkout is building in {}: wait for it, or set CARGO_BUILD_BUILD_DIR",
        workspace.build_directory.display()
    );
    refresh_members(workspace)?;
    process::exit_code(workspace.cargo(&["xtask"]).args(arguments).env(RERUN, "1"))
}
