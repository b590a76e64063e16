//! Small files for `soak/readers.rs` to start from.

use std::path::PathBuf;
use std::{env, fs};

use anyphys::prelude::*;
use anyphys::{Mimic, Result};

use crate::{sample, some_world};

type Scene = fn(&mut World, BodyId) -> Result<()>;

/// Each adds one area to a ball on a floor, and changes it.
const SCENES: [Scene; 6] = [
    |world, ball| {
        let corners = [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::Y];
        let field = Shape::height_field_with_holes([3, 3], [1.0; 2], [0.0; 9], [0])?;
        let level = BodyDesc::kinematic()
            .collider(field)
            .collider(Shape::triangle_mesh(corners, [[0, 1, 2]])?);
        let level = world.create_body(level)?;
        world.body_mut(level)?.set_target(Vec3::X)?;
        let parts = Shape::compound([
            (Vec3::X, Shape::convex_hull(corners)?),
            (Vec3::Y, Shape::cone(1.0, 1.0)?),
        ])?;
        world.create_collider(ball, parts.with_center_of_mass_offset(Vec3::X)?).map(drop)
    },
    |world, ball| {
        let hinge = JointDesc::hinge(
            None,
            ball,
            Freedom::limited(-1.0, 1.0).motor(Motor::at_velocity(1.0)),
        );
        let hinge = world.create_joint(hinge)?;
        world.joint_mut(hinge)?.set_friction(1.0)
    },
    |world, _| {
        let link = LinkDesc::hinge(None, BodyDesc::dynamic().position(Vec3::X), Freedom::FREE);
        let arm = ArticulationDesc::new(BodyDesc::fixed()).link(link.clone()).link(link);
        let arm = world.create_articulation(arm.mimic(Mimic::new(0, 1, -1.0)))?;
        world.articulation_mut(arm)?.set_joint_positions(&[0.5, -0.5])
    },
    |world, _| {
        let walker = world.create_character(CharacterDesc::default().position(Vec3::X * -0.8))?;
        world.character_mut(walker)?.set_desired_velocity(Vec3::X)
    },
    |world, _| {
        let bike = world.create_vehicle(VehicleDesc::motorcycle().position(Vec3::X * 3.0))?;
        world.vehicle_mut(bike)?.set_input(VehicleInput::default().throttle(1.0).steering(0.5))
    },
    |world, ball| {
        let cloth = SoftBodyDesc::new(&SoftMesh::cloth([1.0; 2], [2, 3])?).position(Vec3::Y);
        let cloth = world.create_soft_body(cloth)?;
        world.soft_body_mut(cloth)?.set_anchor(SoftAnchor::attach(0, ball))
    },
];

#[test]
#[ignore = "it is a tool of `cargo xtask soak`"]
fn write_seeds() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let (folder, reader) = (PathBuf::from(env::var("ANYPHYS_SEEDS")?), env::var("ANYPHYS_READER")?);
    if reader == "gltf" {
        for entry in fs::read_dir(sample(""))? {
            let entry = entry?;
            if entry.path().extension().is_some_and(|ending| ending == "gltf" || ending == "glb") {
                fs::copy(entry.path(), folder.join(entry.file_name()))?;
            }
        }
        return Ok(());
    }
    for (number, scene) in SCENES.into_iter().enumerate() {
        let mut world = some_world();
        world.start_recording()?;
        world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
        let ball = ColliderDesc::new(&Shape::sphere(0.5)?).contact_events(true);
        let ball = world.create_body(BodyDesc::dynamic().position(Vec3::Y * 0.5).collider(ball))?;
        scene(&mut world, ball)?;
        let checkpoint = world.checkpoint()?;
        world.step(0.02)?;
        world.restore(&checkpoint)?;
        world.step(0.02)?;
        world.body_mut(ball)?.apply_force(Vec3::X)?;
        let path = folder.join(number.to_string());
        if reader == "recording" {
            fs::write(path, world.stop_recording()?)?;
        } else {
            world.snapshot().save(&path)?;
            world.snapshot().save(path.with_extension("json"))?;
        }
    }
    Ok(())
}
