//! The Rust side of `cpp/shape.cpp`.

use std::ffi::CStr;
use std::ptr::NonNull;

use anyphys_core::{HeightField, Pose, Result, TriangleMesh};
use glam::Vec3;
use oxijolt_sys::{JPH_Shape, JPH_Shape_Destroy};

use super::RawPose;
use crate::failure;

/// One reference to a Jolt shape. Two are equal when they refer to the same one.
#[derive(Debug, PartialEq)]
pub(crate) struct RawShape(NonNull<JPH_Shape>);

// SAFETY: the count of references is atomic.
unsafe impl Send for RawShape {}
// SAFETY: a shape is never changed while it is shared.
unsafe impl Sync for RawShape {}

/// Null if Jolt refused.
type Made = *const JPH_Shape;

#[repr(C)]
struct Reason {
    text: [u8; 256],
}

#[repr(C)]
struct Child {
    shape: *const JPH_Shape,
    pose: RawPose,
}

impl Child {
    fn list<'a>(children: impl Iterator<Item = (&'a RawShape, Pose)>) -> Vec<Self> {
        children.map(|(shape, pose)| Self { shape: shape.as_ptr(), pose: (&pose).into() }).collect()
    }
}

unsafe extern "C" {
    safe fn anyphys_jolt_empty(reason: &mut Reason) -> Made;
    safe fn anyphys_jolt_sphere(radius: f32, reason: &mut Reason) -> Made;
    safe fn anyphys_jolt_box(half_extents: &Vec3, rounding: f32, reason: &mut Reason) -> Made;
    safe fn anyphys_jolt_capsule(half_height: f32, radius: f32, reason: &mut Reason) -> Made;
    safe fn anyphys_jolt_cylinder(
        half_height: f32,
        radius: f32,
        rounding: f32,
        reason: &mut Reason,
    ) -> Made;
    safe fn anyphys_jolt_cone(half_height: f32, radius: f32, reason: &mut Reason) -> Made;
    safe fn anyphys_jolt_plane(half_extent: f32, reason: &mut Reason) -> Made;
    fn anyphys_jolt_hull(
        points: *const Vec3,
        count: u32,
        rounding: f32,
        tolerance: f32,
        scale: f32,
        reason: &mut Reason,
    ) -> Made;
    fn anyphys_jolt_mesh(
        vertices: *const Vec3,
        vertex_count: u32,
        triangles: *const [u32; 3],
        triangle_count: u32,
        reason: &mut Reason,
    ) -> Made;
    fn anyphys_jolt_height_field(
        heights: *const f32,
        columns: u32,
        rows: u32,
        scale: &Vec3,
        reason: &mut Reason,
    ) -> Made;
    fn anyphys_jolt_compound(children: *const Child, count: u32, reason: &mut Reason) -> Made;
    fn anyphys_jolt_open_compound(children: *const Child, count: u32, reason: &mut Reason) -> Made;
    fn anyphys_jolt_put_child(
        compound: *mut JPH_Shape,
        index: u32,
        shape: *const JPH_Shape,
        pose: &RawPose,
    ) -> bool;
    fn anyphys_jolt_pop_child(compound: *mut JPH_Shape);
    fn anyphys_jolt_with_center_of_mass(
        shape: *const JPH_Shape,
        center: &Vec3,
        reason: &mut Reason,
    ) -> Made;
    fn anyphys_jolt_retain_shape(shape: *const JPH_Shape);
}

impl RawShape {
    fn make(create: impl FnOnce(&mut Reason) -> Made) -> Result<Self> {
        super::start::initialize()?;
        let mut reason = Reason { text: [0; 256] };
        NonNull::new(super::with_stack(|| create(&mut reason)).cast_mut()).map(Self).ok_or_else(
            || {
                let reason =
                    CStr::from_bytes_until_nul(&reason.text).unwrap_or_default().to_string_lossy();
                failure(format_args!("it could not make a shape: {reason}"))
            },
        )
    }

    /// The shape, for raw calls that do not change it.
    pub(crate) fn as_ptr(&self) -> *const JPH_Shape {
        self.0.as_ptr()
    }

    pub(crate) fn empty() -> Result<Self> {
        Self::make(|reason| anyphys_jolt_empty(reason))
    }

    pub(crate) fn sphere(radius: f32) -> Result<Self> {
        Self::make(|reason| anyphys_jolt_sphere(radius, reason))
    }

    pub(crate) fn cuboid(half_extents: Vec3, rounding: f32) -> Result<Self> {
        Self::make(|reason| anyphys_jolt_box(&half_extents, rounding, reason))
    }

