//! Plays the game on every engine that is compiled in.

use anyphys::prelude::*;

use crate::Result;
use crate::game::Game;
use crate::script::{Action, BY_CAR, ON_FOOT, play};

fn games() -> impl Iterator<Item = Game> {
    let start = |engine| Game::new(World::with_engine(engine, WorldDesc::default())?);
    anyphys::engines().into_iter().map(move |engine| start(engine).unwrap())
}

#[test]
fn the_door_gives_way_and_closes_again() -> Result {
    for mut game in games() {
        play(&mut game, &[Action::WalkTo([0.0, 0.0, 4.6])])?;
        let angle = game.world.joint(game.state.hinge)?.position();
        assert!(angle.abs() > 0.8, "{}: open by {angle} rad", game.world.engine());
        play(&mut game, &[Action::WalkTo([0.0, 0.0, 8.0]), Action::Wait(4.0)])?;
        let angle = game.world.joint(game.state.hinge)?.position();
        assert!(angle.abs() < 0.05, "{}: still open by {angle} rad", game.world.engine());
    }
    Ok(())
}

#[test]
fn a_wall_stops_a_shot_and_a_clear_one_fells_the_crate() -> Result {
    for mut game in games() {
        let height = |game: &Game| game.world.body(game.state.target).unwrap().position().y;
        play(&mut game, &[Action::ShootCrate, Action::Wait(1.0)])?;
        assert!((height(&game) - 1.25).abs() < 0.01, "{}", game.world.engine());
        play(&mut game, ON_FOOT)?;
        assert!(height(&game) < 0.45, "{}: it is at {}", game.world.engine(), height(&game));
    }
    Ok(())
}

#[test]
fn the_flag_flies_downwind() -> Result {
    for mut game in games() {
        play(&mut game, &[Action::Wait(4.0)])?;
        // The wind outweighs the 1.5 m flag, whose pole stands at x = -5.
        let reach = game.world.soft_body(game.state.flag)?.bounds().max.x + 5.0;
        assert!((1.1..1.9).contains(&reach), "{}: {reach} m", game.world.engine());
    }
    Ok(())
}

#[test]
fn a_game_saved_on_any_engine_is_won_on_every_engine() -> Result {
    for mut first in games() {
        play(&mut first, ON_FOOT)?;
        assert_eq!(first.state.coins, 2, "{}", first.world.engine());
        let saved = first.save()?;
        for engine in anyphys::engines() {
            let mut game = Game::load(engine, &saved)?;
            play(&mut game, BY_CAR)?;
            let player = game.world.character(game.state.player)?;
            assert!(player.is_grounded() && player.position().z > 42.0, "{engine}");
            assert_eq!(game.state.coins, 4, "from {} to {engine}", first.world.engine());
        }
    }
    Ok(())
}
