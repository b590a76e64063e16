//! Rollback netcode with [GGRS](https://docs.rs/ggrs): one player walks and throws, the other drives.
//!
//! It runs GGRS's sync test, which rolls back and replays in every frame and compares checksums. A
//! real game starts a peer-to-peer session instead, and answers the same three requests.

mod game;

use std::error::Error;

use anyphys::{Capability, Engine};
use ggrs::{GgrsRequest, PredictRepeatLast, SessionBuilder};

use self::game::{Game, Input, Saved};

const FRAMES: u32 = 300;
const ROLLED_BACK_FRAMES: usize = 7;

struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Saved;
    type Address = std::net::SocketAddr;
}

fn answer(game: &mut Game, request: GgrsRequest<Config>) -> Result<(), Box<dyn Error>> {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, Some(game.save()?), Some(game.world.state_hash().into()));
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            game.load(cell.load().ok_or("nothing was saved")?)?
        }
        GgrsRequest::AdvanceFrame { inputs } => game.advance([inputs[0].0, inputs[1].0])?,
    }
    Ok(())
}

/// `meddle` is called after each request.
fn sync_test(engine: Engine, mut meddle: impl FnMut(&mut Game)) -> Result<Game, Box<dyn Error>> {
    let session = SessionBuilder::<Config>::new().with_check_distance(ROLLED_BACK_FRAMES);
    let mut session = session.start_synctest_session()?;
    let mut game = Game::new(engine)?;
    for frame in 0..FRAMES {
        let turn = if frame % 120 < 60 { 30 } else { -30 };
        session.add_local_input(0, Input { forward: 127, turn, action: frame % 20 == 0 })?;
        session.add_local_input(1, Input { forward: 90, turn, action: frame > 270 })?;
        for request in session.advance_frame()? {
            answer(&mut game, request)?;
            meddle(&mut game);
        }
    }
    Ok(game)
}

fn exact_engines() -> impl Iterator<Item = Engine> {
    let support = |engine| anyphys::engine_support(engine, Capability::ExactCheckpoints);
    anyphys::engines()
        .into_iter()
        .filter(move |&engine| support(engine).is_ok_and(|it| it.is_usable()))
}

fn main() -> Result<(), Box<dyn Error>> {
    for engine in exact_engines() {
        let game = sync_test(engine, |_| {})?;
        println!("{engine}: {FRAMES} frames in sync, ending at {:016x}", game.world.state_hash());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sync_test_passes_while_things_move_come_and_go() {
        for engine in exact_engines() {
            let Game { world, walker, car, balls } = sync_test(engine, |_| {}).unwrap();
            assert_eq!(world.step_count(), u64::from(FRAMES));
            assert_eq!(balls.len(), game::MOST_BALLS);
            assert!(world.character(walker).unwrap().position().z > 10.0);
            assert!(world.vehicle(car).unwrap().pose().position.distance(game::GARAGE) > 5.0);
        }
    }

    #[test]
    fn it_fails_for_a_change_that_is_no_input() {
        for engine in exact_engines() {
            let mut gravity = -9.81;
            let outcome = sync_test(engine, |game| {
                gravity -= 0.001;
                game.world.set_gravity([0.0, gravity, 0.0]).unwrap();
            });
            assert!(outcome.is_err_and(|error| error.to_string().contains("mismatch")));
        }
    }
}
