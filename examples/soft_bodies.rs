//! A flag in the wind, a bucket on a rope and a beach ball. The same source runs on every engine:
//!
//! ```text
//! cargo run --example soft_bodies
//! cargo run --example soft_bodies --features jolt
//! cargo run --example soft_bodies --features physx
//! ```

use std::f32::consts::FRAC_PI_2;

use anyphys::prelude::*;

const WIND: Vec3 = Vec3::new(9.0, 0.0, 2.0);

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    let floor = Shape::cuboid([50.0, 0.5, 50.0])?;
    world.create_body(BodyDesc::fixed().position([0.0, -0.5, 0.0]).collider(&floor))?;

    // Stood upright, and pinned along its first column.
    let (columns, rows) = (16, 11);
    let flag = SoftBodyDesc::new(&SoftMesh::cloth([1.5, 1.0], [columns, rows])?)
        .position([0.75, 4.0, 0.0])
        .rotation(Quat::from_rotation_x(FRAC_PI_2))
        .mass(0.3)
        .pin((0..rows).map(|row| row * columns));
    let flag = world.create_soft_body(flag)?;

    let bucket = BodyDesc::dynamic().position([-2.0, 2.8, 0.0]).mass(5.0).linear_damping(1.0);
    let bucket = world.create_body(bucket.collider(&Shape::sphere(0.15)?))?;
    let rope = SoftBodyDesc::new(&SoftMesh::rope([-4.0, 3.0, 0.0], [-2.0, 3.0, 0.0], 20)?)
        .pin([0])
        .anchor(SoftAnchor::attach(20, bucket));
    let rope = world.create_soft_body(rope)?;

    let ball = SoftBodyDesc::new(&SoftMesh::sphere(0.4, 2)?).position([4.0, 2.0, 0.0]).mass(0.5);
    let ball = world.create_soft_body(ball.pressure(200.0))?;

    println!("running on {}", world.engine());
    for (name, id) in [("flag", flag), ("rope", rope), ("ball", ball)] {
        println!("the {name} has the solver {:?}", world.soft_body(id)?.solver());
    }

    // The buffers that a renderer would draw the flag from.
    let mut positions = vec![0.0; 3 * world.soft_body(flag)?.vertex_count()];
    let mut normals = positions.clone();
    for step in 1..=360 {
        let mut cloth = world.soft_body_mut(flag)?;
        cloth.copy_vertices(&mut positions, &mut normals)?;
        // Air presses on each vertex along its normal, and drags it a little.
        for (vertex, normal) in normals.chunks(3).map(Vec3::from_slice).enumerate() {
            let air = WIND - cloth.vertex_velocities()[vertex];
            let acceleration = normal * normal.dot(air) * 12.0 + air * 2.0;
            cloth
                .apply_vertex_force(vertex as u32, acceleration * cloth.vertex_masses()[vertex])?;
        }
        world.step(1.0 / 60.0)?;

        if step % 60 == 0 {
            println!(
                "{} s: the flag flies {:.2} m out, the bucket is {:.2} m up, the ball holds {:.0} l",
                step / 60,
                world.soft_body(flag)?.bounds().max.x,
                world.body(bucket)?.position().y,
                world.soft_body(ball)?.volume() * 1000.0,
            );
        }
    }
    Ok(())
}
