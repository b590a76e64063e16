//! A vehicle's part in a substep.

use std::f32::consts::TAU;

use anyphys_core::internal::Portable;
use glam::{Mat3, Quat, Vec3};

use super::gears::Pace;
use super::shared::{self, Chassis, Solution, Tyre, tread_axes};
use super::{VehicleRecord, Vehicles, WheelSpin, native, vehicle_slot};
use crate::backend::{VehicleDrive, WheelGround};
use crate::rigid::{Bodies, BodyRecord, Rigid, body_slot, limit_length};
use crate::{BodyKind, Result, VehicleId, VehicleKind};

/// Slower than this, in m/s, a vehicle does not wake what it stands on.
const RESTING_SPEED: f32 = 0.05;
/// The most acceleration that a wheel gives dynamic ground, in m/s². More would only shoot a light
/// thing out from under it.
const MOST_ACCELERATION: f32 = 200.0;
/// Slip is measured against at least this speed, in m/s, so that it is calm at rest.
const SLIP_SPEED: f32 = 1.0;

fn body_under<'a>(bodies: &'a Bodies, ground: &WheelGround) -> Option<&'a BodyRecord> {
    bodies.at(ground.body.0).map(|(_, body)| body)
}

fn velocity_under(bodies: &Bodies, ground: &WheelGround) -> Vec3 {
    body_under(bodies, ground).map_or(Vec3::ZERO, |body| body.velocity_at(ground.point))
}

impl VehicleRecord {
    pub(super) fn grounds(&self) -> impl Iterator<Item = &WheelGround> + Clone {
        self.drives.iter().filter_map(|drive| drive.ground.as_ref())
    }

    /// How fast it goes forward over what it stands on, in m/s.
    pub(super) fn speed(&self, bodies: &Bodies) -> f32 {
        let chassis = &bodies[self.chassis];
        let ground: Vec3 = self.grounds().map(|ground| velocity_under(bodies, ground)).sum();
        let ground = ground / self.grounds().count().max(1) as f32;
        (chassis.linear_velocity - ground).dot(chassis.pose.rotation * self.desc.forward)
    }

    fn pace(&self, bodies: &Bodies) -> Pace {
        let (desc, speed) = (&self.desc, self.speed(bodies));
        let by_axle = desc.differentials.iter().flat_map(|axle| &axle.wheels);
        let by_axle =
            by_axle.map(|&wheel| wheel as usize).filter(|_| desc.kind != VehicleKind::Tracked);
        let by_track = (0..desc.wheels.len()).filter(|&wheel| {
            desc.kind == VehicleKind::Tracked
                && desc.track_share(&desc.wheels[wheel], desc.input.steering) == 1.0
        });
        let driven = by_axle.chain(by_track);
        let count = driven.clone().count().max(1) as f32;
        let rolling: f32 = driven.clone().map(|wheel| speed / desc.wheels[wheel].radius).sum();
        let spin: f32 = driven.map(|wheel| self.state.wheels[wheel].spin).sum();
        Pace { speed, rolling_spin: rolling / count, spin: spin / count }
    }

    /// A wheel's axle in the world, to the left, with the chassis at `rotation`.
    fn axle(&self, rotation: Quat, steering_angle: f32) -> Vec3 {
        rotation * (Quat::from_axis_angle(self.desc.up, steering_angle) * self.desc.left())
    }

    /// Whether its chassis must stay awake whatever its speed.
    fn is_busy(&self, bodies: &Bodies) -> bool {
        let moves_it = |ground: &BodyRecord| match ground.kind {
            // An engine's own vehicle sleeps and wakes together with dynamic ground.
            BodyKind::Dynamic => !self.is_native && !ground.sleeping,
            BodyKind::Fixed | BodyKind::Kinematic => ground.is_moving(),
        };
        self.desc.input.throttle != 0.0
            || self.grounds().filter_map(|ground| body_under(bodies, ground)).any(moves_it)
    }
}

