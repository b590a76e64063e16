//! The world's rigid bodies, as the shared solver sees them.

use anyphys_avbd::{Host, HostBody, HostCollider};
use anyphys_core::internal::Portable;

use crate::Bounds;
use crate::backend::{BodySlot, ColliderSlot};
use crate::rigid::{BodyRecord, Rigid, body_slot};

pub(super) struct RigidBodies<'a> {
    rigid: &'a Rigid,
    /// The speed of the fastest, in m/s.
    top_speed: f32,
    /// The length of the step, in seconds.
    dt: f32,
}

/// About how fast a body's surface moves, in m/s, if that lies within `radius` of its centre.
fn surface_speed(body: &BodyRecord, radius: f32) -> f32 {
    body.linear_velocity.length() + body.angular_velocity.length() * radius.min(1.0)
}

impl<'a> RigidBodies<'a> {
    pub(super) fn new(rigid: &'a Rigid, dt: f32) -> Self {
        let bodies = rigid.bodies();
        let awake = bodies.awake().iter().filter_map(|slot| bodies.at(slot));
        let top_speed = awake.map(|(_, body)| surface_speed(body, 1.0)).fold(0.0, f32::max);
        Self { rigid, top_speed, dt }
    }
}

impl Host for RigidBodies<'_> {
    fn colliders_near(&self, bounds: &Bounds, dt: f32, found: &mut dyn FnMut(ColliderSlot)) {
        let state = self.rigid;
        self.rigid.backend().colliders_near(&bounds.grown(self.top_speed * dt), &mut |slot| {
            // The engine's broad phase is looser, and looser on some runs than on others.
            if let Some((id, collider)) = state.colliders().at(slot.0) {
                let (own, body) = (state.collider_bounds(id), &state.bodies()[collider.body]);
                let radius =
                    own.half_extents().length() + own.center().distance(body.center_of_mass());
                if own.grown(surface_speed(body, radius) * dt).intersects(bounds) {
                    found(slot);
                }
            }
        });
    }

    fn collider(&self, slot: ColliderSlot) -> Option<HostCollider<'_>> {
        let (_, collider) = self.rigid.colliders().at(slot.0)?;
        Some(HostCollider {
            body: body_slot(collider.body),
            shape: &collider.desc.shape,
            pose: collider.desc.local_pose(),
            surface: collider.surface(self.rigid.desc()),
        })
    }

    fn body(&self, slot: BodySlot) -> Option<HostBody> {
        let state = self.rigid;
        let (id, body) = state.bodies().at(slot.0).filter(|(_, body)| body.enabled)?;
        let load = state.outside_load(id);
        let lost = |rate: f32| -(-rate * self.dt).portable_exp_m1() / self.dt;
        let drag = body.linear_velocity * (lost(body.linear_damping) * body.mass.mass);
        let spin_drag = body.inertia() * body.angular_velocity * lost(body.angular_damping);
        Some(HostBody {
            kind: body.kind,
            pose: body.pose,
            linear_velocity: body.linear_velocity,
            angular_velocity: body.angular_velocity,
            mass: body.mass,
            locks: body.locks(state.desc()),
            force: load.force - drag,
            torque: load.torque - spin_drag,
            sleeping: body.sleeping,
        })
    }
}
