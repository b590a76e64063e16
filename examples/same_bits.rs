//! Plays a scene that uses every area, and prints its state hash on each engine. With the feature
//! `enhanced-determinism`, those of Jolt and Rapier are the same on every platform.
//!
//! Given a folder, it writes a recording for each engine there, for another platform to replay.
//! The scene takes no sine or the like from the standard library, and nor may a game.

use std::path::Path;

use anyphys::prelude::*;
use anyphys::{RagdollDrive, Result, SkeletonBone, SkeletonPose, SoftAnchor, SoftMesh};

const DT: f32 = 1.0 / 60.0;
const STEPS: u32 = 1000;

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1);
    for engine in anyphys::engines() {
        let mut world = World::with_engine(engine, WorldDesc::default())?;
        if let Some(folder) = &folder {
            let name = format!("{}.recording", engine.name());
            world.start_recording_to(Path::new(folder).join(name))?;
        }
        play(&mut world)?;
        println!("{} {:016x}", engine.name(), world.state_hash());
    }
    Ok(())
}

fn play(world: &mut World) -> Result<()> {
    let hills = build_land(world)?;
    let props = scatter_props(world)?;
    build_machines(world, &props)?;
    hang_soft_bodies(world, props[0])?;
    let walker = CharacterDesc::default().position([-6.0, 1.0, 6.0]).pushable(true);
    let walker = world.create_character(walker)?;
    let presets = [VehicleDesc::car(), VehicleDesc::tank(), VehicleDesc::motorcycle()];
    for (lane, desc) in presets.into_iter().enumerate() {
        let vehicle = world.create_vehicle(desc.position([-12.0 - 8.0 * lane as f32, 1.0, 0.0]))?;
        let input = VehicleInput::default().throttle(0.2).steering(0.5);
        world.vehicle_mut(vehicle)?.set_input(input)?;
    }

    let figure = RagdollDesc::humanoid(1.8, 80.0)?;
    let anchor = |bone: Option<u32>| bone.map_or(Vec3::ZERO, |it| figure.bones[it as usize].anchor);
    let bones = figure.bones.iter();
    let skeleton = Vec::from_iter(
        bones.map(|it| SkeletonBone::new(&it.name, it.parent, it.anchor - anchor(it.parent))),
    );
    let (binding, ragdoll) = (figure.bind(&skeleton)?, world.create_ragdoll(&figure)?);
    let stance = SkeletonPose::new([-4.0, 1.0, -4.0], skeleton.iter().map(|bone| bone.pose));
    world.place_ragdoll(&ragdoll, &binding, &stance)?;

    for step in 0..STEPS {
        let heading = Quat::from_rotation_y(step as f32 * 0.01) * Vec3::X;
        world.character_mut(walker)?.set_desired_velocity(heading * 3.0)?;
        match step {
            0..120 => {
                world.drive_ragdoll_to(&ragdoll, &binding, &stance, &RagdollDrive::default())?
            }
            120 => world.release_ragdoll(&ragdoll)?,
            300 | 700 => drop(world.explode(Explosion::new([1.0, 1.0, 1.0], 8.0, 1500.0))?),
            400 => {
                let crater = HeightPatch::new([31, 31], [3, 3], [-1.0; 9]);
                world.terrain_mut(hills)?.set_heights(crater)?;
            }
            500 => world.remove_body(props[7])?,
            600 => world.shift_origin([0.5, 0.0, 0.25])?,
            _ => {}
        }
        if step % 100 == 50 {
            let shot = BodyDesc::dynamic().position([0.5, 9.0, 0.5]).ccd(true);
            let shot = shot.linear_velocity(heading * 10.0 - Vec3::Y * 60.0);
            world.create_body(shot.collider(Shape::sphere(0.1)?))?;
        }
        world.step(DT)?;
    }
    Ok(())
}

