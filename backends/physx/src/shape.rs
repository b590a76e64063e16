//! Shapes as PhysX geometry, cooked once and shared by all worlds.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::Arc;

use anyphys_core::internal::unlisted;
use anyphys_core::{Bounds, Geometry, HeightField, Pose, Result, Shape, TriangleMesh};
use glam::{Quat, Vec3};
use physx_sys::{self as px, PxGeometry};

use crate::convert::to_vector;
use crate::failure;
use crate::sdk::Sdk;

/// PhysX's capsules lie along X and its planes face X.
const X_TO_Y: Quat = Quat::from_xyzw(0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2);

/// The material index of a height field's triangle that is not there.
const HOLE: u8 = 127;
/// The bit in a sample's first material that splits its cell from (0, 0) to (1, 1).
const SPLIT_FROM_ORIGIN: u8 = 128;

unsafe extern "C" {
    fn anyphys_round_create(radius: f32, half_height: f32, is_cone: bool) -> *const PxGeometry;
    fn anyphys_round_release(geometry: *const PxGeometry);
}

/// PhysX's form of a shape that is not a compound.
pub(crate) struct Cooked {
    form: Form,
    pose: Pose,
}

enum Form {
    Box(px::PxBoxGeometry),
    Sphere(px::PxSphereGeometry),
    Capsule(px::PxCapsuleGeometry),
    Plane(px::PxPlaneGeometry),
    Hull(px::PxConvexMeshGeometry),
    Mesh(px::PxTriangleMeshGeometry),
    HeightField(px::PxHeightFieldGeometry),
    /// A cylinder or cone from `cpp/round.cpp`.
    Round(*const PxGeometry),
}

// SAFETY: cooked data never changes, and PhysX counts its references atomically.
unsafe impl Send for Cooked {}
// SAFETY: as for `Send`.
unsafe impl Sync for Cooked {}

impl Cooked {
    pub(crate) fn of(sdk: &Sdk, shape: &Shape) -> Result<Arc<Self>> {
        shape.cooked(|| Self::cook(sdk, shape))
    }

    /// The geometry, valid while `self` is borrowed. PhysX shapes copy it.
    pub(crate) fn raw(&self) -> *const PxGeometry {
        use std::ptr::from_ref;
        match &self.form {
            Form::Box(geometry) => from_ref(geometry).cast(),
            Form::Sphere(geometry) => from_ref(geometry).cast(),
            Form::Capsule(geometry) => from_ref(geometry).cast(),
            Form::Plane(geometry) => from_ref(geometry).cast(),
            Form::Hull(geometry) => from_ref(geometry).cast(),
            Form::Mesh(geometry) => from_ref(geometry).cast(),
            Form::HeightField(geometry) => from_ref(geometry).cast(),
            Form::Round(geometry) => *geometry,
        }
    }

    /// The pose of the geometry in the shape's frame.
    pub(crate) fn pose(&self) -> Pose {
        self.pose
    }

    fn cook(sdk: &Sdk, shape: &Shape) -> Result<Self> {
        let mut pose = Pose::IDENTITY;
        if matches!(shape.geometry(), Geometry::Capsule { .. } | Geometry::Plane) {
            pose.rotation = X_TO_Y;
        }
        let form = match shape.geometry() {
            Geometry::ConvexHull(hull) => cook_hull(sdk, hull.vertices(), &shape.bounds()),
            Geometry::TriangleMesh(mesh) => cook_mesh(sdk, mesh),
            Geometry::HeightField(field) => cook_height_field(sdk, field, &mut pose.position.y),
            Geometry::Cuboid { .. }
            | Geometry::Sphere { .. }
            | Geometry::Capsule { .. }
            | Geometry::Cylinder { .. }
            | Geometry::Cone { .. }
            | Geometry::Plane
            | Geometry::Compound(_) => primitive(shape.geometry()),
            _ => unlisted(),
        };
        let noun = shape.geometry().noun();
        Ok(Self { form: form.ok_or_else(|| failure(format_args!("it cannot cook {noun}")))?, pose })
    }
}

impl Drop for Cooked {
    fn drop(&mut self) {
        // SAFETY: each gives up the one reference that cooking made.
        unsafe {
            match &self.form {
                Form::Hull(hull) => px::PxRefCounted_release_mut(hull.convexMesh.cast()),
                Form::Mesh(mesh) => px::PxRefCounted_release_mut(mesh.triangleMesh.cast()),
                Form::HeightField(field) => px::PxRefCounted_release_mut(field.heightField.cast()),
                Form::Round(geometry) => anyphys_round_release(*geometry),
                Form::Box(_) | Form::Sphere(_) | Form::Capsule(_) | Form::Plane(_) => {}
            }
        }
    }
}

fn primitive(geometry: &Geometry) -> Option<Form> {
    // SAFETY: these take plain numbers.
    Some(unsafe {
        match *geometry {
            Geometry::Cuboid { half_extents: Vec3 { x, y, z } } => {
                Form::Box(px::PxBoxGeometry_new(x, y, z))
            }
            Geometry::Sphere { radius } => Form::Sphere(px::PxSphereGeometry_new(radius)),
            Geometry::Capsule { half_height, radius } => {
                Form::Capsule(px::PxCapsuleGeometry_new(radius, half_height))
            }
            Geometry::Cylinder { half_height, radius } => {
                Form::Round(anyphys_round_create(radius, half_height, false))
            }
            Geometry::Cone { half_height, radius } => {
                Form::Round(anyphys_round_create(radius, half_height, true))
            }
            Geometry::Plane => Form::Plane(px::PxPlaneGeometry_new()),
            Geometry::ConvexHull(_)
            | Geometry::TriangleMesh(_)
            | Geometry::HeightField(_)
            | Geometry::Compound(_) => return None,
            _ => unlisted(),
        }
    })
}

