//! A 2D game in a planar world: a wrecking ball on a rope knocks a pyramid over.

use anyphys::prelude::*;

const ROWS: u32 = 8;

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default().planar(true))?;
    world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;

    let brick = Shape::cuboid([0.5; 3])?;
    for row in 0..ROWS {
        for column in 0..ROWS - row {
            let x = 1.05 * (column as f32 + 0.5 * row as f32);
            world.create_body(
                BodyDesc::dynamic()
                    .position([x, 0.5 + row as f32, 0.0])
                    .collider(&brick)
                    .mass(20.0),
            )?;
        }
    }
    // A polygon is the hull of its corners on two sides of the plane.
    let corners = [[-0.5, 0.0], [0.5, 0.0], [0.0, 0.9]];
    let cap =
        Shape::convex_hull(corners.into_iter().flat_map(|[x, y]| [[x, y, -0.5], [x, y, 0.5]]))?;
    let top = [1.05 * 0.5 * (ROWS - 1) as f32, ROWS as f32, 0.0];
    world.create_body(BodyDesc::dynamic().position(top).collider(cap).mass(10.0))?;

    let ball = BodyDesc::dynamic().position([-9.0, 12.0, 0.0]).collider(Shape::sphere(1.0)?);
    let ball = world.create_body(ball.mass(1000.0))?;
    world.create_joint(JointDesc::rope(None, ball, 10.0).anchor([1.0, 12.0, 0.0]))?;

    for steps in [60, 100] {
        for _ in 0..steps {
            world.step(1.0 / 60.0)?;
        }
        draw(&world)?;
    }
    Ok(())
}

/// Draws the plane in text, by asking which cells hold a body.
fn draw(world: &World) -> anyphys::Result<()> {
    println!("at {:.1} s:", world.time());
    for row in (0..12).rev() {
        let cell = |column: i32| {
            let ray = Ray::new([column as f32 * 0.5, row as f32 + 0.5, 5.0], Vec3::NEG_Z, 10.0);
            Ok(if world.cast_ray(ray, &QueryFilter::default())?.is_some() { '#' } else { ' ' })
        };
        println!("{}", (-22..50).map(cell).collect::<anyphys::Result<String>>()?.trim_end());
    }
    println!("{}", "=".repeat(72));
    Ok(())
}
