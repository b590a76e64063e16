//! The tree of nodes, and where each is in the world.

use anyphys_core::validate;
use glam::{Affine3A, Mat3, Mat4, Quat, Vec3};

use super::schema::{Document, Int, Node};
use super::{at, entry, fault};
use crate::{Pose, Result};

const MAX_NODES: usize = 1 << 21;

pub(super) struct Hierarchy {
    pub(super) parents: Vec<Option<usize>>,
    pub(super) local: Vec<Affine3A>,
    pub(super) world: Vec<Affine3A>,
    /// The nodes of the scene, each after its parent.
    pub(super) shown: Vec<usize>,
}

impl Hierarchy {
    pub(super) fn new(document: &Document) -> Result<Self> {
        let nodes = &document.nodes;
        validate::in_range("nodes.len()", nodes.len(), 0..=MAX_NODES).map_err(at("nodes"))?;
        let mut parents = vec![None; nodes.len()];
        let mut local = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            let place = document.name(index);
            local.push(transform(node).map_err(at(place))?);
            for &Int(child) in &node.children {
                entry(nodes, "children", child).map_err(at(place))?;
                if parents[child].replace(index).is_some() {
                    return Err(fault(
                        place,
                        format_args!("its child {child} has another parent, or stands twice"),
                    ));
                }
            }
        }
        let roots: Vec<_> = (0..nodes.len()).filter(|&index| parents[index].is_none()).collect();
        let all = descend(nodes, &roots);
        let mut world = vec![None; nodes.len()];
        for &index in &all {
            let parent = parents[index].and_then(|parent| world[parent]);
            world[index] = Some(parent.unwrap_or(Affine3A::IDENTITY) * local[index]);
        }
        // With one parent each, only a cycle can keep a node from every root.
        if let Some(index) = world.iter().position(Option::is_none) {
            return Err(fault(document.name(index), "its ancestors form a cycle"));
        }
        let mut is_shown = vec![document.scenes.is_empty(); nodes.len()];
        if !document.scenes.is_empty() {
            let chosen = document.scene.unwrap_or_default().0;
            for start in &entry(&document.scenes, "scene", chosen).map_err(at("scene"))?.nodes {
                entry(nodes, "nodes", start.0).map_err(at("scenes"))?;
                is_shown[start.0] = true;
            }
        }
        // Only roots should be listed, but a node that is listed beside its parent exists once.
        let mut shown = all;
        shown.retain(|&index| {
            is_shown[index] |= parents[index].is_some_and(|parent| is_shown[parent]);
            is_shown[index]
        });
        let world = world.into_iter().flatten().collect();
        Ok(Self { parents, local, world, shown })
    }
}

/// The nodes at and under `roots`, depth first. A loop, since a file may nest them deeply.
fn descend(nodes: &[Node], roots: &[usize]) -> Vec<usize> {
    let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(roots.iter().rev().copied()));
    while let Some(index) = waiting.pop() {
        order.push(index);
        waiting.extend(nodes[index].children.iter().rev().map(|child| child.0));
    }
    order
}

fn transform(node: &Node) -> Result<Affine3A> {
    let transform = match &node.matrix {
        Some(columns) => Affine3A::from_mat4(Mat4::from_cols_array(columns)),
        None => Affine3A::from_scale_rotation_translation(
            node.scale.unwrap_or(Vec3::ONE),
            validate::rotation("rotation", node.rotation)?,
            node.translation,
        ),
    };
    validate::require("transform", transform, transform.is_finite(), "finite")
}

/// A transform as a pose, and the stretch that comes before it: a scale, and perhaps a shear.
pub(super) fn split(transform: &Affine3A) -> (Pose, Mat3) {
    let linear = Mat3::from(transform.matrix3);
    let mirror = if linear.as_dmat3().determinant() < 0.0 { -1.0 } else { 1.0 };
    // An axis that the scale presses to nothing follows from the other two.
    let [x, y, z] =
        [linear.x_axis * mirror, linear.y_axis, linear.z_axis].map(Vec3::normalize_or_zero);
    let y = y.try_normalize().unwrap_or(z.cross(x).normalize_or(Vec3::Y));
    let z = x.cross(y).try_normalize().or(z.reject_from(y).try_normalize());
    let z = z.unwrap_or(y.any_orthonormal_vector());
    let axes = Mat3::from_cols(y.cross(z), y, z);
    let pose = Pose::new(transform.translation, Quat::from_mat3(&axes).normalize());
    (pose, axes.transpose() * linear)
}
