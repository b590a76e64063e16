//! A small complete game, played by a script: a level from glTF, a character, a car, coins, a door,
//! a flag, a gun, and a saved game.
//!
//! ```text
//! cargo run --example game
//! cargo run --example game --features jolt
//! cargo run --example game --features physx
//! ```

mod game;
mod script;
#[cfg(test)]
mod tests;

use anyphys::prelude::*;

use crate::game::Game;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let mut game = Game::new(World::new(WorldDesc::default())?)?;
    let engine = game.world.engine();
    println!("running on {engine}");

    script::play(&mut game, script::ON_FOOT)?;
    let path = std::env::temp_dir().join(format!("anyphys-game-{}.json", std::process::id()));
    std::fs::write(&path, game.save()?)?;
    let mut game = Game::load(engine, &std::fs::read_to_string(&path)?)?;
    std::fs::remove_file(path)?;
    println!("saved and loaded with {} coins", game.state.coins);

    script::play(&mut game, script::BY_CAR)?;
    println!("finished with {} coins after {:.1} s", game.state.coins, game.world.time());
    Ok(())
}
