//! Shapes: checked, immutable geometry that any world can share.

mod convex_contact;
mod decompose;
mod geometry;
mod height_field;
mod hull;
mod measure;
mod mesh;
mod pair;
mod parry;
mod scale;
mod stored;
mod table;
mod voxels;
pub mod watertight;

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::{Arc, PoisonError, RwLock};

use glam::{Vec2, Vec3};

pub use self::convex_contact::convex_contact;
pub use self::decompose::Decomposition;
pub use self::geometry::{Geometry, ShapePart};
pub use self::height_field::HeightField;
pub use self::hull::ConvexHull;
pub use self::mesh::TriangleMesh;
pub use self::pair::{ShapeContact, ShapeHit, ShapeImpact};
pub use self::parry::parry_shape;
pub use self::table::{ShapeEntry, ShapeList, ShapeTable, with_shape_table};
use crate::mass::MassSum;
use crate::{Bounds, Error, MassProperties, Pose, Result, validate};

/// The most parts of a compound.
const MAX_PARTS: usize = 16_384;

/// The form of a collider, in metres, in a frame of its own.
///
/// A shape is made without a world and never changes. Cloning shares it. Each engine prepares
/// it once, so make a shape once and use it for many colliders. Radii and half extents run from
/// 0.1 mm to 100 km. Two shapes are equal when they are clones of one.
#[derive(Clone)]
#[doc(alias("SharedShape", "PxGeometry", "Shape3D"))]
pub struct Shape(Arc<ShapeData>);