impl Vehicles {
    /// Before the engine steps: hands the vehicle to the engine's own, or solves it.
    pub(super) fn drive(&mut self, rigid: &mut Rigid, id: VehicleId, dt: f32) -> Result<()> {
        let record = &mut self.records[id];
        let (chassis, is_disturbed) = (record.chassis, std::mem::take(&mut record.is_disturbed));
        if record.is_busy(rigid.bodies()) {
            rigid.wake_body(chassis)?;
        }
        let is_asleep = rigid.bodies()[chassis].sleeping;
        if is_disturbed || !is_asleep {
            self.find_ground(rigid, id);
        }

        let gravity = rigid.gravity_around(body_slot(chassis))
            * rigid.bodies()[chassis].options.gravity_scale;
        let (record, bodies) = (&mut self.records[id], rigid.bodies());
        let pace = record.pace(bodies);
        let VehicleRecord { desc, state, drives, contacts, .. } = record;
        let coupling = desc.gears().advance(state, &desc.input, pace, dt);
        desc.tune_springs(&bodies[chassis].mass, drives);
        desc.load_bars(drives, dt);
        desc.steer(desc.input.steering, drives);
        for (index, (drive, wheel)) in drives.iter_mut().zip(&desc.wheels).enumerate() {
            let load = contacts[index].map_or(0.0, |contact| contact.load);
            drive.spin = state.wheels[index].spin;
            drive.brake_torque = coupling.brake * wheel.brake_torque
                + desc.input.handbrake * wheel.handbrake_torque
                + wheel.rolling_resistance * load * wheel.radius;
        }

        let mut drive = VehicleDrive::default();
        (drive.dt, drive.rpm, drive.steering) = (dt, state.rpm, desc.input.steering);
        (drive.throttle, drive.ratio) = (coupling.throttle, coupling.ratio);
        drive.clutch = coupling.clutch;
        if desc.kind == VehicleKind::Motorcycle {
            record.limit_steering(pace.speed, gravity);
            drive.lean = record.lean(&bodies[chassis], pace.speed, gravity);
        }
        if record.is_attached {
            let mut drive: VehicleDrive<'_> = drive;
            drive.wheels = &record.drives;
            native(rigid.backend_mut())?.drive_vehicle(vehicle_slot(id), &drive)
        } else if is_asleep || record.is_native {
            Ok(())
        } else {
            self.solve_shared(rigid, id, drive)
        }
    }

    fn solve_shared(
        &mut self,
        rigid: &mut Rigid,
        id: VehicleId,
        drive: VehicleDrive<'_>,
    ) -> Result<()> {
        let chassis = self.records[id].unsupported_chassis(rigid, drive.dt);
        let mut tyres = std::mem::take(&mut self.tyres);
        let (record, bodies) = (&mut self.records[id], rigid.bodies());
        let (body, rotation) = (record.chassis, bodies[record.chassis].pose.rotation);
        tyres.clear();
        tyres.extend(record.drives.iter().map(|drive| {
            drive.ground.as_ref().map_or_else(Tyre::default, |ground| {
                let axle = record.axle(rotation, drive.steering_angle);
                Tyre::new(&chassis, ground, axle, velocity_under(bodies, ground))
            })
        }));
        let mut drive: VehicleDrive<'_> = drive;
        drive.wheels = &record.drives;
        let dt = drive.dt;
        let Solution { rpm, balance } =
            shared::solve(&record.desc, &drive, chassis, &mut tyres, &mut record.motions);
        record.set_rpm(rpm);

        let is_moving = bodies[body].linear_velocity.length() > RESTING_SPEED;
        let balance = balance / dt;
        if balance != Vec3::ZERO && balance.is_finite() {
            rigid.add_substep_load(body, Vec3::ZERO, balance);
        }
        for (index, tyre) in tyres.iter().enumerate() {
            let force = tyre.impulse() / dt;
            let ground = self.records[id].drives[index].ground;
            let Some(ground) = ground.filter(|_| force.is_finite()) else { continue };
            rigid.add_substep_load(body, force, (ground.point - chassis.center).cross(force));
            let under = rigid.bodies().at(ground.body.0);
            if let Some((other, under)) = under.filter(|(_, under)| under.is_simulated()) {
                let force = limit_length(-force, MOST_ACCELERATION * under.mass.mass);
                let torque = (ground.point - under.center_of_mass()).cross(force);
                if is_moving && under.sleeping {
                    rigid.wake_body(other)?;
                }
                rigid.add_substep_load(other, force, torque);
            }
        }
        self.tyres = tyres;
        Ok(())
    }

