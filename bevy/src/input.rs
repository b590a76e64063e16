//! Velocities, loads and controls, and the step that they go into.

use anyphys::{BodyKind, Step, VehicleInput};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use glam::Vec3;

use crate::sync::{Errors, for_each_changed};
use crate::*;

pub(crate) fn install(app: &mut App, schedule: InternedScheduleLabel) {
    app.register_type::<(LinearVelocity, AngularVelocity, ExternalForce, ExternalImpulse)>();
    app.register_type::<(CharacterInput, CharacterOutput, VehicleControls, VehicleWheel)>();
    let runs = |time: Res<PhysicsTime>| !time.paused;
    let inputs = (send_loads, send_controls).chain().run_if(runs);
    app.add_systems(schedule, (inputs, step).chain().in_set(PhysicsSystems::Step));
}

#[derive(SystemParam)]
pub(crate) struct Log<'w, 's> {
    errors: ResMut<'w, Errors>,
    names: Query<'w, 's, &'static Name>,
}

impl Log<'_, '_> {
    fn attempt(
        &mut self,
        entity: Entity,
        part: &'static str,
        call: impl FnOnce() -> anyphys::Result<()>,
    ) {
        let outcome = call();
        let name = outcome.is_err().then(|| self.names.get(entity).ok()).flatten();
        self.errors.report((entity, name), part, outcome);
    }
}

pub(crate) fn send_velocities(
    linear: Query<(Entity, Ref<LinearVelocity>)>,
    angular: Query<(Entity, Ref<AngularVelocity>)>,
    mut physics: ResMut<Physics>,
    mut log: Log,
) {
    let Physics { world, links, .. } = &mut *physics;
    let mut send = |entity, part, velocity: Vec3, is_linear: bool| {
        let Some(Ok(mut body)) =
            links.get(entity).and_then(|it| it.body).map(|id| world.body_mut(id))
        else {
            return;
        };
        let now = if is_linear { body.linear_velocity() } else { body.angular_velocity() };
        if body.kind() != BodyKind::Fixed && now != velocity {
            links.entry(entity).is_driven = false;
            log.attempt(entity, part, || match is_linear {
                true => body.set_linear_velocity(velocity),
                false => body.set_angular_velocity(velocity),
            });
        }
    };
    for_each_changed(&linear, |entity, it| send(entity, "velocity", it.0, true));
    for_each_changed(&angular, |entity, it| send(entity, "angular velocity", it.0, false));
}

fn send_loads(
    forces: Query<(Entity, &ExternalForce)>,
    mut impulses: Query<(Entity, &mut ExternalImpulse)>,
    mut physics: ResMut<Physics>,
    mut log: Log,
) {
    for (entity, load) in forces.iter().filter(|(_, load)| **load != ExternalForce::default()) {
        let Some(id) = physics.body_id(entity) else { continue };
        log.attempt(entity, "force", || {
            let mut body = physics.body_mut(id)?;
            body.apply_force(load.force)?;
            body.apply_torque(load.torque)
        });
    }
    for (entity, mut kick) in &mut impulses {
        let Some(kick) = kick.replace_if_neq(ExternalImpulse::default()) else { continue };
        log.attempt(entity, "impulse", || {
            if let Some(id) = physics.character_id(entity) {
                return physics.character_mut(id)?.apply_impulse(kick.impulse);
            }
            let Some(id) = physics.body_id(entity) else { return Ok(()) };
            let mut body = physics.body_mut(id)?;
            body.apply_impulse(kick.impulse)?;
            body.apply_angular_impulse(kick.torque_impulse)
        });
    }
}

fn send_controls(
    mut characters: Query<(Entity, &mut CharacterInput)>,
    vehicles: Query<(Entity, &VehicleControls)>,
    mut physics: ResMut<Physics>,
    mut log: Log,
) {
    for (entity, mut input) in &mut characters {
        let Some(id) = physics.character_id(entity) else { continue };
        log.attempt(entity, "input", || {
            let mut character = physics.character_mut(id)?;
            if character.desired_velocity() != input.velocity {
                character.set_desired_velocity(input.velocity)?;
            }
            let jump = input.jump.and_then(|_| input.jump.take());
            jump.map_or(Ok(()), |speed| character.jump(speed))
        });
    }
    for (entity, controls) in &vehicles {
        let Some(id) = physics.vehicle_id(entity) else { continue };
        let input = VehicleInput::default().throttle(controls.throttle).steering(controls.steering);
        let input = input.brake(controls.brake).handbrake(controls.handbrake);
        log.attempt(entity, "input", || {
            let mut vehicle = physics.vehicle_mut(id)?;
            if vehicle.input() == input { Ok(()) } else { vehicle.set_input(input) }
        });
    }
}

/// It is exclusive, so no other system wants the cores while the engine has them.
fn step(world: &mut World, mut last_error: Local<Option<String>>) {
    let (time, Gravity(gravity)) = (*world.resource::<PhysicsTime>(), *world.resource::<Gravity>());
    let dt = world.get_resource::<Time>().map_or(0.0, Time::delta_secs) * time.speed;
    let mut physics = world.resource_mut::<Physics>();
    physics.last_step = Step::default();
    let pulled = if physics.gravity() == gravity { Ok(()) } else { physics.set_gravity(gravity) };
    let stepped = match time.paused || dt == 0.0 {
        true => Ok(()),
        false => physics.step(dt).map(|step| physics.last_step = step),
    };
    let error = pulled.and(stepped).err().map(|error| error.to_string());
    if let Some(error) = error.as_ref().filter(|_| error != *last_error) {
        log::error!("the physics step is refused: {error}");
    }
    *last_error = error;
}
