//! Gives the shared library the name by which programs look for it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(name).unwrap_or_default();
    // For all targets, since `rustc-link-arg-examples` skips an example that is a library.
    // The number is `ANYPHYS_ABI_VERSION`; the C tests do not start if the two differ.
    if setting("CARGO_CFG_TARGET_VENDOR") == "apple" {
        println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libanyphys.1.dylib");
    } else if setting("CARGO_CFG_TARGET_FAMILY") == "unix" {
        println!("cargo::rustc-link-arg=-Wl,-soname,libanyphys.so.1");
    }
}
