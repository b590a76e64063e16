//! What water does to a rigid body: it lifts by what is displaced, and it drags.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{WaterDesc, WaterRecord, Waters};
use crate::fluid::{Immersion, for_each_part, immerse, reach_along, silhouette, spin_drag};
use crate::rigid::{BodyRecord, Load, RigidState};
use crate::{Pose, Shape};

/// Bobbing loses energy to waves. This gives a box a quarter of the critical damping.
const WAVE_DAMPING: f32 = 0.35;

/// The piece of one part that is in one volume of water.
struct Wetted<'a> {
    water: &'a WaterDesc,
    immersion: Immersion,
    /// How far its lowest point is below the surface in metres, unless all of it is.
    draught: Option<f32>,
}

/// The water's load on a body, and how fast that changes with its motion.
#[derive(Default)]
pub(super) struct WaterLoad {
    pub(super) load: Load,
    /// With its velocity across and along gravity, in N·s/m.
    pub(super) resistance: [f32; 2],
    /// With its height, in N/m.
    pub(super) stiffness: f32,
    /// What a substep of its spin and tilt would take back of that spin, as a share of it, beyond
    /// what follows from those two.
    pub(super) turning: f32,
}

impl WaterRecord {
    /// The piece of a part that is in it, and the volume of all that is below its surface.
    #[inline]
    fn wet(&self, shape: &Shape, pose: &Pose) -> Option<(Wetted<'_>, f32)> {
        let water = &*self.desc;
        let (origin, bounds) = (water.pose.inverse_transform_point(pose.position), shape.bounds());
        let radius = bounds.min.abs().max(bounds.max.abs()).length();
        if origin.y - radius >= self.crest {
            return None;
        }
        let to_part = pose.rotation.conjugate() * water.pose.rotation;
        let span = || {
            let axes = [to_part * Vec3::X, to_part * Vec3::Z];
            [-1.0, 1.0].map(|side| {
                origin.xz() + Vec2::from(axes.map(|axis| side * reach_along(shape, axis * side)))
            })
        };
        // Across a side it counts by its share of the width, so that two volumes side by side add up.
        let inside = match water.half_extents {
            Some(half) if (origin.xz().abs() + radius).cmpgt(half).any() => {
                let [low, high] = span();
                ((high.min(half) - low.max(-half)).max(Vec2::ZERO) / (high - low)).element_product()
            }
            _ => 1.0,
        };
        let [low, high] = if self.trough < self.crest { span() } else { [origin.xz(); 2] };
        let middle = 0.5 * (low + high);
        let (height, normal) = self.plane(middle, || 0.5 * (high - low));
        let (up, level) =
            (to_part * normal, (Vec3::new(middle.x, height, middle.y) - origin).dot(normal));
        let below = immerse(shape, up, level);
        let immersion = match water.depth {
            Some(depth) if origin.y - radius < -depth => {
                below - immerse(shape, to_part * Vec3::Y, -depth - origin.y)
            }
            _ => below,
        } * inside;
        let draught = (level < reach_along(shape, up)).then(|| level + reach_along(shape, -up));
        (immersion.volume > 1e-6 * shape.volume())
            .then_some((Wetted { water, immersion, draught }, below.volume))
    }
}

impl Waters {
    #[inline]
    fn for_each_wetted(
        &self,
        state: &RigidState,
        body: &BodyRecord,
        mut visit: impl FnMut(&Shape, &Pose, &Wetted<'_>),
    ) {
        for_each_part(state, body, |collider, shape, pose| {
            let (mut pieces, mut total, mut most) =
                (SmallVec::<[Wetted<'_>; 2]>::new(), 0.0, 0.0_f32);
            for &slot in &self.regions.near(|| shape.bounds().transformed(&pose)) {
                let record = self
                    .records
                    .at(slot)
                    .filter(|it| it.1.desc.mask & collider.filter.category != 0);
                if let Some((piece, below)) =
                    record.and_then(|(_, record)| record.wet(shape, &pose))
                {
                    (total, most) = (total + piece.immersion.volume, most.max(below));
                    pieces.push(piece);
                }
            }
            // Volumes that overlap do not lift twice.
            for piece in &mut pieces {
                piece.immersion = piece.immersion * (most / total).min(1.0);
                visit(shape, &pose, piece);
            }
        });
    }

    pub(super) fn submersion(&self, state: &RigidState, body: &BodyRecord) -> f32 {
        let mut wetted = 0.0;
        self.for_each_wetted(state, body, |_, _, piece| wetted += piece.immersion.volume);
        let whole: f32 = state.solids(body).map(|desc| desc.shape.volume()).sum();
        if wetted > 0.0 { (wetted / whole).min(1.0) } else { 0.0 }
    }

    /// Under `gravity`, for a substep of `dt` seconds. `None` for a dry body.
    #[inline]
    pub(super) fn load_on(
        &self,
        state: &RigidState,
        body: &BodyRecord,
        gravity: Vec3,
        dt: f32,
    ) -> Option<WaterLoad> {
        let (center, spin, mass) = (body.center_of_mass(), body.angular_velocity, &body.mass);
        let ((down, pull), least) =
            (gravity.normalize_and_length(), mass.inertia.moments.min_element());
        // The damping of any spin and of tilting, in kg/s, and the drag on spin, in N·m·s.
        let (mut sum, mut spinning, mut tilting, mut churning) =
            (WaterLoad::default(), 0.0, 0.0, 0.0);
        let mut is_wet = false;
        self.for_each_wetted(state, body, |shape, pose, &Wetted { water, immersion, draught }| {
            let arm = pose.transform_point(immersion.moment / immersion.volume) - center;
            let displaced = water.density * immersion.volume;
            let stream = water.pose.rotation * water.flow - body.linear_velocity - spin.cross(arm);
            let (direction, speed) = stream.normalize_and_length();
            let resistance = 0.5 * water.drag * displaced / shape.volume();
            let drag =
                resistance * silhouette(shape, pose.rotation.conjugate() * direction) * speed;
            let damping = water.damping * displaced;
            // The area of the waterline is from one to three times the volume over the draught.
            let stiffness =
                draught.map_or(0.0, |draught| 2.0 * displaced * pull / draught.max(1e-5));
            let bobbing = WAVE_DAMPING * water.damping.min(1.0) * (stiffness * displaced).sqrt();
            let force = stream * (drag + damping) + down * (bobbing * stream.dot(down))
                - gravity * displaced;
            sum.load.add(force, arm.cross(force));

            let slope = 2.0 * drag + damping;
            sum.resistance = [sum.resistance[0] + slope, sum.resistance[1] + slope + bobbing];
            sum.stiffness += stiffness;
            if arm.length_squared() * mass.mass > least {
                let response = |along: Vec3| {
                    body.angular_response(arm.cross(along), state.desc()).dot(arm.cross(along))
                };
                sum.turning += dt
                    * (slope * response(direction) + (bobbing + dt * stiffness) * response(down));
            }
            (spinning, tilting, is_wet) = (spinning + damping, tilting + bobbing, true);
            churning += resistance * spin_drag(shape) * spin.length();
        });
        if !is_wet {
            return None;
        }
        let frame = body.pose.rotation * mass.inertia.frame;
        let damped = frame.conjugate()
            * (spin * spinning + (spin - down * spin.dot(down)) * tilting)
            * mass.inertia.moments
            / mass.mass;
        let churned = frame.conjugate()
            * spin
            * Vec3::splat(churning).min(mass.inertia.moments * (0.25 / dt));
        sum.load.torque -= frame * (damped + churned);
        Some(sum)
    }
}