    /// After the engine has stepped: turns the wheels, and measures their loads and slip.
    pub(super) fn read_back(&mut self, rigid: &mut Rigid, id: VehicleId, dt: f32) -> Result<()> {
        let ((state, backend), record) = (rigid.state_and_backend(), &mut self.records[id]);
        let bodies = state.bodies();
        let chassis = &bodies[record.chassis];
        if chassis.sleeping {
            record.state.wheels.iter_mut().for_each(|wheel| wheel.spin = 0.0);
            return Ok(());
        }
        if record.is_attached {
            let rpm = native(backend)?.read_vehicle(vehicle_slot(id), &mut record.motions)?;
            record.set_rpm(rpm);
        }
        for index in 0..record.motions.len() {
            let (motion, wheel) = (record.motions[index], &record.desc.wheels[index]);
            let limit = WheelSpin::MAX_SPIN;
            let spin = if motion.spin.is_finite() { motion.spin.clamp(-limit, limit) } else { 0.0 };
            let angle = (record.state.wheels[index].angle + spin * dt).rem_euclid(TAU);
            record.state.wheels[index] = WheelSpin { spin, angle };
            record.drives[index].steering_angle = motion.steering_angle;

            let axle = record.axle(chassis.pose.rotation, motion.steering_angle);
            let (Some(ground), Some(contact)) =
                (&mut record.drives[index].ground, &mut record.contacts[index])
            else {
                continue;
            };
            // The wheel is drawn on the plane that it stood on, as the step has left both.
            let ground_velocity = velocity_under(bodies, ground);
            let (top, up) = (
                chassis.pose.transform_point(wheel.position),
                chassis.pose.rotation * record.desc.up,
            );
            let height = (top - ground.point - ground_velocity * dt).dot(ground.normal);
            let reach = height / up.dot(ground.normal).max(0.1);
            ground.extension = (reach - wheel.radius).clamp(-wheel.radius, wheel.travel);
            ground.point = top - up * (ground.extension + wheel.radius);

            let (along, across) = tread_axes(axle, ground.normal);
            let velocity = chassis.velocity_at(ground.point) - ground_velocity;
            let (speed, rim_speed) = (velocity.dot(along), spin * wheel.radius);
            contact.point = ground.point;
            let load = motion.impulse / dt;
            contact.load = if load.is_finite() { load.max(0.0) } else { 0.0 };
            contact.slip_ratio =
                (rim_speed - speed) / speed.abs().max(rim_speed.abs()).max(SLIP_SPEED);
            contact.slip_angle = velocity.dot(across).portable_atan2(speed.abs().max(SLIP_SPEED));
        }
        Ok(())
    }
}

impl VehicleRecord {
    /// Its chassis as damping, gravity and loads would leave it after `dt`.
    fn unsupported_chassis(&self, rigid: &Rigid, dt: f32) -> Chassis {
        let (body, world) = (&rigid.bodies()[self.chassis], rigid.desc());
        let load = rigid.outside_load(self.chassis);
        let axes = Mat3::from_quat(body.pose.rotation * body.mass.inertia.frame);
        let inverse_moments = Mat3::from_diagonal(body.mass.inertia.moments.recip());
        Chassis {
            center: body.center_of_mass(),
            forward: body.pose.rotation * self.desc.forward,
            up: body.pose.rotation * self.desc.up,
            inverse_mass: body.mass.mass.recip(),
            inverse_inertia: axes * inverse_moments * axes.transpose(),
            locks: body.locks(world),
            linear: body.linear_velocity * (-body.linear_damping * dt).portable_exp()
                + body.linear_response(load.force * dt, world),
            angular: body.angular_velocity * (-body.angular_damping * dt).portable_exp()
                + body.angular_response(load.torque * dt, world),
        }
    }

    fn set_rpm(&mut self, rpm: f32) {
        self.state.rpm = self.desc.gears().clamp(if rpm.is_nan() { 0.0 } else { rpm });
    }
}
