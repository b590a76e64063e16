//! What is refused, and what is odd but accepted.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/refused",
        "Bad numbers and stale ids get an error that names them, and change nothing.",
        refused,
    ),
    Scenario::new(
        "character/accepted",
        "A ball, a mouse, a giant and one 6 km away all land and walk.",
        accepted,
    ),
];

fn refused(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    let removed = world.create_character(standing_at([5.0, 0.0, 0.0]))?;
    world.remove_character(removed)?;
    let id = world.create_character(standing_at(Vec3::ZERO))?;
    let (before, sound) = (world.state_hash(), CharacterDesc::default);
    for (argument, desc) in [
        ("position", sound().position([f32::NAN, 0.0, 0.0])),
        ("up", sound().up(Vec3::ZERO)),
        ("radius", sound().radius(0.0)),
        ("height", sound().height(0.5)),
        ("max_slope", sound().max_slope(45.0)),
        ("step_height", sound().step_height(-0.1)),
        ("snap_distance", sound().snap_distance(f32::INFINITY)),
        ("gravity_scale", sound().gravity_scale(-1.0)),
        ("mass", sound().mass(f32::NAN)),
        ("push_force", sound().push_force(-1.0)),
        ("desired_velocity", sound().desired_velocity([1e9, 0.0, 0.0])),
        ("air_velocity", sound().air_velocity([0.0, f32::NAN, 0.0])),
    ] {
        context.is_error(format!("a bad {argument}"), world.create_character(desc), &[argument]);
    }
    let mut character = world.character_mut(id)?;
    context.is_error("a downward jump", character.jump(-1.0), &["speed", "-1"]);
    context.is_error(
        "a NaN velocity",
        character.set_desired_velocity(Vec3::NAN),
        &["desired_velocity"],
    );
    context.is_error(
        "a teleport out of the world",
        character.set_position([1e6, 0.0, 0.0]),
        &["position"],
    );
    context.is_error("a crouch below two radii", character.set_height(0.1), &["height", "0.6"]);
    context.is_error("a stale id", world.character(removed), &["stale"]);
    context.is_error("a second removal", world.remove_character(removed), &["stale"]);
    context.is_true("nothing changed", world.state_hash() == before);
    Ok(())
}

fn accepted(context: &mut Context) -> Result {
    let sound = CharacterDesc::default;
    for (name, desc, offset) in [
        ("a ball", sound().height(0.6), 0.0),
        ("a mouse", sound().radius(0.03).height(0.08).step_height(0.02).snap_distance(0.02), 0.0),
        ("a giant", sound().radius(3.0).height(18.0), 0.0),
        ("one 6 km away", sound(), 6000.0),
    ] {
        let origin = Vec3::new(offset, 0.0, 0.0);
        let mut world = context.world()?;
        world.create_body(slab(
            origin - Vec3::new(9.0, 1.0, 9.0),
            origin + Vec3::new(9.0, 0.0, 9.0),
        )?)?;
        let mut walk = Walk::new(world, desc.position(origin + Vec3::Y * 0.3), 60.0)?;
        walk.run(0.5)?;
        let path = walk.go([0.0, 0.0, 2.0], 1.0)?;
        context.near_vector(
            format!("the end of {name}"),
            path.end() - origin,
            [0.0, 0.0, 2.0],
            2.0 * FIT,
        );
        context.equal(format!("steps in the air of {name}"), path.steps_in_air, 0);
    }
    Ok(())
}