fn describe<T>(data: &mut px::PxBoundedData, items: &[T]) {
    data.data = items.as_ptr().cast::<c_void>();
    data.stride = size_of::<T>() as u32;
    data.count = items.len() as u32;
}

fn cooking_parameters() -> px::PxCookingParams {
    // SAFETY: these take plain numbers.
    unsafe { px::PxCookingParams_new(&px::PxTolerancesScale_new(1.0, 10.0)) }
}

fn insertion(sdk: &Sdk) -> *mut px::PxInsertionCallback {
    // SAFETY: the factory lives for ever.
    unsafe { px::PxPhysics_getPhysicsInsertionCallback_mut(sdk.physics()) }
}

/// PhysX's hull builder has tolerances of about a millimetre, so a small or thin hull is cooked
/// larger and scaled back. Others are not, since a scaled hull takes a slower path.
fn cook_hull(sdk: &Sdk, points: &[Vec3], bounds: &Bounds) -> Option<Form> {
    const THINNEST_UNSCALED: f32 = 0.02;
    let size = bounds.half_extents();
    let unscaled = (size.min_element() >= THINNEST_UNSCALED).then_some(Vec3::ONE);
    let uniform = Vec3::splat((size.min_element() * size.max_element()).sqrt());
    unscaled.into_iter().chain([uniform, size]).find_map(|scale| {
        let points: Vec<Vec3> = points.iter().map(|point| *point / scale).collect();
        let mut outcome = px::PxConvexMeshCookingResult::Failure;
        // SAFETY: the descriptor points at `points`, which outlives the cooking.
        unsafe {
            let mut desc = px::PxConvexMeshDesc_new();
            describe(&mut desc.points, &points);
            desc.flags = px::PxConvexFlags::ComputeConvex | px::PxConvexFlags::ShiftVertices;
            let parameters = cooking_parameters();
            // It can return null and still claim success.
            let hull =
                px::phys_PxCreateConvexMesh(&parameters, &desc, insertion(sdk), &mut outcome);
            Some(Form::Hull(px::PxConvexMeshGeometry_new(
                NonNull::new(hull)?.as_ptr(),
                &px::PxMeshScale_new_2(&to_vector(scale)),
                px::PxConvexMeshGeometryFlags::TightBounds,
            )))
        }
    })
}

fn cook_mesh(sdk: &Sdk, mesh: &TriangleMesh) -> Option<Form> {
    let mut parameters = cooking_parameters();
    // The mesh is clean already, and PhysX's cleaning would drop small triangles.
    parameters.meshPreprocessParams = px::PxMeshPreprocessingFlags::DisableCleanMesh;
    let mut outcome = px::PxTriangleMeshCookingResult::Failure;
    // SAFETY: the descriptor points into `mesh`, whose indices are all in range.
    unsafe {
        let mut desc = px::PxTriangleMeshDesc_new();
        describe(&mut desc.points, mesh.vertices());
        describe(&mut desc.triangles, mesh.triangles());
        let cooked =
            px::phys_PxCreateTriangleMesh(&parameters, &desc, insertion(sdk), &mut outcome);
        Some(Form::Mesh(px::PxTriangleMeshGeometry_new(
            NonNull::new(cooked)?.as_ptr(),
            &px::PxMeshScale_new(),
            px::PxMeshGeometryFlags::empty(),
        )))
    }
}

/// `PxHeightFieldSample`, whose fields the bindings hide.
#[repr(C)]
struct Sample {
    height: i16,
    /// Of the two triangles of the cell that starts at this sample.
    materials: [u8; 2],
}

/// PhysX has 16 bits for a height, so they are spread over the field's own range, about `middle`.
fn cook_height_field(sdk: &Sdk, field: &HeightField, middle: &mut f32) -> Option<Form> {
    let ([nx, nz], heights) = (field.samples(), field.heights());
    let lowest = heights.iter().copied().fold(f32::INFINITY, f32::min);
    let highest = heights.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    *middle = lowest.midpoint(highest);
    let reach = (highest - *middle).max(*middle - lowest);
    let unit = if reach > 0.0 { (reach / f32::from(i16::MAX)).max(1e-8) } else { 1e-3 };

    let is_hole = |x: u32, z: u32| x < nx && z < nz && field.is_hole(z * nx + x);
    let mut samples = Vec::with_capacity(heights.len());
    for (x, z) in (0..nx).flat_map(|x| (0..nz).map(move |z| (x, z))) {
        let on_diagonal = is_hole(x, z) || is_hole(x + 1, z + 1);
        let [first, second] = [is_hole(x + 1, z), is_hole(x, z + 1)]
            .map(|at_corner| if on_diagonal || at_corner { HOLE } else { 0 });
        let height = ((heights[(z * nx + x) as usize] - *middle) / unit).round() as i16;
        samples.push(Sample { height, materials: [first | SPLIT_FROM_ORIGIN, second] });
    }

    // SAFETY: the descriptor points at `nx * nz` samples, which outlive the cooking.
    unsafe {
        let mut desc = px::PxHeightFieldDesc_new();
        (desc.nbRows, desc.nbColumns) = (nx, nz);
        desc.samples.data = samples.as_ptr().cast();
        desc.samples.stride = size_of::<Sample>() as u32;
        Some(Form::HeightField(px::PxHeightFieldGeometry_new(
            NonNull::new(px::phys_PxCreateHeightField(&desc, insertion(sdk)))?.as_ptr(),
            px::PxMeshGeometryFlags::empty(),
            unit,
            field.spacing().x,
            field.spacing().y,
        )))
    }
}
