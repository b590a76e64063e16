//! Rollback netcode: a client guesses the other player's input, learns it five steps late, and
//! still ends with the server's bits. It needs Jolt or Rapier.

use std::collections::VecDeque;

use anyphys::prelude::*;

const DT: f32 = 1.0 / 60.0;
const DELAY: u64 = 5;
const STEPS: u64 = 180;

fn new_game() -> anyphys::Result<(World, BodyId)> {
    let mut world = World::new(WorldDesc::default().require(Capability::ExactCheckpoints))?;
    world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let cube = Shape::cuboid([0.25; 3])?;
    for layer in 0..5 {
        let position = [3.0, 0.25 + layer as f32 * 0.5, 0.1];
        world.create_body(BodyDesc::dynamic().position(position).collider(&cube).mass(5.0))?;
    }
    let rival = BodyDesc::dynamic().position([0.0, 0.5, 0.0]).collider(Shape::sphere(0.5)?);
    let rival = world.create_body(rival.mass(20.0))?;
    Ok((world, rival))
}

/// The force that the other player really applies in a step, in newtons.
fn input(step: u64) -> f32 {
    if step % 50 < 30 { 150.0 } else { -50.0 }
}

fn play(world: &mut World, rival: BodyId, force: f32) -> anyphys::Result<()> {
    world.body_mut(rival)?.apply_force([force, 0.0, 0.0])?;
    world.step(DT).map(drop)
}

fn main() -> anyphys::Result<()> {
    let (mut server, rival) = new_game()?;
    (0..STEPS).try_for_each(|step| play(&mut server, rival, input(step)))?;

    let (mut client, rival) = new_game()?;
    // For each step that is not yet confirmed: the moment before it, and the guess that it took.
    let mut guesses = VecDeque::new();
    let (mut known, mut rollbacks) = (0.0, 0);
    for frame in 0..STEPS + DELAY {
        if frame >= DELAY
            && let Some((before, guess)) = guesses.pop_front()
        {
            known = input(frame - DELAY);
            if guess != known {
                client.restore(&before)?;
                play(&mut client, rival, known)?;
                guesses.clear();
                rollbacks += 1;
            }
        }
        while client.step_count() < STEPS.min(frame + 1) {
            guesses.push_back((client.checkpoint()?, known));
            play(&mut client, rival, known)?;
        }
    }
    println!("{rollbacks} rollbacks on {}", client.engine());
    println!("server {:016x}\nclient {:016x}", server.state_hash(), client.state_hash());
    assert_eq!(client.state_hash(), server.state_hash());
    Ok(())
}