    pub(crate) fn capsule(half_height: f32, radius: f32) -> Result<Self> {
        Self::make(|reason| anyphys_jolt_capsule(half_height, radius, reason))
    }

    pub(crate) fn cylinder(half_height: f32, radius: f32, rounding: f32) -> Result<Self> {
        Self::make(|reason| anyphys_jolt_cylinder(half_height, radius, rounding, reason))
    }

    pub(crate) fn cone(half_height: f32, radius: f32) -> Result<Self> {
        Self::make(|reason| anyphys_jolt_cone(half_height, radius, reason))
    }

    pub(crate) fn plane(half_extent: f32) -> Result<Self> {
        Self::make(|reason| anyphys_jolt_plane(half_extent, reason))
    }

    /// Points within `tolerance` metres of a face may be left out. Jolt works on it `scale` times as large.
    pub(crate) fn hull(points: &[Vec3], rounding: f32, tolerance: f32, scale: f32) -> Result<Self> {
        // SAFETY: the count is the slice's.
        Self::make(|reason| unsafe {
            anyphys_jolt_hull(
                points.as_ptr(),
                points.len() as u32,
                rounding,
                tolerance,
                scale,
                reason,
            )
        })
    }

    pub(crate) fn mesh(mesh: &TriangleMesh) -> Result<Self> {
        let (vertices, triangles) = (mesh.vertices(), mesh.triangles());
        // SAFETY: the counts are the slices', and a `TriangleMesh` has no index out of range.
        Self::make(|reason| unsafe {
            anyphys_jolt_mesh(
                vertices.as_ptr(),
                vertices.len() as u32,
                triangles.as_ptr(),
                triangles.len() as u32,
                reason,
            )
        })
    }

    pub(crate) fn height_field(field: &HeightField) -> Result<Self> {
        let mut heights = field.heights().to_vec();
        for &hole in field.holes() {
            heights[hole as usize] = f32::NAN;
        }
        let [columns, rows] = field.samples();
        let scale = Vec3::new(field.spacing().x, 1.0, field.spacing().y);
        // SAFETY: a `HeightField` has `columns * rows` heights.
        Self::make(|reason| unsafe {
            anyphys_jolt_height_field(heights.as_ptr(), columns, rows, &scale, reason)
        })
    }

    /// One child gives that child, moved. Among several, the low bits of a sub shape id are the
    /// child's index.
    pub(crate) fn compound<'a>(children: impl Iterator<Item = (&'a Self, Pose)>) -> Result<Self> {
        let children = Child::list(children);
        // SAFETY: the children are borrowed for the call, and the compound retains them.
        Self::make(|reason| unsafe {
            anyphys_jolt_compound(children.as_ptr(), children.len() as u32, reason)
        })
    }

    /// A compound of several children that has no tree, and can be changed.
    pub(crate) fn open_compound<'a>(
        children: impl Iterator<Item = (&'a Self, Pose)>,
    ) -> Result<Self> {
        let children = Child::list(children);
        // SAFETY: the children are borrowed for the call, and the compound retains them.
        Self::make(|reason| unsafe {
            anyphys_jolt_open_compound(children.as_ptr(), children.len() as u32, reason)
        })
    }

    /// Replaces or appends a child, unless its sub shape ids would not fit.
    ///
    /// # Safety
    /// This is an open compound that nothing is reading, of at least `index` children.
    pub(crate) unsafe fn put_child(&self, index: usize, shape: &Self, pose: &Pose) -> bool {
        // SAFETY: the caller vouches for the compound, which retains the shape.
        unsafe {
            anyphys_jolt_put_child(self.0.as_ptr(), index as u32, shape.as_ptr(), &pose.into())
        }
    }

    /// # Safety
    /// This is an open compound that nothing is reading, of three children or more.
    pub(crate) unsafe fn pop_child(&self) {
        // SAFETY: the caller vouches for it.
        unsafe { anyphys_jolt_pop_child(self.0.as_ptr()) }
    }

    /// The same geometry with its centre of mass at `center`.
    pub(crate) fn with_center_of_mass(&self, center: Vec3) -> Result<Self> {
        // SAFETY: the shape is live, and the result retains it.
        Self::make(|reason| unsafe {
            anyphys_jolt_with_center_of_mass(self.as_ptr(), &center, reason)
        })
    }
}

impl Clone for RawShape {
    fn clone(&self) -> Self {
        // SAFETY: the shape is live.
        unsafe { anyphys_jolt_retain_shape(self.as_ptr()) };
        Self(self.0)
    }
}

impl Drop for RawShape {
    fn drop(&mut self) {
        // SAFETY: this gives up the one reference that it holds.
        unsafe { JPH_Shape_Destroy(self.0.as_ptr()) }
    }
}
