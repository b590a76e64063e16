//! The rest shapes of soft bodies.

use anyphys::{SoftElements, SoftMesh, Vec3};

use crate::boundary::{Buffer, Descriptor, ReadC, ToC, descriptor, from_c, guard, handle, to_c};
use crate::{AnyphysStatus, AnyphysVec2, AnyphysVec3, In, Out};

/// The rest shape of a soft body. It never changes, and any world can use it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSoftMesh {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysSoftMesh, MESHES: SoftMesh, "mesh");

impl ToC<AnyphysSoftMesh> for SoftMesh {
    fn to_c(&self) -> AnyphysSoftMesh {
        AnyphysSoftMesh { bits: MESHES.lend(self.clone()) }
    }
}

/// The lists that a `AnyphysSoftMesh` is made of. Elements index `vertices`, and every vertex
/// belongs to at least one.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSoftElements {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The rest shape in the mesh's frame, in metres: from 2 to 1,048,576 points.
    pub vertices: In<AnyphysVec3>,
    /// How many there are in `vertices`.
    pub vertex_count: usize,
    /// Springs of the material's stretch compliance, each at least 0.1 mm long. The sides of
    /// triangles and tetrahedra that are in neither list of edges are added to this one.
    pub edges: In<[u32; 2]>,
    /// How many there are in `edges`, each of 2 numbers.
    pub edge_count: usize,
    /// Springs of the material's shear compliance, such as the diagonals of a grid.
    pub shear_edges: In<[u32; 2]>,
    /// How many there are in `shear_edges`, each of 2 numbers.
    pub shear_edge_count: usize,
    /// The surface, anticlockwise seen from outside. Default: the boundary of the tetrahedra.
    pub triangles: In<[u32; 3]>,
    /// How many there are in `triangles`, each of 3 numbers.
    pub triangle_count: usize,
    /// Solid cells. Seen from its fourth corner, the first three of each run anticlockwise.
    pub tetrahedra: In<[u32; 4]>,
    /// How many there are in `tetrahedra`, each of 4 numbers.
    pub tetrahedron_count: usize,
}

from_c! {
    AnyphysSoftElements => SoftElements, |_| SoftElements::new([Vec3::ZERO; 0]),
    {}
    lists {
        vertices * vertex_count,
        edges * edge_count,
        shear_edges * shear_edge_count,
        triangles * triangle_count,
        tetrahedra * tetrahedron_count,
    }
}

to_c! {
    SoftElements => AnyphysSoftElements
    {}
    lists {
        vertices * vertex_count,
        edges * edge_count,
        shear_edges * shear_edge_count,
        triangles * triangle_count,
        tetrahedra * tetrahedron_count,
    }
    other |_| { size: size_of::<AnyphysSoftElements>() as u32 }
}

descriptor!(AnyphysSoftElements, SoftElements::new([Vec3::ZERO; 0]).to_c());

/// Writes the defaults of an `AnyphysSoftElements` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_elements_init(
    desc: Out<AnyphysSoftElements>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// A mesh of any elements. An error names the first one that is wrong.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_create(
    elements: In<AnyphysSoftElements>,
    mesh: Out<AnyphysSoftMesh>,
) -> AnyphysStatus {
    guard(|| {
        mesh.fill("mesh", || {
            Ok(AnyphysSoftMesh::new(SoftMesh::new(elements.descriptor("elements")?)?))
        })
    })
}

/// A sheet in the XZ plane, centred on the origin and facing up: `size` metres along X and Z, with
/// 2 to 1024 vertices along each. They are numbered `z * vertices_x + x`. Both diagonals of
/// each cell are shear edges.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_create_cloth(
    size: AnyphysVec2,
    vertices_x: u32,
    vertices_z: u32,
    mesh: Out<AnyphysSoftMesh>,
) -> AnyphysStatus {
    guard(|| {
        mesh.fill("mesh", || {
            Ok(AnyphysSoftMesh::new(SoftMesh::cloth(size, [vertices_x, vertices_z])?))
        })
    })
}

/// A straight chain of 1 to 65,536 `segments`, from vertex 0 at `start` to vertex `segments` at
/// `end`, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_create_rope(
    start: AnyphysVec3,
    end: AnyphysVec3,
    segments: u32,
    mesh: Out<AnyphysSoftMesh>,
) -> AnyphysStatus {
    guard(|| mesh.fill("mesh", || Ok(AnyphysSoftMesh::new(SoftMesh::rope(start, end, segments)?))))
}