struct ShapeData {
    geometry: Geometry,
    center_of_mass_offset: Vec3,
    bounds: Bounds,
    /// At a density of 1 kg/m³.
    unit_mass: MassSum,
    cooked: RwLock<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Shape {
    /// A box around the origin.
    #[doc(alias("BoxShape", "PxBoxGeometry", "BoxCollider", "BoxShape3D"))]
    pub fn cuboid(half_extents: impl Into<[f32; 3]>) -> Result<Self> {
        let half_extents = half_extents.into();
        for half_extent in half_extents {
            validate::size("half_extents", half_extent)?;
        }
        Ok(Self::of(Geometry::Cuboid { half_extents: half_extents.into() }))
    }

    /// A ball around the origin.
    #[doc(alias("ball", "SphereShape", "PxSphereGeometry", "SphereCollider", "SphereShape3D"))]
    pub fn sphere(radius: f32) -> Result<Self> {
        Ok(Self::of(Geometry::Sphere { radius: validate::size("radius", radius)? }))
    }

    /// A capsule along Y, `2 * (half_height + radius)` long. With no cylinder it is a sphere.
    pub fn capsule(half_height: f32, radius: f32) -> Result<Self> {
        validate::in_range("half_height", half_height, 0.0..=*validate::SIZES.end())?;
        if half_height < *validate::SIZES.start() {
            return Self::sphere(radius);
        }
        Ok(Self::of(Geometry::Capsule { half_height, radius: validate::size("radius", radius)? }))
    }

    /// A cylinder along Y, around the origin.
    pub fn cylinder(half_height: f32, radius: f32) -> Result<Self> {
        Ok(Self::of(Geometry::Cylinder {
            half_height: validate::size("half_height", half_height)?,
            radius: validate::size("radius", radius)?,
        }))
    }

    /// A cone with its base at `y = -half_height` and its tip at `y = half_height`.
    pub fn cone(half_height: f32, radius: f32) -> Result<Self> {
        Ok(Self::of(Geometry::Cone {
            half_height: validate::size("half_height", half_height)?,
            radius: validate::size("radius", radius)?,
        }))
    }

    /// Everything below `y = 0`: an endless floor, for fixed bodies only.
    #[doc(alias("halfspace", "PlaneShape", "PxPlaneGeometry", "WorldBoundaryShape3D"))]
    pub fn plane() -> Self {
        Self::of(Geometry::Plane)
    }

    /// The smallest convex shape around `points`, which must enclose a volume. A hull of more than
    /// [`ConvexHull::MAX_VERTICES`] corners is reduced to that many.
    pub fn convex_hull(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Result<Self> {
        Ok(Self::of(Geometry::ConvexHull(ConvexHull::new(vectors(points))?)))
    }

    /// A surface of triangles, each of three indices into `vertices`, counter-clockwise seen from
    /// the front. It stops bodies from the front only, unless it is made
    /// [`double_sided`](Self::double_sided). Triangles without area are skipped.
    pub fn triangle_mesh(
        vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let mesh = TriangleMesh::new(vectors(vertices), triangles.into_iter().collect())?;
        Ok(Self::of(Geometry::TriangleMesh(mesh)))
    }

    /// Terrain of `samples = [nx, nz]` heights, indexed `z * nx + x` and `spacing` metres apart
    /// along X and Z, the first at the origin. Not for dynamic bodies.
    pub fn height_field(
        samples: [u32; 2],
        spacing: impl Into<[f32; 2]>,
        heights: impl IntoIterator<Item = f32>,
    ) -> Result<Self> {
        Self::height_field_with_holes(samples, spacing, heights, [])
    }

    /// A [height field](Self::height_field) without the triangles that touch the samples whose
    /// indices are in `holes`.
    pub fn height_field_with_holes(
        samples: [u32; 2],
        spacing: impl Into<[f32; 2]>,
        heights: impl IntoIterator<Item = f32>,
        holes: impl IntoIterator<Item = u32>,
    ) -> Result<Self> {
        let (spacing, heights) = (Vec2::from(spacing.into()), heights.into_iter().collect());
        let field = HeightField::new(samples, spacing, heights, holes.into_iter().collect())?;
        Ok(Self::of(Geometry::HeightField(field)))
    }

    /// From 1 to 16,384 convex shapes, or compounds of them, as one shape with one material. For
    /// parts that differ in material, or for meshes, give the body several colliders.
    pub fn compound(parts: impl IntoIterator<Item = (impl Into<Pose>, Self)>) -> Result<Self> {
        let mut flat = Vec::new();
        let mut moved_mass = Vec3::ZERO;
        for (index, (pose, shape)) in parts.into_iter().enumerate() {
            let within = |error: Error| error.within(format_args!("parts[{index}]"));
            let pose = validate::local_pose("pose", pose).map_err(within)?;
            if let Geometry::Compound(inner) = shape.geometry() {
                moved_mass += pose.rotation * shape.center_of_mass_offset() * shape.volume();
                for part in inner {
                    let pose = validate::local_pose("pose", pose * part.pose).map_err(within)?;
                    flat.push(ShapePart { pose, shape: part.shape.clone() });
                }
            } else if shape.is_convex() {
                flat.push(ShapePart { pose, shape });
            } else {
                let allowed = "a convex shape or a compound";
                return Err(within(Error::invalid("shape", shape.geometry().noun(), allowed)));
            }
            validate::in_range("parts.len()", flat.len(), 1..=MAX_PARTS)?;
        }
        validate::in_range("parts.len()", flat.len(), 1..=MAX_PARTS)?;
        let volume: f32 = flat.iter().map(|part| part.shape.volume()).sum();
        Ok(Self::offset(Geometry::Compound(flat), moved_mass / volume))
    }

    /// This triangle mesh, stopping bodies from behind too. Both sides of a triangle have its index.
    pub fn double_sided(&self) -> Result<Self> {
        let Geometry::TriangleMesh(mesh) = self.geometry() else {
            return Err(Error::invalid("shape", self.geometry().noun(), "a triangle mesh"));
        };
        Ok(Self::offset(Geometry::TriangleMesh(mesh.double_sided()), self.center_of_mass_offset()))
    }

    /// The triangles of this mesh whose indices `keeps` chooses, under those indices.
    #[doc(hidden)]
    pub fn mesh_part(&self, keeps: &dyn Fn(usize) -> bool) -> Option<Self> {
        let Geometry::TriangleMesh(mesh) = self.geometry() else { return None };
        let triangles = mesh.source_triangles().into_iter().enumerate();
        let triangles =
            triangles.map(|(index, corners)| if keeps(index) { corners } else { [0; 3] });
        let part = TriangleMesh::new(mesh.front_vertices().to_vec(), triangles.collect()).ok()?;
        Some(Self::of(Geometry::TriangleMesh(if mesh.is_double_sided() {
            part.double_sided()
        } else {
            part
        })))
    }

    /// This shape with its centre of mass moved by `offset` metres, and its inertia unchanged.
    pub fn with_center_of_mass_offset(&self, offset: impl Into<[f32; 3]>) -> Result<Self> {
        let total = self.center_of_mass_offset() + Vec3::from(offset.into());
        Ok(Self::offset(self.geometry().clone(), validate::local_position("offset", total)?))
    }

    /// What the shape is made of, with any scale applied.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.0.geometry
    }

    /// The box around it, in its own frame. A plane's reaches 10,000 km.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// Its volume in m³; zero for planes, height fields and meshes that enclose nothing.
    pub fn volume(&self) -> f32 {
        self.0.unit_mass.mass() as f32
    }

    /// How far its centre of mass was moved from that of its volume, in metres.
    pub fn center_of_mass_offset(&self) -> Vec3 {
        self.0.center_of_mass_offset
    }

    /// The mass properties of a body with only this shape, at `density` kg/m³.
    pub fn mass_properties(&self, density: f32) -> Result<MassProperties> {
        let mut sum = MassSum::default();
        sum.add(self.unit_mass(), &Pose::IDENTITY, validate::positive("density", density)?);
        Ok(sum.finish(None))
    }

    /// Whether it is one convex piece: a box, sphere, capsule, cylinder, cone or hull.
    #[inline]
    pub fn is_convex(&self) -> bool {
        use Geometry::{Compound, HeightField, Plane, TriangleMesh};
        !matches!(self.geometry(), Plane | TriangleMesh(_) | HeightField(_) | Compound(_))
    }

    /// The parts of a compound with their poses; any other shape is its own only part.
    pub fn parts(&self) -> impl Iterator<Item = (Pose, &Self)> {
        let (whole, parts) = match self.geometry() {
            Geometry::Compound(parts) => (None, parts.as_slice()),
            Geometry::Cuboid { .. }
            | Geometry::Sphere { .. }
            | Geometry::Capsule { .. }
            | Geometry::Cylinder { .. }
            | Geometry::Cone { .. }
            | Geometry::Plane
            | Geometry::ConvexHull(_)
            | Geometry::TriangleMesh(_)
            | Geometry::HeightField(_) => (Some((Pose::IDENTITY, self)), &[][..]),
        };
        whole.into_iter().chain(parts.iter().map(|part| (part.pose, &part.shape)))
    }

    /// For backends: the engine's form `T` of this shape, made by `cook` on first use and dropped
    /// with the shape. `T` must not hold this shape, or neither is ever dropped.
    pub fn cooked<T: Any + Send + Sync>(&self, cook: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let find = |forms: &[Arc<dyn Any + Send + Sync>]| {
            forms.iter().find(|form| form.is::<T>()).and_then(|form| form.clone().downcast().ok())
        };
        if let Some(form) = find(&self.0.cooked.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(form);
        }
        // Cooked without the lock, so that `cook` may ask for another form of this shape.
        let form = Arc::new(cook()?);
        let mut forms = self.0.cooked.write().unwrap_or_else(PoisonError::into_inner);
        Ok(find(&forms).unwrap_or_else(|| {
            forms.push(form.clone());
            form
        }))
    }

    #[doc(hidden)]
    #[inline]
    pub fn unit_mass(&self) -> &MassSum {
        &self.0.unit_mass
    }

    fn of(geometry: Geometry) -> Self {
        Self::offset(geometry, Vec3::ZERO)
    }

    fn offset(geometry: Geometry, center_of_mass_offset: Vec3) -> Self {
        Self(Arc::new(ShapeData {
            bounds: measure::bounds(&geometry),
            unit_mass: measure::unit_mass(&geometry).offset(center_of_mass_offset),
            geometry,
            center_of_mass_offset,
            cooked: RwLock::default(),
        }))
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Shape {}

impl std::hash::Hash for Shape {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl Debug for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Shape({} in {:?})", self.geometry().noun(), self.bounds())
    }
}

fn vectors(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Vec<Vec3> {
    points.into_iter().map(|point| Vec3::from(point.into())).collect()
}

fn check_points(name: &str, points: &[Vec3]) -> Result<()> {
    match points.iter().position(|point| validate::local_position(name, *point).is_err()) {
        Some(index) => {
            validate::local_position(&format!("{name}[{index}]"), points[index]).map(drop)
        }
        None => Ok(()),
    }
}
