//! The random calls on the engine named, which `cargo xtask soak` builds and runs.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let engine = std::env::args().nth(1).ok_or("name an engine")?;
    anyphys_conformance::fuzz::survives(engine.parse()?);
    Ok(())
}
