//! Questions about shapes that are in no world.

use anyphys::{Shape, ShapeContact, ShapeHit, ShapeImpact};

use crate::boundary::{ReadC, guard, to_c};
use crate::{AnyphysPose, AnyphysRay, AnyphysShape, AnyphysStatus, AnyphysVec3, Out};

/// Where two shapes are nearest, or overlap most. Vectors are in the frame of their poses.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysShapeContact {
    /// The gap in metres. Where they overlap it is negative: the depth of the deepest two convex
    /// parts or triangles.
    pub distance: f32,
    /// The point on the first shape, in metres.
    pub first_point: AnyphysVec3,
    /// The point on the second, in metres.
    pub second_point: AnyphysVec3,
    /// The unit normal, from the first shape to the second.
    pub normal: AnyphysVec3,
}

to_c! {
    ShapeContact => AnyphysShapeContact
    { distance, first_point, second_point, normal }
}

/// When and where two moving shapes first touch. Vectors are in the frame of their poses.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysShapeImpact {
    /// In seconds; 0 if they touch from the start.
    pub time: f32,
    /// Where they touch at that time, in metres.
    pub point: AnyphysVec3,
    /// The unit normal, from the first shape to the second.
    pub normal: AnyphysVec3,
}

to_c! {
    ShapeImpact => AnyphysShapeImpact
    { time, point, normal }
}

/// Where a ray meets one shape. Vectors are in the frame of the ray.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysShapeHit {
    /// How far the ray went, in metres; 0 if it starts inside.
    pub distance: f32,
    /// The point, in metres.
    pub point: AnyphysVec3,
    /// The unit normal there, on the side of the ray; from inside, against its direction.
    pub normal: AnyphysVec3,
    /// On a mesh, the index of the triangle in the caller's numbering; else
    /// `ANYPHYS_UNSET_INTEGER`.
    pub triangle: u32,
}

to_c! {
    ShapeHit => AnyphysShapeHit
    { distance, point, normal, triangle }
}

/// The nearest points of this shape at `pose` and `other` at `other_pose`, however far apart,
/// or the deepest if they overlap. Meshes and height fields have no inside. Two planes are
/// refused.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_closest_points(
    shape: AnyphysShape,
    pose: AnyphysPose,
    other: AnyphysShape,
    other_pose: AnyphysPose,
    contact: Out<AnyphysShapeContact>,
) -> AnyphysStatus {
    guard(|| {
        contact.put(
            "contact",
            shape.read::<Shape>("shape")?.closest_points(
                pose,
                &other.read("other")?,
                other_pose,
            )?,
        )
    })
}

/// The closest points, if the gap is at most `margin` metres. That is faster for shapes that are far
/// apart.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_contact(
    shape: AnyphysShape,
    pose: AnyphysPose,
    other: AnyphysShape,
    other_pose: AnyphysPose,
    margin: f32,
    contact: Out<AnyphysShapeContact>,
    found: Out<bool>,
) -> AnyphysStatus {
    guard(|| {
        let near = shape.read::<Shape>("shape")?.contact(
            pose,
            &other.read("other")?,
            other_pose,
            margin,
        )?;
        contact.put_some("contact", found, near)
    })
}

/// When this shape and `other` first touch within `max_time` seconds, if each moves from its
/// pose at its velocity in m/s, without turning.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_time_of_impact(
    shape: AnyphysShape,
    pose: AnyphysPose,
    velocity: AnyphysVec3,
    other: AnyphysShape,
    other_pose: AnyphysPose,
    other_velocity: AnyphysVec3,
    max_time: f32,
    impact: Out<AnyphysShapeImpact>,
    found: Out<bool>,
) -> AnyphysStatus {
    guard(|| {
        let (shape, other) = (shape.read::<Shape>("shape")?, other.read("other")?);
        let first =
            shape.time_of_impact(pose, velocity, &other, other_pose, other_velocity, max_time)?;
        impact.put_some("impact", found, first)
    })
}

/// The nearest hit of a ray on this shape at `pose`. It hits both faces of a triangle.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_cast_ray(
    shape: AnyphysShape,
    pose: AnyphysPose,
    ray: AnyphysRay,
    hit: Out<AnyphysShapeHit>,
    found: Out<bool>,
) -> AnyphysStatus {
    guard(|| {
        hit.put_some("hit", found, shape.read::<Shape>("shape")?.cast_ray(pose, ray.read("ray")?)?)
    })
}
