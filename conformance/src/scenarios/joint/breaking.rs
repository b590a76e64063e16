//! Joints that break.

use anyphys::JointBreak;

use super::rig::*;
use crate::prelude::*;

const BREAKING: &[Capability] = &[Capability::JointBreaking];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new("joint/break_force", "A joint holds a weight just under its break force, and under one just over it breaks once.", force).needs(BREAKING),
    Scenario::new("joint/break_torque", "A weld breaks when the moment of a weight passes its break torque.", torque).needs(BREAKING),
    Scenario::new("joint/break_on_impact", "A joint that holds a ball at rest breaks when the same ball hits it fast.", impact).needs(BREAKING),
    Scenario::new("joint/break_asleep_and_mend", "Lowering the break force breaks a sleeping joint, and enabling it mends it.", mend).needs(BREAKING),
];

fn breaks_in(world: &mut World, seconds: f32) -> Result<Vec<JointBreak>> {
    let mut breaks = Vec::new();
    for _ in 0..(seconds / DT).round() as u32 {
        for event in world.step(DT)?.events() {
            if let Event::JointBroke(event) = event {
                breaks.push(*event);
            }
        }
    }
    Ok(breaks)
}

fn force(context: &mut Context) -> Result {
    let weight = 6.4 * GRAVITY;
    for substeps in [1, 3] {
        let mut world = context.world_with(context.desc().substeps(substeps))?;
        let random = &mut Random::new(1);
        let mut hang = |share: f32| -> Result<_> {
            let body = world.create_body(tumbled(random, Vec3::NEG_Y, 6.4))?;
            let joint = JointDesc::point(None, body).anchor(Vec3::ZERO).break_force(share * weight);
            Ok((body, world.create_joint(joint.user_data(7))?))
        };
        let ((held, _), (dropped, weak)) = (hang(1.03)?, hang(0.97)?);
        let breaks = breaks_in(&mut world, 1.0)?;
        context.equal(format!("breaks with {substeps} substeps"), breaks.len(), 1);
        let event = breaks.first().ok_or("nothing broke")?;
        context.is_true(
            format!("the weak one broke with {substeps}"),
            (event.joint, event.user_data) == (weak, 7),
        );
        context.near(
            format!("its force with {substeps}"),
            event.reaction.force.y,
            weight,
            0.03 * weight,
        );
        context
            .is_true(format!("it is disabled with {substeps}"), !world.joint(weak)?.is_enabled());
        context.near(
            format!("the held height with {substeps}"),
            center_of(&world, held)?.y,
            -1.0,
            0.002,
        );
        context.near(
            format!("the fall with {substeps}"),
            velocity_of(&world, dropped)?.y,
            -GRAVITY,
            0.35,
        );
    }
    Ok(())
}

fn torque(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(2);
    let moment = 4.0 * GRAVITY * 0.5;
    let mut weld = |share: f32| -> Result<_> {
        let body = world.create_body(tumbled(random, [0.3, 0.2, 0.4], 4.0))?;
        let joint = JointDesc::fixed(None, body).anchor(Vec3::ZERO).break_torque(share * moment);
        Ok(world.create_joint(joint)?)
    };
    let (strong, weak) = (weld(1.05)?, weld(0.95)?);
    context.equal("breaks", breaks_in(&mut world, 1.0)?.len(), 1);
    context.is_true("the strong weld holds", world.joint(strong)?.is_enabled());
    context.is_true("the weak weld broke", !world.joint(weak)?.is_enabled());
    Ok(())
}

fn impact(context: &mut Context) -> Result {
    // Stopping 5 kg from 6 m/s within two steps takes at least 900 N, and within one 1,800 N.
    for (speed, break_force, expected) in [(0.0, 700.0, 0), (6.0, 700.0, 1), (6.0, 2_600.0, 0)] {
        let mut world = context.world()?;
        let plank =
            world.create_body(dynamic_at([0.0, -0.1, 0.0], block([1.0, 0.2, 1.0])?).mass(10.0))?;
        world.create_joint(JointDesc::fixed(None, plank).break_force(break_force))?;
        let ball = dynamic_at([0.0, 0.2, 0.0], ball(0.2)?).mass(5.0);
        world.create_body(ball.linear_velocity(Vec3::NEG_Y * speed))?;
        let breaks = breaks_in(&mut world, 0.5)?.len();
        context.equal(format!("breaks at {speed} m/s and {break_force} N"), breaks, expected);
    }
    Ok(())
}

fn mend(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = world.create_body(tumbled(&mut Random::new(3), Vec3::NEG_Y, 2.0).can_sleep(true))?;
    let joint = JointDesc::rope(None, body, 1.0).anchor(Vec3::ZERO).second_anchor(Vec3::NEG_Y);
    let joint = world.create_joint(joint)?;
    run_for(&mut world, 3.0)?;
    context.is_true("it sleeps", world.body(body)?.is_sleeping());
    world.joint_mut(joint)?.set_break_force(Some(10.0))?;
    context.equal("breaks", breaks_in(&mut world, 0.1)?.len(), 1);
    context.equal("force once broken", world.joint(joint)?.reaction().force.length(), 0.0);
    world.joint_mut(joint)?.set_break_force(None)?;
    world.joint_mut(joint)?.set_enabled(true)?;
    context.equal("breaks once mended", breaks_in(&mut world, 1.0)?.len(), 0);
    context.at_most("length once mended", world.joint(joint)?.position(), 1.005);
    Ok(())
}