/// The closed skin of a ball of `radius` metres about the origin, for a body with pressure. It has
/// `10 * 4^subdivisions + 2` vertices, with `subdivisions` from 0 to 6.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_create_sphere(
    radius: f32,
    subdivisions: u32,
    mesh: Out<AnyphysSoftMesh>,
) -> AnyphysStatus {
    guard(|| {
        mesh.fill("mesh", || Ok(AnyphysSoftMesh::new(SoftMesh::sphere(radius, subdivisions)?)))
    })
}

/// A solid box of tetrahedra about the origin, with `half_extents` in metres and 1 to 64 cells
/// along each axis. Vertices are numbered along X first, then Y, then Z. Diagonals are shear edges.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_create_cuboid(
    half_extents: AnyphysVec3,
    cells_x: u32,
    cells_y: u32,
    cells_z: u32,
    mesh: Out<AnyphysSoftMesh>,
) -> AnyphysStatus {
    guard(|| {
        mesh.fill("mesh", || {
            Ok(AnyphysSoftMesh::new(SoftMesh::cuboid(half_extents, [cells_x, cells_y, cells_z])?))
        })
    })
}

/// The surface of a render mesh, in metres. Vertices less than 0.1 mm apart become one, and
/// triangles that are repeated or have no area are dropped. `anyphys_soft_mesh_get_source_vertices`
/// maps the numbers.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_create_triangle_mesh(
    vertices: In<AnyphysVec3>,
    vertex_count: usize,
    triangles: In<[u32; 3]>,
    triangle_count: usize,
    mesh: Out<AnyphysSoftMesh>,
) -> AnyphysStatus {
    guard(|| {
        mesh.fill("mesh", || {
            Ok(AnyphysSoftMesh::new(SoftMesh::triangle_mesh(
                vertices.list::<Vec3>(vertex_count, "vertices")?,
                triangles.list::<[u32; 3]>(triangle_count, "triangles")?,
            )?))
        })
    })
}

/// Destroys a handle. Soft bodies that use the mesh keep it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_destroy(mesh: AnyphysSoftMesh) -> AnyphysStatus {
    guard(|| mesh.remove().map(drop))
}

/// Its elements, with the implied edges and triangles added. `elements` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_get_elements(
    mesh: AnyphysSoftMesh,
    elements: Out<AnyphysSoftElements>,
) -> AnyphysStatus {
    guard(|| elements.put_descriptor("elements", mesh.read::<SoftMesh>("mesh")?.elements()))
}

/// Its vertices in its own frame, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_get_vertices(
    mesh: AnyphysSoftMesh,
    vertices: Out<AnyphysVec3>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        Buffer::new("vertices", vertices, capacity, stride)?
            .put(count, mesh.read::<SoftMesh>("mesh")?.vertices())
    })
}

/// Its surface; empty for a rope. Each element is 3 numbers.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_get_triangles(
    mesh: AnyphysSoftMesh,
    triangles: Out<[u32; 3]>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        Buffer::new("triangles", triangles, capacity, stride)?
            .put(count, mesh.read::<SoftMesh>("mesh")?.triangles())
    })
}

/// The stretch edges that are the side of no triangle and no tetrahedron. Each element is 2
/// numbers.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_get_rope_edges(
    mesh: AnyphysSoftMesh,
    edges: Out<[u32; 2]>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        Buffer::new("edges", edges, capacity, stride)?
            .put(count, mesh.read::<SoftMesh>("mesh")?.rope_edges())
    })
}

/// For each vertex that the mesh was made from, its number now. Only a triangle mesh changes
/// numbers; there, a vertex of no usable triangle maps to 0.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_get_source_vertices(
    mesh: AnyphysSoftMesh,
    vertices: Out<u32>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        Buffer::new("vertices", vertices, capacity, stride)?
            .put(count, mesh.read::<SoftMesh>("mesh")?.source_vertices())
    })
}

/// The number that a triangle had among those that the mesh was made from.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_get_source_triangle(
    mesh: AnyphysSoftMesh,
    triangle: u32,
    source: Out<u32>,
) -> AnyphysStatus {
    guard(|| source.put("source", mesh.read::<SoftMesh>("mesh")?.source_triangle(triangle)))
}

/// Whether its triangles are one closed surface that faces outward, as pressure needs.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_is_closed(
    mesh: AnyphysSoftMesh,
    closed: Out<bool>,
) -> AnyphysStatus {
    guard(|| closed.put("closed", mesh.read::<SoftMesh>("mesh")?.is_closed()))
}

/// The volume at rest in m³: of its tetrahedra, or else inside its closed surface, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_mesh_get_volume(
    mesh: AnyphysSoftMesh,
    volume: Out<f32>,
) -> AnyphysStatus {
    guard(|| volume.put("volume", mesh.read::<SoftMesh>("mesh")?.volume()))
}
