//! Triangles from the meshes of nodes, as their instances, skins and morph weights place them.

use anyphys_core::validate;
use glam::{Affine3A, Mat4, Quat, Vec3};

use super::accessors::{Accessors, Element, MAT4, VEC3, VEC4};
use super::hierarchy::Hierarchy;
use super::primitives::PrimitiveReader;
use super::schema::{Document, Primitive};
use super::warnings::Notes;
use super::{at, entry};
use crate::Result;

/// Which meshes a collider is made of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MeshSource {
    /// A mesh with its own weights.
    Mesh(usize),
    /// A node's own mesh, without its instances.
    Node(usize),
    /// The meshes of a node and of all under it.
    Tree(usize),
    /// Only those under it.
    Children(usize),
}

#[derive(Default)]
pub(super) struct Triangles {
    pub(super) vertices: Vec<Vec3>,
    pub(super) one_sided: Vec<[u32; 3]>,
    pub(super) double_sided: Vec<[u32; 3]>,
    /// The vertices of points and lines, which only a hull has a use for.
    pub(super) loose: Vec<u32>,
}

/// How the vertices of a mesh reach a collider's frame.
#[derive(Clone, Copy)]
struct Placement<'a> {
    map: Affine3A,
    weights: &'a [f32],
    /// For a skin, the maps that take the place of `map`.
    bones: &'a [Affine3A],
}

pub(super) struct Meshes<'a> {
    document: &'a Document,
    tree: &'a Hierarchy,
    accessors: Accessors<'a>,
}

impl<'a> Meshes<'a> {
    pub(super) fn new(
        document: &'a Document,
        tree: &'a Hierarchy,
        accessors: Accessors<'a>,
    ) -> Self {
        Self { document, tree, accessors }
    }

    /// The triangles in the frame of the source's node, and then through `map`.
    pub(super) fn read(
        &mut self,
        source: MeshSource,
        map: Affine3A,
        notes: &mut Notes,
    ) -> Result<Triangles> {
        let mut triangles = Triangles::default();
        let root = match source {
            MeshSource::Mesh(mesh) => {
                let placement = Placement { map, weights: &[], bones: &[] };
                return self.append(mesh, placement, &mut triangles).map(|()| triangles);
            }
            MeshSource::Node(root) | MeshSource::Tree(root) | MeshSource::Children(root) => root,
        };
        let from_world = map * entry(&self.tree.world, "node", root)?.inverse();
        let mut waiting = vec![(root, map)];
        while let Some((index, map)) = waiting.pop() {
            let node = &self.document.nodes[index];
            self.accessors.spend(1)?;
            if source != MeshSource::Node(root) {
                let children = node.children.iter().rev();
                waiting.extend(children.map(|child| (child.0, map * self.tree.local[child.0])));
            }
            let Some(mesh) = node.mesh.filter(|_| source != MeshSource::Children(index)) else {
                continue;
            };
            if node.skin.is_some() && !from_world.is_finite() {
                notes.add("its scale is zero along an axis, so its skin is left out");
            }
            let skin = node.skin.filter(|_| from_world.is_finite());
            let bones = skin.map_or(Ok(Vec::new()), |skin| self.bones(skin.0, from_world))?;
            let instances =
                if source == MeshSource::Node(index) { None } else { self.instances(index)? };
            for instance in instances.unwrap_or(vec![Affine3A::IDENTITY]) {
                let placement =
                    Placement { map: map * instance, weights: &node.weights, bones: &bones };
                self.append(mesh.0, placement, &mut triangles)?;
            }
        }
        Ok(triangles)
    }

