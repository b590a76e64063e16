//! A soft body as masses and springs: the one meaning that every solver is given.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::elements::{sorted, tetrahedron_volume, triangle_area};
use super::mesh::enclosed_volume;
use super::{SoftBodyDesc, SoftMaterial, SoftMesh};
use crate::{CollisionFilter, Error, Material, Result};

/// A soft body's masses and elastic elements. Each element stores the energy `C² / (2 compliance)`,
/// where `C` is how far its length, angle or volume is from rest. All indices are in range.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoftModel {
    /// The rest shape, the faces and the rope edges.
    pub mesh: SoftMesh,
    /// The mass of each vertex, in kg.
    pub masses: Vec<f32>,
    /// Stretch and shear edges.
    pub springs: Vec<SoftSpring>,
    /// Pairs of faces that resist bending.
    pub hinges: Vec<SoftHinge>,
    /// Tetrahedra.
    pub cells: Vec<SoftCell>,
    /// The damping, friction and thickness; the compliances are in the elements.
    pub material: SoftMaterial,
    /// The volume inside the faces at rest, in m³, or 0 if they cannot hold gas.
    pub gas_volume: f32,
    /// The factor on gravity.
    pub gravity_scale: f32,
    /// What it touches.
    pub filter: CollisionFilter,
    /// Whether it collides with itself.
    pub self_collision: bool,
    /// Whether it collides with other soft bodies that have this set.
    pub soft_collision: bool,
    /// Whether it may fall asleep.
    pub can_sleep: bool,
}

/// Keeps the distance between two vertices.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SoftSpring {
    /// Its ends.
    pub vertices: [u32; 2],
    /// Its rest length, in metres.
    pub length: f32,
    /// In m/N.
    pub compliance: f32,
}

/// Keeps the angle that two faces have in the mesh.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SoftHinge {
    /// The ends of the shared edge, then the far corner of each face.
    pub vertices: [u32; 4],
    /// How fast the angle changes, in rad/m, as each vertex leaves the plane of the unfolded pair.
    pub weights: [f32; 4],
    /// In rad/(N·m).
    pub compliance: f32,
}

/// Keeps the volume of a tetrahedron.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SoftCell {
    /// Its corners; seen from the fourth, the first three run anticlockwise.
    pub vertices: [u32; 4],
    /// Its rest volume, in m³.
    pub volume: f32,
    /// In m³/Pa.
    pub compliance: f32,
}

impl SoftModel {
    /// A body may fall asleep once no vertex has been faster than this for half a second, in m/s.
    pub const SLEEP_SPEED: f32 = 0.05;

    /// The model of a descriptor that has been validated.
    pub fn new(desc: &SoftBodyDesc) -> Self {
        let (mesh, material) = (&desc.mesh, desc.material);
        let elements = mesh.elements();
        let point = |vertex: u32| elements.vertices[vertex as usize];
        let masses = if desc.vertex_masses.len() == elements.vertices.len() {
            desc.vertex_masses.clone()
        } else {
            let mass = |share: f64| ((share * f64::from(desc.mass)) as f32).max(1e-12);
            mesh.mass_shares().into_iter().map(mass).collect()
        };
        let stretch = elements.edges.iter().map(|edge| (edge, material.stretch_compliance));
        let shear = elements.shear_edges.iter().map(|edge| (edge, material.shear_compliance));
        let springs = stretch.chain(shear).map(|(&vertices, compliance)| {
            let length = point(vertices[0]).distance(point(vertices[1]));
            SoftSpring { vertices, length, compliance }
        });
        let cells = elements.tetrahedra.iter().map(|&vertices| {
            let volume = tetrahedron_volume(vertices.map(point));
            SoftCell { vertices, volume, compliance: material.volume_compliance * volume }
        });
        let gas_volume =
            mesh.is_closed().then(|| enclosed_volume(mesh.triangles(), mesh.vertices()));
        Self {
            mesh: mesh.clone(),
            masses,
            springs: springs.collect(),
            hinges: material.bend_compliance.map(|bend| hinges(mesh, bend)).unwrap_or_default(),
            cells: cells.collect(),
            material,
            gas_volume: gas_volume.unwrap_or(0.0),
            gravity_scale: desc.gravity_scale,
            filter: desc.filter,
            self_collision: desc.self_collision,
            soft_collision: desc.soft_collision,
            can_sleep: desc.can_sleep,
        }
    }

    /// Checks that each list has a value for each vertex.
    pub fn check_lists(&self, lists: &[&[Vec3]]) -> Result<()> {
        let count = self.mesh.vertices().len();
        let mut lengths = lists.iter().map(|list| list.len()).chain([self.masses.len()]);
        match lengths.find(|&length| length != count) {
            Some(length) => Err(Error::invalid("length", length, format_args!("{count}"))),
            None => Ok(()),
        }
    }

    /// About how fast neighbouring vertices swing against each other, in rad/s, under the tension
    /// that `pressure` puts in the faces. A solver's steps must be short against it.
    pub fn skin_frequency(&self, pressure: f32) -> f32 {
        if pressure <= 0.0 {
            return 0.0;
        }
        let lengths = self.springs.iter().map(|spring| spring.length);
        let length = lengths.sum::<f32>() / self.springs.len() as f32;
        (pressure * self.gas_volume / self.masses.iter().sum::<f32>()).sqrt() / length
    }

    /// The friction coefficient against a collider of `material`.
    pub fn friction_with(&self, material: &Material) -> f32 {
        material.friction_combine.apply(self.material.friction, material.friction)
    }

    /// The volume inside the faces with the vertices at `positions`, in m³, and how fast it grows
    /// as each vertex moves, in m². Both slices have an entry for each vertex.
    pub fn gas_volume_at(&self, positions: &[Vec3], gradients: &mut [Vec3]) -> f32 {
        gradients.fill(Vec3::ZERO);
        for face in self.mesh.triangles() {
            let [a, b, c] = face.map(|vertex| positions[vertex as usize]);
            let share = (b - a).cross(c - a) / 6.0;
            face.iter().for_each(|&vertex| gradients[vertex as usize] += share);
        }
        enclosed_volume(self.mesh.triangles(), positions)
    }
}

fn hinges(mesh: &SoftMesh, bend_compliance: f32) -> Vec<SoftHinge> {
    let mut wings = FxHashMap::default();
    let mut hinges = Vec::new();
    for &[a, b, c] in mesh.triangles() {
        for [start, end, wing] in [[a, b, c], [b, c, a], [c, a, b]] {
            let other = *wings.entry(sorted([start, end])).or_insert(wing);
            if other == wing {
                continue;
            }
            let vertices = [start, end, wing, other];
            let [start, end, wings @ ..] = vertices.map(|vertex| mesh.vertices()[vertex as usize]);
            let axis = end - start;
            let areas = wings.map(|wing| triangle_area([start, end, wing]));
            let mut weights = [0.0; 4];
            for side in 0..2 {
                let weight = axis.length() / (2.0 * areas[side]);
                let along = (wings[side] - start).dot(axis) / axis.length_squared();
                weights[0] -= weight * (1.0 - along);
                weights[1] -= weight * along;
                weights[2 + side] = weight;
            }
            // A plate's energy over the two faces, with the curvature gathered in their edge.
            let compliance = bend_compliance * (areas[0] + areas[1]) / axis.length_squared();
            hinges.push(SoftHinge { vertices, weights, compliance });
        }
    }
    hinges
}
