//! What lies between two steps, and is in no descriptor.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "state/wheels_in_snapshots",
        "A snapshot keeps each wheel's load, slip and steering, and the hash tells their settings.",
        wheels,
    )
    .needs(&[Capability::WheeledVehicles]),
    Scenario::new(
        "state/forces_and_strides_in_snapshots",
        "A snapshot keeps the force on a soft body and a character's velocity.",
        forces_and_strides,
    )
    .needs(&[Capability::Characters]),
    Scenario::new(
        "state/shifts_keep_saves_open",
        "A shift of the origin that would put a cloth or a target outside the world is refused.",
        shifts,
    )
    .needs(&[Capability::OriginShift]),
    Scenario::new(
        "state/wheel_of_many_turns",
        "A link that has turned for an hour is saved with its count of turns.",
        wheel_of_many_turns,
    )
    .needs(&[Capability::Articulations]),
];

fn reopened(context: &Context, world: &World) -> Result<World> {
    Ok(context.subject().open(&anyphys::Snapshot::from_bytes(&world.snapshot().to_bytes()?)?)?)
}

fn wheels(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let input = VehicleInput::default().throttle(0.5).steering(0.5);
    let car = world.create_vehicle(VehicleDesc::car().input(input))?;
    run_for(&mut world, 1.5)?;
    let treads = |world: &World| -> Result<Vec<_>> {
        let tread = |wheel: anyphys::Wheel| {
            (wheel.steering_angle, wheel.contact.map(|it| [it.load, it.slip_ratio, it.slip_angle]))
        };
        Ok(world.vehicle(car)?.wheels().map(tread).collect())
    };
    let before = treads(&world)?;
    context.is_true(
        "it steers under load",
        before[0].0 != 0.0 && before[0].1.is_some_and(|it| it[0] > 0.0),
    );
    context.is_true("the wheels are the same", treads(&reopened(context, &world)?)? == before);

    let mut hashes = Vec::new();
    for travel in [0.3, 0.31] {
        let mut world = context.world()?;
        world.create_vehicle(VehicleDesc::car().map_wheels(|wheel| wheel.travel(travel)))?;
        hashes.push(world.state_hash());
    }
    context.is_true("the hash tells the wheels' travel", hashes[0] != hashes[1]);
    Ok(())
}

fn forces_and_strides(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let flier = CharacterDesc::default().position(Vec3::X * 5.0).gravity_scale(0.0);
    let flier = world.create_character(flier.desired_velocity(Vec3::X * 3.0))?;
    let jelly = SoftBodyDesc::new(&SoftMesh::cuboid([0.3; 3], [1; 3])?).mass(2.0);
    let jelly = world.create_soft_body(jelly.material(SoftMaterial::default().damping(0.0)))?;
    world.step(DT)?;
    world.soft_body_mut(jelly)?.apply_force([0.0, 120.0, 0.0])?;
    let mut opened = reopened(context, &world)?;
    context.near("the character's speed", opened.character(flier)?.velocity().x, 3.0, 1e-3);
    opened.step(DT)?;
    context.near("the jelly's speed", opened.soft_body(jelly)?.velocity().y, 60.0 * DT, 0.02);
    Ok(())
}

fn shifts(context: &mut Context) -> Result {
    let far = Vec3::X * -1500.0;
    for thing in ["cloth", "target"] {
        let mut world = context.world_with(context.desc().extent(2000.0))?;
        if thing == "cloth" {
            world.create_soft_body(
                SoftBodyDesc::new(&SoftMesh::cloth([1.0; 2], [3; 2])?).position(far),
            )?;
        } else {
            let lift = world.create_body(BodyDesc::kinematic())?;
            world.body_mut(lift)?.set_target(far)?;
        }
        context.is_error(
            format!("too far for a {thing}"),
            world.shift_origin(Vec3::X * 1000.0),
            &["extent"],
        );
        world.shift_origin(Vec3::X * 400.0)?;
        context.is_true(
            format!("the snapshot with a {thing} opens"),
            reopened(context, &world).is_ok(),
        );
    }
    Ok(())
}

fn wheel_of_many_turns(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let wheel = LinkDesc::hinge(None, dynamic_at(Vec3::ZERO, ball(0.5)?), Freedom::FREE);
    let mill =
        ArticulationDesc::new(BodyDesc::fixed()).link(wheel.position(99_990.0).velocity(30.0));
    let mill = world.create_articulation(mill)?;
    run_for(&mut world, 1.0)?;
    let angle = reopened(context, &world)?.articulation(mill)?.joint_positions()[0];
    context.near("its angle", angle, 100_020.0, 0.5);
    Ok(())
}
