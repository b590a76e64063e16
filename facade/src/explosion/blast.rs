//! What reaches a thing of an explosion.

use anyphys_core::internal::parry_shape;
use glam::{Vec2, Vec3};

use super::Explosion;
use crate::backend::{ColliderSlot, RawOverlap, Search};
use crate::fluid::{for_each_part, reach_along, silhouette};
use crate::rigid::{Load, Rigid};
use crate::{BodyId, BodyKinds, Geometry, Pose, Ray, Result, Shape};

/// A blast is moved this far out of the surface that it is on, in metres. A ray to what lies on that
/// surface stops as far short.
const CLEARANCE: f32 = 0.02;
/// The fewest and the most rays across a part. Even numbers put none on its middle.
const FEWEST_RAYS: f32 = 4.0;
const MOST_RAYS: f32 = 24.0;

pub(super) struct Blast {
    explosion: Explosion,
    pub(super) center: Vec3,
}

impl Blast {
    pub(super) fn new(explosion: Explosion, rigid: &Rigid) -> Result<Self> {
        let (mut blast, probe) =
            (Self { explosion, center: explosion.position }, Shape::sphere(CLEARANCE)?);
        // A rocket bursts on a wall, or in a corner of three.
        for _ in 0..3 {
            let is_wall =
                |slot| blast.shields(rigid, slot, None, BodyKinds::FIXED | BodyKinds::KINEMATIC);
            let mut deepest = None::<RawOverlap>;
            rigid.backend().overlap(&probe, &blast.center.into(), Some(&is_wall), &mut |it| {
                if (it.normal * it.depth).is_finite()
                    && deepest
                        .is_none_or(|best| (it.depth, it.collider) > (best.depth, best.collider))
                {
                    deepest = Some(it);
                }
            })?;
            let Some(wall) = deepest.filter(|it| it.depth < 0.5 * explosion.radius) else { break };
            blast.center += way_out(rigid, &wall);
        }
        Ok(blast)
    }

    fn shields(
        &self,
        rigid: &Rigid,
        slot: ColliderSlot,
        except: Option<BodyId>,
        among: BodyKinds,
    ) -> bool {
        rigid.colliders().at(slot.0).is_some_and(|(_, collider)| {
            let body = &rigid.bodies()[collider.body];
            (self.explosion.shields & among).contains(body.kind.into())
                && body.is_visible()
                && Some(collider.body) != except
                && !collider.desc.sensor
                && collider.desc.filter.category & self.explosion.mask != 0
        })
    }

    /// The impulse on each m² that faces it at a point of the body `own`, in N·s.
    pub(super) fn on_point(&self, rigid: &Rigid, point: Vec3, own: Option<BodyId>) -> Vec3 {
        let Explosion { impulse, radius, core_radius, .. } = self.explosion;
        let (direction, distance) = (point - self.center).normalize_and_length();
        if distance >= radius || distance == 0.0 {
            return Vec3::ZERO;
        }
        let mut is_shielded = false;
        if distance > CLEARANCE && !self.explosion.shields.is_empty() {
            let ray = Ray::new(self.center, direction, distance - CLEARANCE);
            let accepts = |slot| self.shields(rigid, slot, own, BodyKinds::all());
            rigid
                .backend()
                .cast_ray(&ray, Search::Closest, Some(&accepts), &mut |_| is_shielded = true);
        }
        let strength = ((radius - distance) / (radius - core_radius)).min(1.0);
        if is_shielded { Vec3::ZERO } else { direction * (impulse * strength) }
    }

    /// The impulse on a body, and the angular impulse about its centre of mass.
    pub(super) fn on_body(&self, rigid: &Rigid, id: BodyId) -> Result<Load> {
        let (mut sum, mut result) = (Load::default(), Ok(()));
        for_each_part(rigid, &rigid.bodies()[id], |collider, shape, pose| {
            if collider.filter.category & self.explosion.mask != 0 && result.is_ok() {
                result = self.on_part(rigid, id, shape, &pose, &mut sum);
            }
        });
        result.map(|()| if (sum.force + sum.torque).is_finite() { sum } else { Load::default() })
    }

