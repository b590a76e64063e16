//! Writes the JavaScript API, its TypeScript declarations and the Rust behind it, from the
//! signatures and the docs of the facade.
//!
//! | In Rust | In JavaScript |
//! |---|---|
//! | a serde type | a plain object, which crosses as JSON, or as numbers if `table.rs` lists it |
//! | any other struct with private fields | a class with `free()` |
//! | what `World::x(id)` and `World::x_mut(id)` return | one class, holding the world and the id |
//! | a list of numbers or vectors | a flat typed array |
//!
//! A public function that fits none of this fails the build, so the API cannot fall behind. Give it
//! another form in `src/api`, or list it in `table.rs`.

mod attributes;
mod classes;
mod codecs;
mod data;
mod exports;
mod method;
mod module;
mod parameter;
mod result;
mod source;
mod table;
mod text;
mod types;

use std::path::Path;
use std::{env, fs};

const CRATES: [(&str, &str); 2] =
    [("anyphys", "../facade/src"), ("anyphys_core", "../facade/core/src")];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=generator");
    if env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32" {
        return Ok(());
    }
    let source = source::Source::read(&CRATES, "src/api");
    match module::generate(&source) {
        Ok(text) => fs::write(Path::new(&env::var("OUT_DIR")?).join("generated.rs"), text)?,
        Err(problems) => {
            for problem in problems {
                println!("cargo::error={problem}");
            }
            println!(
                "cargo::error=give each a form in web/src/api, or list it in web/generator/table.rs"
            );
        }
    }
    Ok(())
}
