//! Keeps light bodies steady in water.
//!
//! A load is constant through a substep. That is sound while the water takes back less than half of a
//! body's velocity in one. On a beach ball it takes back many times that, so the load is found for the
//! end of the substep: `F - M a`, where `M` is the mass that the water's damping and stiffness amount
//! to. The acceleration `a` depends on contacts and joints too, whose steady force the last two
//! substeps show. Without that force, a raft would bear less than it should.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::buoyancy::WaterLoad;
use crate::BodyId;
use crate::rigid::{BodyRecord, Load};

/// What a light body was given in a substep.
#[derive(Clone, Copy, Debug)]
struct Trial {
    velocity: Vec3,
    /// The impulse of its weight and the water, in N·s, and the substep's length in seconds.
    impulse: Vec3,
    dt: f32,
    /// All else that acted in the substep before, in newtons.
    outside: Vec3,
}

/// A cache, which a snapshot leaves out.
#[derive(Clone, Debug, Default)]
pub(super) struct LightBodies {
    last: FxHashMap<BodyId, Trial>,
    present: FxHashMap<BodyId, Trial>,
}

impl LightBodies {
    pub(super) fn begin_substep(&mut self) {
        std::mem::swap(&mut self.last, &mut self.present);
        self.present.clear();
    }

    /// The load that a body gets for the water's, under `gravity`.
    #[inline]
    pub(super) fn steady(
        &mut self,
        id: BodyId,
        body: &BodyRecord,
        water: WaterLoad,
        gravity: Vec3,
        dt: f32,
    ) -> Load {
        let (mass, Load { force, torque }) = (body.mass.mass, water.load);
        let [across, along] =
            [water.resistance[0] * dt, (water.resistance[1] + water.stiffness * dt) * dt];
        let torque = torque / (0.5 + along / mass + water.turning).max(1.0);
        if along <= 0.5 * mass {
            return Load { force, torque };
        }
        let (outside, before) = self.last.get(&id).map_or((Vec3::ZERO, Vec3::ZERO), |trial| {
            (
                ((body.linear_velocity - trial.velocity) * mass - trial.impulse) / trial.dt,
                trial.outside,
            )
        });
        // A blow shows in one substep only, and must not be answered in the next.
        let steady = outside.clamp(before.min(Vec3::ZERO), before.max(Vec3::ZERO));
        let (down, pull) = gravity.normalize_and_length();
        let borne = if pull > 0.0 { steady.dot(down).max(0.0) / pull } else { 0.0 };
        let share = |added: f32, mass: f32| (added - 0.5 * mass).max(0.0) / (added + 0.5 * mass);
        // By then it has also moved on at its present speed.
        let force = force
            - down * (water.stiffness * dt * body.linear_velocity.dot(down) * share(along, mass));
        let net = force + gravity * mass + steady;
        let sinking = down * net.dot(down);
        let force =
            force - (net - sinking) * share(across, mass) - sinking * share(along, mass + borne);
        let impulse = (force + gravity * mass) * dt;
        self.present.insert(id, Trial { velocity: body.linear_velocity, impulse, dt, outside });
        Load { force, torque }
    }
}
