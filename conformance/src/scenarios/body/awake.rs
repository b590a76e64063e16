//! Bodies that stand still but may not sleep.

use anyphys::ColliderEdit;

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/still_but_awake",
        "A tower or a barrel that stands still without sleeping answers any change in the next step.",
        still_but_awake,
    ),
    Scenario::new(
        "body/faint_gravity",
        "A barrel that may not sleep slides down ice at the pull along it, however faint that is.",
        faint_gravity,
    ),
];

/// The pull along the floor, in m/s²: so little that a tower of ten stands.
const SLOPE: f32 = 0.2;

struct Stack {
    world: World,
    floor: BodyId,
    /// From the bottom up.
    bodies: Vec<BodyId>,
}

impl Stack {
    fn new(context: &mut Context, shape: &Shape, count: u32, slope: f32) -> Result<Self> {
        let gravity = Vec3::new(slope, -GRAVITY, 0.0);
        let mut world = context.world_with(context.desc().can_sleep(false).gravity(gravity))?;
        let floor = add_floor(&mut world)?;
        let layer = |index| dynamic_at([0.0, 0.5 + index as f32, 0.0], shape).mass(10.0);
        let bodies = world.create_bodies((0..count).map(layer))?;
        run_for(&mut world, 2.0)?;
        Ok(Self { world, floor, bodies })
    }

    fn edit_floor(&mut self, edit: ColliderEdit) -> anyphys::Result<()> {
        let collider = self.world.body(self.floor)?.colliders()[0];
        self.world.collider_mut(collider)?.edit(edit)
    }

    fn mean_velocity_after(&mut self, steps: u32) -> Result<Vec3> {
        run_steps(&mut self.world, steps)?;
        let each = self.bodies.iter().map(|&body| velocity_of(&self.world, body));
        Ok(each.sum::<anyphys::Result<Vec3>>()? / self.bodies.len() as f32)
    }
}

type Change = fn(&mut Stack) -> anyphys::Result<()>;

fn still_but_awake(context: &mut Context) -> Result {
    let freeing: [(&str, Change); 6] = [
        ("removed", |it| it.world.remove_body(it.floor)),
        ("lowered", |it| it.world.body_mut(it.floor)?.set_position([0.0, -5.0, 0.0])),
        ("ignored", |it| it.world.set_pair_ignored(it.floor, it.bodies[0], true)),
        ("filtered", |it| it.edit_floor(ColliderEdit::SetFilter(CollisionFilter::new(0, 0)))),
        ("made a sensor", |it| it.edit_floor(ColliderEdit::SetSensor(true))),
        ("shrunk", |it| it.edit_floor(ColliderEdit::SetShape(Shape::sphere(0.1)?))),
    ];
    let kinds =
        [("tower", Shape::cuboid([0.5; 3])?, 10), ("barrel", Shape::cylinder(0.5, 0.5)?, 1)];
    for (name, shape, count) in kinds {
        for (change, apply) in freeing {
            let mut stack = Stack::new(context, &shape, count, 0.0)?;
            apply(&mut stack)?;
            let fall = -stack.mean_velocity_after(3)?.y / (GRAVITY * DT);
            context.near(format!("steps that a {name} fell, its floor {change}"), fall, 3.0, 0.6);
        }

        let mut stack = Stack::new(context, &shape, count, 0.0)?;
        stack.world.set_gravity([0.0, GRAVITY, 0.0])?;
        let rise = stack.mean_velocity_after(3)?.y / (GRAVITY * DT);
        context.near(format!("steps that a {name} rose under turned gravity"), rise, 3.0, 0.6);

        let mut stack = Stack::new(context, &shape, count, 0.0)?;
        stack.world.body_mut(stack.bodies[0])?.apply_impulse(Vec3::Y * 20.0 * count as f32)?;
        let speed = stack.mean_velocity_after(1)?.y;
        context.near(format!("speed of a {name} kicked up"), speed, 2.0 - GRAVITY * DT, 0.1);

        let mut stack = Stack::new(context, &shape, count, SLOPE)?;
        let ice = Material::default().friction(0.0).friction_combine(CombineRule::Min);
        stack.edit_floor(ColliderEdit::SetMaterial(ice))?;
        let slide = stack.mean_velocity_after(6)?.x / (SLOPE * DT);
        context.near(format!("steps that a {name} slid on a slope made ice"), slide, 6.0, 0.9);

        // On ice, a ball of the same mass passes on what momentum it loses.
        let mut stack = Stack::new(context, &shape, count, 0.0)?;
        stack.edit_floor(ColliderEdit::SetMaterial(ice))?;
        let shot = dynamic_at([-3.0, 0.5, 0.0], ball(0.2)?).mass(10.0).gravity_scale(0.0);
        let shot = stack.world.create_body(shot.linear_velocity([5.0, 0.0, 0.0]))?;
        let gained = stack.mean_velocity_after(33)?.x * count as f32;
        let kept = velocity_of(&stack.world, shot)?.x;
        context.at_most(format!("speed of a ball that hit a {name}"), kept, 2.7);
        context.near(
            format!("their momentum over its mass, with a {name}"),
            gained + kept,
            5.0,
            0.1,
        );
    }
    Ok(())
}

fn faint_gravity(context: &mut Context) -> Result {
    let gravity = Vec3::new(1e-4, -1e-3, 0.0);
    let mut world = context.world_with(context.desc().can_sleep(false).gravity(gravity))?;
    add_floor_of(&mut world, Material::default().friction(0.0).friction_combine(CombineRule::Min))?;
    let barrel = world.create_body(dynamic_at([0.0, 0.5, 0.0], Shape::cylinder(0.5, 0.5)?))?;
    run_for(&mut world, 3.0)?;
    context.near(
        "seconds of that pull in its speed",
        velocity_of(&world, barrel)?.x / gravity.x,
        3.0,
        0.15,
    );
    Ok(())
}
