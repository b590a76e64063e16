//! The scene of `scene.c`, through the Rust API.

use anyphys::prelude::*;

fn main() -> anyphys::Result<()> {
    let engine = std::env::args().nth(1).unwrap_or_default().parse()?;
    let mut world = World::with_engine(engine, WorldDesc::default().substeps(2))?;
    world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;

    let shape = Shape::cuboid([0.5, 0.25, 0.375])?;
    let collider = ColliderDesc::new(&shape).restitution(0.25).contact_events(true);
    let mut boxes = Vec::new();
    for number in (0..8_u8).map(f32::from) {
        let desc = BodyDesc::dynamic()
            .position([0.125 * number, 1.0 + number, 0.0])
            .angular_velocity([1.0, 0.5 * number, 0.0])
            .mass(10.0 + number);
        boxes.push(world.create_body(desc.collider(collider.clone()))?);
    }
    let hinge = JointDesc::hinge(boxes[6], boxes[7], Freedom::limited(-0.5, 0.5));
    world.create_joint(hinge.axis(Vec3::Z))?;

    let walker = CharacterDesc::default().position([-3.0, 0.0, 0.0]);
    let character = world.create_character(walker.desired_velocity([2.0, 0.0, 0.0]))?;

    let input = VehicleInput::default().throttle(1.0).steering(0.25);
    let car = VehicleDesc::car().position([10.0, 0.0, 0.0]).drive(DrivenAxles::Rear);
    let vehicle = world.create_vehicle(car.input(input))?;

    let sheet = SoftBodyDesc::new(&SoftMesh::cloth([1.0, 1.0], [4, 4])?);
    let cloth = world.create_soft_body(sheet.position([-10.0, 2.0, 0.0]))?;
    world.soft_body_mut(cloth)?.pin(0)?;

    let mut events = 0;
    for _ in 0..120 {
        world.body_mut(boxes[0])?.apply_force([0.0, 0.0, 30.0])?;
        events += world.step(0.015625)?.events().len();
    }

    for body in boxes {
        print_bits(world.body(body)?.position());
    }
    print_bits(world.character(character)?.position());
    print_bits(world.vehicle(vehicle)?.pose().position);
    print_bits(world.soft_body(cloth)?.center_of_mass());
    println!("{events} events, hash {:016x}", world.state_hash());
    Ok(())
}

fn print_bits(point: Vec3) {
    let [x, y, z] = point.to_array().map(f32::to_bits);
    println!("{x:08x} {y:08x} {z:08x}");
}