/// Hills with a pond, a paved square, voxels, wind and a small planet overhead.
fn build_land(world: &mut World) -> Result<TerrainId> {
    let heights = (0..65 * 65).map(|at: u32| (at * at % 7) as f32 * 0.03);
    let field = Shape::height_field([65, 65], [2.0, 2.0], heights)?;
    let hills = world.create_terrain(TerrainDesc::new(&field).pose([-64.0, 0.0, -64.0]))?;
    let mound = CellBlock::filled([-8, 0, 14], [6, 1, 6], Some(0));
    world.create_terrain(TerrainDesc::voxels([0.5; 3]).block(mound))?;
    let tile = Shape::cuboid([0.5, 0.2, 0.5])?;
    let places = (0..144).map(|at| [3.0 + (at % 12) as f32, 0.1, (at / 12) as f32]);
    world.create_bodies(places.map(|place| BodyDesc::fixed().position(place).collider(&tile)))?;

    let pond = Bounds::new([2.0, 0.0, -3.0], [9.0, 1.5, 3.0]);
    world.create_water(WaterDesc::pool(pond).flow([0.3, 0.0, 0.1]))?;
    world.create_field(FieldDesc::wind([3.0, 0.0, 1.0]))?;
    let planet = FieldDesc::planet(9.81, 2.0).pose([0.0, 40.0, 0.0]).priority(1);
    world.create_field(planet.region(&Shape::sphere(15.0)?))?;
    let moon = BodyDesc::dynamic().position([4.0, 40.0, 0.0]).linear_velocity([0.0, 1.0, 3.0]);
    world.create_body(moon.collider(Shape::sphere(0.3)?))?;
    Ok(hills)
}

fn scatter_props(world: &mut World) -> Result<Vec<BodyId>> {
    let gem =
        (0..12).map(|at| Quat::from_scaled_axis(Vec3::new(at as f32, 2.0, 0.5)) * Vec3::X * 0.4);
    let bar = Shape::cuboid([0.4, 0.1, 0.1])?;
    let shapes = [
        Shape::cuboid([0.3; 3])?,
        Shape::sphere(0.3)?,
        Shape::capsule(0.2, 0.2)?,
        Shape::cylinder(0.3, 0.25)?,
        Shape::cone(0.3, 0.3)?,
        Shape::convex_hull(gem)?,
        Shape::compound([(Vec3::ZERO, bar.clone()), (Vec3::new(0.2, 0.2, 0.0), bar)])?,
    ];
    world.create_bodies((0..28).map(|at| {
        let place = Vec3::new((at % 5) as f32, 1.5 + (at / 10) as f32, (at / 5 % 2) as f32) * 1.1;
        let collider = ColliderDesc::new(&shapes[at % 7]).density(300.0).contact_events(true);
        let body = BodyDesc::dynamic().rotation(Quat::from_scaled_axis(place)).position(place);
        body.angular_damping(0.1).collider(collider.restitution((at % 3) as f32 * 0.2))
    }))
}

/// A chain with a load, a rope between two props, and a driven arm.
fn build_machines(world: &mut World, props: &[BodyId]) -> Result<()> {
    let bar = Shape::cuboid([0.25, 0.05, 0.05])?;
    let piece = |x: f32, z: f32| BodyDesc::dynamic().position([x, 5.0, z]).collider(&bar);
    let mut last = None;
    for x in (0..6).map(|at| at as f32 * 0.5) {
        let link = world.create_body(piece(x + 0.25, -6.0).mass(1.0 + x * x * 8.0))?;
        world.create_joint(JointDesc::point(last, link).anchor([x, 5.0, -6.0]))?;
        last = Some(link);
    }
    world.create_joint(JointDesc::rope(props[1], props[2], 1.5))?;

    let turning = Freedom::default().motor(Motor::at_velocity(1.0));
    let shoulder = LinkDesc::hinge(None, piece(0.25, -9.0), turning).anchor([0.0, 5.0, -9.0]);
    let elbow = LinkDesc::hinge(Some(0), piece(0.75, -9.0), Freedom::limited(-1.0, 1.0));
    let arm = ArticulationDesc::new(BodyDesc::fixed()).link(shoulder.axis(Vec3::Z));
    world.create_articulation(arm.link(elbow.anchor([0.5, 5.0, -9.0]).axis(Vec3::Z))).map(drop)
}

fn hang_soft_bodies(world: &mut World, prop: BodyId) -> Result<()> {
    let flag = SoftBodyDesc::new(&SoftMesh::cloth([1.0, 1.0], [5, 5])?).position([0.0, 3.0, -3.0]);
    world.create_soft_body(flag.anchor(SoftAnchor::pin(0)).anchor(SoftAnchor::pin(4)))?;
    let jelly = SoftBodyDesc::new(&SoftMesh::cuboid([0.3; 3], [2; 3])?);
    let above = world.body(prop)?.position() + Vec3::Y * 5.0;
    world.create_soft_body(jelly.position(above)).map(drop)
}