    /// Where each instance of a node is in that node's frame, if it has instances.
    pub(super) fn instances(&mut self, node: usize) -> Result<Option<Vec<Affine3A>>> {
        let Some(instancing) = &self.document.nodes[node].extensions.instancing else {
            return Ok(None);
        };
        let mut read = |name: &str, element: Element| match instancing.attributes.get(name) {
            Some(accessor) => self.accessors.floats(accessor.0, element),
            None => Ok(Vec::new()),
        };
        let (places, turns) = (read("TRANSLATION", VEC3)?, read("ROTATION", VEC4)?);
        let scales = read("SCALE", VEC3)?;
        let (places, turns, scales) =
            (places.as_chunks().0, turns.as_chunks().0, scales.as_chunks().0);
        let count = places.len().max(turns.len()).max(scales.len());
        // An instance takes as much memory as a few hundred numbers.
        self.accessors.spend(count * 200)?;
        let instances = (0..count).map(|index| {
            let turn = turns.get(index).copied().map_or(Quat::IDENTITY, Quat::from_array);
            let instance = Affine3A::from_scale_rotation_translation(
                scales.get(index).copied().map_or(Vec3::ONE, Vec3::from_array),
                validate::rotation("ROTATION", turn)?,
                places.get(index).copied().map_or(Vec3::ZERO, Vec3::from_array),
            );
            validate::require("instance", instance, instance.is_finite(), "finite")
        });
        (count > 0).then(|| instances.collect()).transpose()
    }

    /// A skin puts its vertices into the world, wherever its mesh's node is.
    fn bones(&mut self, index: usize, from_world: Affine3A) -> Result<Vec<Affine3A>> {
        let skin = entry(&self.document.skins, "skin", index)?;
        self.accessors.spend(skin.joints.len())?;
        let binds = skin.inverse_bind_matrices.map(|binds| self.accessors.floats(binds.0, MAT4));
        let binds = binds.transpose()?.unwrap_or_default();
        let bones = skin.joints.iter().enumerate().map(|(place, joint)| {
            let bind = binds.as_chunks().0.get(place).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            Ok(from_world
                * *entry(&self.tree.world, "joints", joint.0)?
                * Affine3A::from_mat4(bind))
        });
        bones.collect::<Result<_>>().map_err(at(format_args!("skins[{index}]")))
    }

    fn append(
        &mut self,
        index: usize,
        placement: Placement<'_>,
        into: &mut Triangles,
    ) -> Result<()> {
        let mesh = entry(&self.document.meshes, "mesh", index)?;
        let weights = if placement.weights.is_empty() { &mesh.weights } else { placement.weights };
        let placement = Placement { weights, ..placement };
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            self.accessors.spend(1)?;
            self.primitive(primitive, placement, into)
                .map_err(at(format_args!("meshes[{index}].primitives[{number}]")))?;
        }
        Ok(())
    }

    fn primitive(
        &mut self,
        primitive: &'a Primitive,
        placement: Placement<'_>,
        into: &mut Triangles,
    ) -> Result<()> {
        let mut reader = PrimitiveReader::new(self.document, primitive, &mut self.accessors)?;
        let vertices = reader.vertices(placement.weights)?;
        if vertices.is_empty() {
            return Ok(());
        }
        let blends = match placement.bones {
            [] => Vec::new(),
            bones => reader.skinning(vertices.len(), bones)?,
        };
        let map_of = |vertex: usize| blends.get(vertex).copied().flatten().unwrap_or(placement.map);
        let (first, indices) = (into.vertices.len() as u32, reader.indices(vertices.len())?);
        let placed =
            vertices.iter().enumerate().map(|(at, &point)| map_of(at).transform_point3(point));
        into.vertices.extend(placed);

        let triangles = reader.triangles(&indices)?;
        if triangles.is_empty() {
            into.loose.extend(indices.iter().map(|index| first + index));
        }
        let material = primitive.material.0.and_then(|index| self.document.materials.get(index));
        // A mirror image would face inward, and one that is pressed flat has no front.
        let volume = glam::Mat3::from(map_of(0).matrix3).as_dmat3().determinant();
        let has_backs = volume == 0.0 || material.is_some_and(|material| material.double_sided);
        let list = if has_backs { &mut into.double_sided } else { &mut into.one_sided };
        let facing =
            triangles.into_iter().map(|[a, b, c]| if volume < 0.0 { [a, c, b] } else { [a, b, c] });
        list.extend(facing.map(|triangle| triangle.map(|index| first + index)));
        Ok(())
    }
}