    /// Spreads the part's shadow over the points at which a grid of parallel rays meets it.
    fn on_part(
        &self,
        rigid: &Rigid,
        id: BodyId,
        shape: &Shape,
        pose: &Pose,
        sum: &mut Load,
    ) -> Result<()> {
        let (solid, source, bounds) =
            (parry_shape(shape)?, pose.inverse_transform_point(self.center), shape.bounds());
        let nearest = solid.project_local_point(source, true).point - source;
        if nearest.length() >= self.explosion.radius {
            return Ok(());
        }
        // From far off a part is seen about its middle, and from near by about its nearest point.
        let is_near = (1e-4..bounds.half_extents().length()).contains(&nearest.length());
        let Some(axis) = if is_near { nearest } else { bounds.center() - source }.try_normalize()
        else {
            return Ok(());
        };
        let longest = Vec3::AXES[(bounds.half_extents() * (1.0 - axis * axis)).max_position()];
        let first =
            longest.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
        let sides = [first, axis.cross(first)];
        let [low, high] = [-1.0, 1.0]
            .map(|side| Vec2::from(sides.map(|it| side * reach_along(shape, it * side))));
        let counts = (((high - low) * 4.0 / self.explosion.radius).ceil() * 2.0)
            .clamp(Vec2::splat(FEWEST_RAYS), Vec2::splat(MOST_RAYS));
        let start = -axis * (reach_along(shape, -axis) + CLEARANCE);

        let (mut own, mut hits, center) =
            (Load::default(), 0.0, rigid.bodies()[id].center_of_mass());
        for (x, y) in (0..counts.x as u32).flat_map(|x| (0..counts.y as u32).map(move |y| (x, y))) {
            let place = low + (high - low) * (Vec2::new(x as f32, y as f32) + 0.5) / counts;
            let ray =
                parry3d::query::Ray::new(start + sides[0] * place.x + sides[1] * place.y, axis);
            let Some(distance) = solid.cast_local_ray(&ray, f32::MAX, true) else { continue };
            let point = pose.transform_point(ray.point_at(distance));
            let impulse = self.on_point(rigid, point, Some(id));
            let facing = (point - self.center).normalize_or_zero().dot(pose.rotation * axis);
            // A blast inside a part pushes it away from its own side.
            let impulse = if facing > 0.0 {
                impulse * facing
            } else {
                pose.rotation * axis * impulse.length().copysign(self.explosion.impulse)
            };
            own.add(impulse, (point - center).cross(impulse));
            hits += 1.0;
        }
        let area = silhouette(shape, axis) / f32::max(hits, 1.0);
        sum.add(own.force * area, own.torque * area);
        Ok(())
    }
}

/// How to move a blast clear of a wall. On a surface with no inside, an engine may name either side.
fn way_out(rigid: &Rigid, wall: &RawOverlap) -> Vec3 {
    let front = rigid.colliders().at(wall.collider.0).and_then(|(_, collider)| {
        let geometry = collider.desc.shape.geometry();
        let local = if let Geometry::TriangleMesh(mesh) = geometry
            && !mesh.is_double_sided()
        {
            let corners = mesh.triangles().get(wall.triangle? as usize)?;
            let [first, second, third] = corners.map(|corner| mesh.vertices()[corner as usize]);
            (second - first).cross(third - first).try_normalize()
        } else {
            matches!(geometry, Geometry::HeightField(_)).then_some(Vec3::Y)
        };
        Some(rigid.bodies()[collider.body].pose.rotation * collider.desc.rotation * local?)
    });
    let is_on_it = wall.depth > 0.75 * CLEARANCE;
    front.filter(|_| is_on_it).map_or(wall.normal * wall.depth, |front| front * CLEARANCE)
}
