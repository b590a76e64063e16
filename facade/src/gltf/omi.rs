//! The physics extensions that Godot writes, put into the terms of the Khronos ones.

use glam::{Quat, Vec3};
use serde::Deserialize;

use super::schema::{
    Choice, Collider, Combine, Dimensions, Document, Geometry, ImplicitShape, Int, Joint, Motion,
    NodePhysics, Physics,
};
use super::{Warnings, at, entry};
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Shapes {
    #[serde(alias = "colliders")]
    shapes: Vec<Shape>,
}

#[derive(Deserialize)]
struct Shape {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "box", alias = "sphere", alias = "capsule", alias = "cylinder")]
    #[serde(alias = "convex", alias = "trimesh")]
    sizes: Option<Sizes>,
    /// Where Godot had them before 4.3.
    #[serde(flatten)]
    beside: Sizes,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sizes {
    size: Option<Vec3>,
    radius: Option<f32>,
    height: Option<f32>,
    radius_top: Option<f32>,
    radius_bottom: Option<f32>,
    mesh: Choice,
    is_trigger: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Body {
    motion: Option<BodyMotion>,
    collider: Option<Part>,
    trigger: Option<Part>,
    /// Where Godot had the motion before 4.3.
    #[serde(flatten)]
    beside: BodyMotion,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct BodyMotion {
    #[serde(rename = "type")]
    kind: Option<String>,
    mass: Option<f32>,
    center_of_mass: Vec3,
    inertia_diagonal: Vec3,
    inertia_orientation: Quat,
    linear_velocity: Vec3,
    angular_velocity: Vec3,
    gravity_factor: Option<f32>,
}

/// A collider or a trigger.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Part {
    #[serde(alias = "collider")]
    shape: Choice,
    physics_material: Choice,
    collision_filter: Choice,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct BodyJoint {
    joint: Choice,
    connected_node: Choice,
    enable_collision: bool,
}

/// Where the translated entries begin in the document's lists.
struct Starts {
    materials: usize,
    filters: usize,
    joints: usize,
}

struct Translator {
    starts: Starts,
    /// Each shape, and whether it makes a trigger by itself.
    shapes: Vec<(Option<Geometry>, bool)>,
}

/// A node that has both kinds of extension keeps the Khronos one.
pub(super) fn translate(document: &mut Document, warnings: &mut Warnings) -> Result<()> {
    let is_godot = document.asset.generator.starts_with("Godot");
    let extensions = &mut document.extensions;
    let mut theirs = std::mem::take(&mut extensions.omi_body);
    theirs.physics_joints = std::mem::take(&mut extensions.omi_joint.physics_joints);
    let starts = append(&mut extensions.physics, theirs, is_godot);
    let implicit = &mut extensions.implicit.shapes;
    let shapes = extensions.omi_shape.shapes.iter().map(|shape| geometry(shape, implicit));
    let translator = Translator { starts, shapes: shapes.collect() };
    // Whether each node is an area of the older form, whose shapes are its children.
    let mut in_area = vec![false; document.nodes.len()];
    for node in &document.nodes {
        let kind = node.extensions.omi_body.as_ref().and_then(|body| body.beside.kind.as_deref());
        for child in node.children.iter().filter(|_| kind == Some("trigger")) {
            in_area.get_mut(child.0).into_iter().for_each(|inside| *inside = true);
        }
    }
    for (index, in_area) in in_area.into_iter().enumerate() {
        let extensions = &mut document.nodes[index].extensions;
        let (body, shape) = (extensions.omi_body.take(), extensions.omi_shape.take());
        let joint = extensions.omi_joint.take();
        if extensions.physics.is_some() || body.is_none() && shape.is_none() && joint.is_none() {
            continue;
        }
        let name = document.name(index);
        let mut warn = |text: &str| warnings.add(name, text);
        let body = body.map_or_else(Body::default, |body| *body);
        let mut physics = translator.node(body, shape.as_deref(), in_area, &mut warn);
        if let (Ok(physics), Some(joint)) = (&mut physics, joint) {
            physics.joint = translator.joint(&joint);
            if physics.joint.is_none() {
                warn("its joint names no settings or no other node, and is left out");
            }
        }
        let physics = physics.map_err(at(name))?;
        document.nodes[index].extensions.physics = Some(Box::new(physics));
    }
    Ok(())
}

fn append(ours: &mut Physics, mut theirs: Physics, is_godot: bool) -> Starts {
    for material in &mut theirs.physics_materials {
        material.friction_combine.get_or_insert(Combine::Average);
        material.restitution_combine.get_or_insert(Combine::Average);
    }
    for filter in &mut theirs.collision_filters {
        filter.collide_with_systems.take_if(|systems| systems.is_empty());
    }
    for settings in &mut theirs.physics_joints {
        for drive in settings.drives.iter_mut().filter(|drive| drive.position_target.is_none()) {
            drive.stiffness = 0.0;
        }
        // Godot writes a solver's bias there, which is a share and no spring.
        for limit in settings.limits.iter_mut().filter(|_| is_godot) {
            limit.stiffness.take_if(|stiffness| *stiffness <= 1.0);
        }
    }
    let starts = Starts {
        materials: ours.physics_materials.len(),
        filters: ours.collision_filters.len(),
        joints: ours.physics_joints.len(),
    };
    ours.physics_materials.append(&mut theirs.physics_materials);
    ours.collision_filters.append(&mut theirs.collision_filters);
    ours.physics_joints.append(&mut theirs.physics_joints);
    starts
}

fn geometry(shape: &Shape, implicit: &mut Vec<ImplicitShape>) -> (Option<Geometry>, bool) {
    let (kind, sizes) = (shape.kind.as_str(), shape.sizes.as_ref().unwrap_or(&shape.beside));
    if matches!(kind, "convex" | "hull" | "trimesh") {
        let of_mesh = |mesh| Geometry {
            mesh: Some(Int(mesh)),
            convex_hull: kind != "trimesh",
            ..Geometry::default()
        };
        return (sizes.mesh.0.map(of_mesh), sizes.is_trigger);
    }
    let radius = sizes.radius.unwrap_or(0.5);
    let height = match (kind, sizes.radius, sizes.radius_top.or(sizes.radius_bottom)) {
        // With one radius, as Godot has it, the height includes the caps.
        ("capsule", Some(_), None) => (sizes.height.unwrap_or(2.0) - 2.0 * radius).max(0.0),
        ("capsule", ..) => sizes.height.unwrap_or(1.0),
        _ => sizes.height.unwrap_or(2.0),
    };
    let dimensions = Dimensions {
        size: sizes.size.unwrap_or(Vec3::ONE),
        radius,
        height,
        radius_top: sizes.radius_top.unwrap_or(radius),
        radius_bottom: sizes.radius_bottom.unwrap_or(radius),
        ..Dimensions::default()
    };
    implicit.push(ImplicitShape { kind: kind.to_owned(), dimensions });
    let shape = Some(Int(implicit.len() - 1));
    (Some(Geometry { shape, ..Geometry::default() }), sizes.is_trigger)
}

impl Translator {
    fn node(
        &self,
        body: Body,
        shape: Option<&Part>,
        in_area: bool,
        warn: &mut dyn FnMut(&str),
    ) -> Result<NodePhysics> {
        let mut part = |part: Option<&Part>| part.map(|part| self.part(part, warn)).transpose();
        let mut physics = NodePhysics {
            collider: part(body.collider.as_ref())?.map(|(collider, _)| collider),
            trigger: part(body.trigger.as_ref())?.map(|(trigger, _)| trigger),
            ..NodePhysics::default()
        };
        let is_area = body.beside.kind.as_deref() == Some("trigger");
        match part(shape)? {
            Some((trigger, true)) => physics.trigger = Some(trigger),
            Some((trigger, _)) if is_area || in_area => physics.trigger = Some(trigger),
            Some((collider, _)) => physics.collider = Some(collider),
            None => {}
        }
        let beside = (body.beside.kind.is_some() && !is_area).then_some(body.beside);
        physics.motion = body.motion.or(beside).map(|it| motion(it, warn)).transpose()?;
        Ok(physics)
    }

    fn part(&self, part: &Part, warn: &mut dyn FnMut(&str)) -> Result<(Collider, bool)> {
        let shape = part.shape.0.map(|index| entry(&self.shapes, "shape", index)).transpose()?;
        if matches!(shape, Some((None, _))) {
            warn("its shape names no mesh, and is left out");
        }
        let after =
            |start: usize, choice: Choice| choice.0.map(|index| Int(start.saturating_add(index)));
        let collider = Collider {
            geometry: shape.and_then(|shape| shape.0),
            physics_material: after(self.starts.materials, part.physics_material),
            collision_filter: after(self.starts.filters, part.collision_filter),
            nodes: Vec::new(),
            is_group: shape.is_none_or(|shape| shape.0.is_none()),
        };
        Ok((collider, shape.is_some_and(|shape| shape.1)))
    }

    fn joint(&self, joint: &BodyJoint) -> Option<Joint> {
        Some(Joint {
            connected_node: Int(joint.connected_node.0?),
            joint: Int(self.starts.joints.saturating_add(joint.joint.0?)),
            enable_collision: joint.enable_collision,
        })
    }
}

/// Here a mass left out is 1 kg at the origin, and moments of 0 are the engine's to work out.
fn motion(motion: BodyMotion, warn: &mut dyn FnMut(&str)) -> Result<Motion> {
    let (is_static, is_kinematic) = match motion.kind.as_deref() {
        Some("static") => (true, false),
        Some("kinematic" | "character") => (false, true),
        Some("dynamic" | "rigid" | "vehicle") | None => (false, false),
        Some(other) => {
            let found = format_args!("{other:?}");
            return Err(Error::invalid("motion.type", found, "static, kinematic or dynamic"));
        }
    };
    let moments = Some(motion.inertia_diagonal).filter(|moments| !moments.cmpeq(Vec3::ZERO).any());
    if moments.is_none() && motion.inertia_diagonal != Vec3::ZERO {
        warn("only some of its moments of inertia are given, so all come from its shapes");
    }
    if is_static && (motion.linear_velocity, motion.angular_velocity) != (Vec3::ZERO, Vec3::ZERO) {
        warn("it is static, so its velocity is left out");
    }
    Ok(Motion {
        is_kinematic,
        mass: Some(motion.mass.unwrap_or(1.0)),
        center_of_mass: Some(motion.center_of_mass),
        inertia_diagonal: moments,
        inertia_orientation: motion.inertia_orientation,
        linear_velocity: motion.linear_velocity,
        angular_velocity: motion.angular_velocity,
        gravity_factor: motion.gravity_factor,
        is_static,
        is_in_world: true,
    })
}
