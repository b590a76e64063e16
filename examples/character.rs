//! A character runs an obstacle course: stairs, a gap to jump, a low bar, a crate and a lift.

use anyphys::prelude::*;

const DT: f32 = 1.0 / 60.0;

/// A body that is a box 4 m wide, from `x[0]` to `x[1]` and from `y[0]` to `y[1]`.
fn slab(kind: BodyKind, x: [f32; 2], y: [f32; 2]) -> anyphys::Result<BodyDesc> {
    let bounds = Bounds::new([x[0], y[0], -2.0], [x[1], y[1], 2.0]);
    let shape = Shape::cuboid(bounds.half_extents())?;
    Ok(BodyDesc::new(kind).position(bounds.center()).collider(shape))
}

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    println!("running on {}", world.engine());

    world.create_body(slab(BodyKind::Fixed, [-2.0, 6.0], [-1.0, 0.0])?)?;
    for stair in 0..5 {
        let (front, top) = (2.0 + 0.3 * stair as f32, 0.2 * (stair + 1) as f32);
        world.create_body(slab(BodyKind::Fixed, [front, 6.0], [top - 0.2, top])?)?;
    }
    world.create_body(slab(BodyKind::Fixed, [8.0, 18.0], [0.0, 1.0])?)?;
    world.create_body(slab(BodyKind::Fixed, [11.0, 12.0], [2.2, 2.4])?)?;
    let cube = Shape::cuboid([0.4; 3])?;
    let cube = BodyDesc::dynamic().position([15.0, 1.4, 0.0]).collider(cube).mass(20.0);
    let wooden_crate = world.create_body(cube)?;
    let lift = world.create_body(slab(BodyKind::Kinematic, [18.0, 24.0], [0.8, 1.0])?)?;

    let player = world.create_character(CharacterDesc::default())?;
    for frame in 0..10 * 60 {
        let mut character = world.character_mut(player)?;
        let x = character.position().x;
        let has_arrived = x > 20.0;
        character.set_desired_velocity(if has_arrived { Vec3::ZERO } else { Vec3::X * 3.0 })?;
        if character.is_grounded() && (5.6..6.0).contains(&x) {
            character.jump(5.0)?;
        }
        // It ducks at the bar, and stands again as soon as there is room.
        if (10.0..11.0).contains(&x) {
            character.set_height(1.0)?;
        } else if character.has_room(1.8)? {
            character.set_height(1.8)?;
        }

        if frame % 30 == 0 {
            let doing = match character.ground() {
                None => "in the air",
                Some(ground) if ground.velocity.y > 0.0 => "riding the lift",
                _ if character.height() < 1.8 => "crouching",
                _ if character.hits().iter().any(|hit| hit.target.body() == Some(wooden_crate)) => {
                    "pushing the crate"
                }
                _ => "walking",
            };
            println!("{:4.1} s: at {:.2}, {doing}", frame as f32 * DT, character.position());
        }
        if has_arrived {
            world.body_mut(lift)?.set_linear_velocity(Vec3::Y)?;
        }
        world.step(DT)?;
    }
    Ok(())
}
