//! The gearbox and the clutch, worked once for the shared vehicle and the engines' own.

use anyphys_core::{Gearbox, VehicleEngine, VehicleInput};

use super::VehicleState;

/// Below this speed, in m/s, an automatic changes direction without braking first.
const REVERSING_SPEED: f32 = 1.0;
/// The share of the engine's top speed by which the clutch slips under full torque.
const CLUTCH_SLIP: f32 = 0.04;
/// The share of its shift speed that the road must account for before an automatic shifts up. The
/// rest may be wheelspin.
const ROAD_SHARE: f32 = 0.8;
/// The time constant with which a free engine returns to idle, in seconds.
const IDLE_TIME: f32 = 0.4;

/// How fast a vehicle goes at the start of a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// Forward over the ground, in m/s.
    pub(super) speed: f32,
    /// The spin at which the driven wheels would roll at that speed, in rad/s.
    pub(super) rolling_spin: f32,
    /// The mean spin that they have, in rad/s.
    pub(super) spin: f32,
}

/// What the drivetrain does in a step. The fields are those of `VehicleDrive`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coupling {
    pub(super) throttle: f32,
    pub(super) ratio: f32,
    pub(super) clutch: f32,
    /// The brake pedal, which an automatic presses to change direction.
    pub(super) brake: f32,
}

/// An engine and its gearbox.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gears<'a> {
    pub(super) engine: &'a VehicleEngine,
    pub(super) gearbox: &'a Gearbox,
}

impl Gears<'_> {
    /// Advances the gearbox by `dt` seconds.
    pub(super) fn advance(
        &self,
        state: &mut VehicleState,
        input: &VehicleInput,
        pace: Pace,
        dt: f32,
    ) -> Coupling {
        let (mut throttle, mut brake) = (input.throttle.abs(), input.brake);
        if self.gearbox.automatic {
            let mut direction = input.throttle;
            if throttle > 0.0 && pace.speed * direction.signum() < -REVERSING_SPEED {
                (brake, throttle, direction) = (brake.max(throttle), 0.0, 0.0);
            }
            self.shift(state, self.choose(state, direction, pace));
        }

        let ratio = self.gearbox.ratio(state.gear);
        let wheel_rpm = pace.spin * ratio / VehicleEngine::RPM;
        if state.shift_time_left > 0.0 {
            // The engine meets the new gear's speed, or closing the clutch would kick the wheels.
            let target = if state.gear == 0 { state.rpm } else { self.clamp(wheel_rpm) };
            state.rpm += (target - state.rpm) * (dt / state.shift_time_left).min(1.0);
            let is_shifting = state.shift_time_left > 0.5 * dt;
            state.shift_time_left = (state.shift_time_left - dt).max(0.0);
            if is_shifting {
                return Coupling { brake, ..Coupling::default() };
            }
        }

        let engine = self.engine;
        let mut clutch = engine.max_torque / (CLUTCH_SLIP * engine.max_rpm * VehicleEngine::RPM);
        if wheel_rpm < engine.idle_rpm {
            // The engine never drops below idle, so the clutch must pass no more than it gives.
            let slip = (engine.idle_rpm - wheel_rpm) * VehicleEngine::RPM;
            clutch = clutch.min(throttle * engine.torque_at(engine.idle_rpm) / slip);
        }
        if throttle == 0.0 && clutch * ratio == 0.0 {
            state.rpm += (engine.idle_rpm - state.rpm) * (dt / IDLE_TIME).min(1.0);
        }
        Coupling { throttle, ratio: if clutch > 0.0 { ratio } else { 0.0 }, clutch, brake }
    }

    /// Starts a shift to `gear`.
    pub(super) fn shift(&self, state: &mut VehicleState, gear: i32) {
        if gear != state.gear {
            let is_starting = state.gear * gear <= 0;
            state.shift_time_left = if is_starting { 0.0 } else { self.gearbox.shift_time };
            state.gear = gear;
        }
    }

    /// The lowest forward gear that does not race the engine at `spin` rad/s of the wheels.
    pub(super) fn gear_for(&self, spin: f32) -> i32 {
        let top = self.gearbox.ratios.len() as i32;
        let limit = ROAD_SHARE * self.gearbox.shift_up * self.engine.max_rpm;
        (1..top).find(|&gear| self.rpm_in(gear, spin) < limit).unwrap_or(top)
    }

    /// The speed at which wheels at `spin` rad/s would turn the engine.
    pub(super) fn rpm_in(&self, gear: i32, spin: f32) -> f32 {
        spin * self.gearbox.ratio(gear) / VehicleEngine::RPM
    }

    pub(super) fn clamp(&self, rpm: f32) -> f32 {
        rpm.clamp(self.engine.idle_rpm, self.engine.max_rpm)
    }

    /// The gear that an automatic wants. `direction` is the throttle with its sign.
    fn choose(&self, state: &VehicleState, direction: f32, pace: Pace) -> i32 {
        let gear = state.gear;
        if direction < 0.0 {
            return -1;
        }
        if gear <= 0 {
            return if direction > 0.0 { self.gear_for(pace.rolling_spin) } else { gear };
        }
        if state.shift_time_left > 0.0 {
            return gear;
        }
        let road_rpm = self.rpm_in(gear, pace.rolling_spin);
        let up_rpm = self.gearbox.shift_up * self.engine.max_rpm;
        if state.rpm >= up_rpm && road_rpm >= ROAD_SHARE * up_rpm {
            (gear + 1).min(self.gearbox.ratios.len() as i32)
        } else if road_rpm < self.gearbox.shift_down * self.engine.max_rpm {
            // Never so low that it would shift straight back.
            gear.min(self.gear_for(pace.rolling_spin))
        } else {
            gear
        }
    }
}
