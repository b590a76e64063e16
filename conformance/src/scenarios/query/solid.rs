//! Primitives in closed form, as signed distances: the reference that seeded queries must match.

use anyphys::Vec2;

use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Form {
    Cuboid(Vec3),
    /// A segment along Y, of this half length, with this radius. A sphere has no length.
    Capsule(f32, f32),
    Cylinder(f32, f32),
    Cone(f32, f32),
}

/// A scaled primitive at a random pose.
#[derive(Clone, Debug)]
pub(super) struct Solid {
    form: Form,
    pub(super) shape: Shape,
    pub(super) pose: Pose,
}

impl Solid {
    pub(super) const NAMES: [&str; 6] = ["box", "hull", "sphere", "capsule", "cylinder", "cone"];

    pub(super) fn random(name: &str, random: &mut Random) -> Result<Self> {
        let size = random.vector(0.3..1.2);
        let (half_height, radius) = (size.y, size.x);
        let upright = [radius, half_height, radius];
        let (form, shape) = match name {
            "box" => (Form::Cuboid(size), Shape::cuboid([1.0; 3])?.scaled(size)?),
            "hull" => {
                let corners = (0..8)
                    .map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
                (
                    Form::Cuboid(size),
                    Shape::convex_hull(corners)?.scaled(size * Vec3::new(-1.0, 1.0, 1.0))?,
                )
            }
            "sphere" => (Form::Capsule(0.0, radius), Shape::sphere(1.0)?.scaled([radius; 3])?),
            "capsule" => {
                let half = Shape::capsule(half_height / 2.0, radius / 2.0)?;
                (Form::Capsule(half_height, radius), half.scaled([2.0; 3])?)
            }
            "cylinder" => {
                (Form::Cylinder(half_height, radius), Shape::cylinder(1.0, 1.0)?.scaled(upright)?)
            }
            _ => (Form::Cone(half_height, radius), Shape::cone(1.0, 1.0)?.scaled(upright)?),
        };
        Ok(Self { form, shape, pose: Pose::new(random.vector(-5.0..5.0), random.rotation()) })
    }

    /// How far `point` is from the surface; negative inside.
    pub(super) fn distance(&self, point: Vec3) -> f32 {
        let local = self.pose.inverse_transform_point(point);
        // A round shape is its outline in this half plane, turned about Y.
        let flat = Vec2::new(local.x.hypot(local.z), local.y);
        let beyond = |excess: Vec3| excess.max(Vec3::ZERO).length() + excess.max_element().min(0.0);
        match self.form {
            Form::Cuboid(half_extents) => beyond(local.abs() - half_extents),
            Form::Capsule(half_height, radius) => {
                to_segment(flat, Vec2::Y * -half_height, Vec2::Y * half_height) - radius
            }
            Form::Cylinder(half_height, radius) => {
                beyond(Vec3::new(flat.x - radius, flat.y.abs() - half_height, f32::MIN))
            }
            Form::Cone(half_height, radius) => {
                let (tip, rim) = (Vec2::Y * half_height, Vec2::new(radius, -half_height));
                let distance = to_segment(flat, tip, rim).min(to_segment(flat, -tip, rim));
                let inside = flat.y > -half_height && (rim - tip).perp_dot(flat - tip) < 0.0;
                if inside { -distance } else { distance }
            }
        }
    }

    /// The direction in which the distance grows, unless `point` is within `margin` of a crease.
    pub(super) fn normal(&self, point: Vec3, margin: f32) -> Option<Vec3> {
        let gradient = |at: Vec3| {
            let slope =
                |axis: Vec3| self.distance(at + axis * 1e-3) - self.distance(at - axis * 1e-3);
            Vec3::from(Vec3::AXES.map(slope)).normalize_or_zero()
        };
        let normal = gradient(point);
        let mut around = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        around.all(|side| gradient(point + side * margin).dot(normal) > 0.99).then_some(normal)
    }

    /// Where along the 10 m of a ray its distance to the solid is least, and that distance.
    pub(super) fn nearest_pass(&self, ray: &Ray) -> (f32, f32) {
        // The distance to a convex solid has one minimum along a line.
        let (mut near, mut far) = (0.0, 10.0);
        for _ in 0..30 {
            let [first, second] = [1.0, 2.0].map(|third| near + (far - near) * third / 3.0);
            if self.distance(ray.point_at(first)) < self.distance(ray.point_at(second)) {
                far = second;
            } else {
                near = first;
            }
        }
        (near, self.distance(ray.point_at(near)))
    }

    /// How far a ball moves along `ray` until it touches, given that it overlaps at `limit`.
    pub(super) fn first_touch(&self, ray: &Ray, radius: f32, limit: f32) -> f32 {
        let (mut free, mut touching) = (0.0, limit);
        for _ in 0..24 {
            let middle = (free + touching) / 2.0;
            *(if self.distance(ray.point_at(middle)) > radius {
                &mut free
            } else {
                &mut touching
            }) = middle;
        }
        touching
    }
}

fn to_segment(point: Vec2, start: Vec2, end: Vec2) -> f32 {
    let along = (point - start).dot(end - start) / (end - start).length_squared().max(1e-12);
    point.distance(start.lerp(end, along.clamp(0.0, 1.0)))
}
