//! The bodies and joints of a glTF file, as components on its scene's entities.

use std::collections::{BTreeSet, HashMap};

use anyphys::{Freedom, GltfScene, JointAxis, JointKind, Pose, SixDof, WorldDesc};
use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, AssetServer, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_reflect::{Reflect, TypePath};
use bevy_transform::prelude::*;
use glam::Vec3;
use percent_encoding::percent_decode_str;

use crate::components::{BakedScale, insert_body};
use crate::hierarchy::{self, Placement};
use crate::sync::Errors;
use crate::{Joint, Physics, PhysicsSystems};

/// The physics of a `.gltf` or `.glb` file. Load it by the path of the file itself, with no label.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct PhysicsScene(pub GltfScene);

/// Gives way to the bodies, colliders and joints of a file. Each body goes onto the entity below this
/// one that has its node's name and place, or else onto a new child.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
pub struct GltfPhysics {
    /// The file.
    pub scene: Handle<PhysicsScene>,
    /// Whether to wait until this entity has children, as it has once its visible scene is spawned.
    pub waits_for_children: bool,
}

impl GltfPhysics {
    /// For the root of the same file's visible scene.
    pub fn new(scene: Handle<PhysicsScene>) -> Self {
        Self { scene, waits_for_children: true }
    }

    /// For an entity with no visible scene, as on a server.
    pub fn alone(scene: Handle<PhysicsScene>) -> Self {
        Self { scene, waits_for_children: false }
    }
}

pub(crate) fn install(app: &mut App, schedule: InternedScheduleLabel) {
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<PhysicsScene>()
            .register_asset_loader(Loader)
            .register_type::<GltfPhysics>();
        app.add_systems(schedule, spawn_scenes.before(PhysicsSystems::Sync));
    }
}

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = PhysicsScene;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<PhysicsScene> {
        let (mut bytes, mut files) = (Vec::new(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        // A `.glb` is no JSON, and holds its buffer.
        let document: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let uris = document["buffers"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|it| it["uri"].as_str());
        for uri in Vec::from_iter(uris.filter(|uri| !uri.starts_with("data:"))) {
            let name = percent_decode_str(uri).decode_utf8()?;
            let path = context.path().resolve_embed_str(&name)?;
            files.push((
                name.trim_start_matches("./").to_owned(),
                context.read_asset_bytes(path).await?,
            ));
        }
        Ok(PhysicsScene(GltfScene::from_bytes_with_files(&bytes, &files)?))
    }
}

fn spawn_scenes(world: &mut World, roots: &mut QueryState<(Entity, &GltfPhysics, Has<Children>)>) {
    let scenes = world.resource::<Assets<PhysicsScene>>();
    let ready =
        roots.iter(world).filter(|&(_, it, has_children)| has_children || !it.waits_for_children);
    let ready = ready.filter_map(|(root, it, _)| Some((root, scenes.get(&it.scene)?.0.clone())));
    for (root, scene) in Vec::from_iter(ready) {
        world.entity_mut(root).remove::<GltfPhysics>();
        let (outcome, name) = (spawn(world, root, &scene), world.get::<Name>(root).cloned());
        world.resource_mut::<Errors>().report((root, name.as_ref()), "glTF scene", outcome);
    }
}

fn spawn(world: &mut World, root: Entity, scene: &GltfScene) -> anyphys::Result<()> {
    // A world of its own fits the file to the engine, and describes what came of it.
    let physics = world.resource::<Physics>();
    let desc = WorldDesc::default().threads(1).max_bodies(physics.desc().max_bodies);
    let mut imported =
        anyphys::World::with_engine(physics.engine(), desc.extent(physics.desc().extent))?;
    let import = imported.import_gltf(scene)?;
    import
        .warnings
        .iter()
        .for_each(|warning| log::warn!("the glTF scene of entity {root}: {warning:?}"));

    let mut nodes: HashMap<String, Vec<(Entity, Placement)>> = HashMap::new();
    for entity in hierarchy::descendants(world, root) {
        let frame = hierarchy::parent_frame(world, entity, Some(root));
        let place = Placement::within(frame, hierarchy::local(world, entity));
        let name = world.get::<Name>(entity).map(Name::to_string).unwrap_or_default();
        nodes.entry(name).or_default().push((entity, place));
    }
    let mut entities = HashMap::new();
    for body in &import.bodies {
        let desc = imported.body(body.body)?.desc();
        let pose = Pose::new(desc.position, desc.rotation);
        let name = body.name.clone().unwrap_or_else(|| format!("GltfNode{}", body.node));
        let namesakes = nodes.entry(name.clone()).or_default();
        let (entity, scale) = match namesakes.iter().position(|(_, it)| is_at(it.pose, pose)) {
            Some(index) => {
                let (entity, place) = namesakes.swap_remove(index);
                (entity, place.scale)
            }
            None => {
                let place = Transform::from_translation(pose.position).with_rotation(pose.rotation);
                (world.spawn((Name::new(name), place, ChildOf(root))).id(), Vec3::ONE)
            }
        };
        insert_body(world.entity_mut(entity).insert(BakedScale(scale)), &desc);
        entities.insert(body.body, entity);
    }

    let scale = Placement::in_world(world, root).scale;
    for made in &import.joints {
        let desc = imported.joint(made.joint)?.desc();
        let frames = desc.frames.unwrap_or_default();
        let joint = Joint {
            anchors: frames.map(|frame| frame.position * scale),
            bases: frames.map(|frame| frame.rotation),
            collide: desc.collide,
            ..Joint::new(desc.first.map(|id| entities[&id]), entities[&desc.second], desc.kind)
        };
        let name = made.name.clone().unwrap_or_else(|| format!("GltfNode{}", made.node));
        world.spawn((Name::new(name), joint, ChildOf(root)));
    }
    // The file keeps some pairs apart that no joint ties. A joint that leaves every axis free does that.
    let jointed =
        imported.joints().flat_map(|joint| joint.first().into_iter().chain([joint.second()]));
    let mut apart = BTreeSet::new();
    for (first, second) in
        jointed.flat_map(|first| import.bodies.iter().map(move |it| (first, it.body)))
    {
        if first != second && imported.is_pair_ignored(first, second)? {
            apart.insert([first.min(second), first.max(second)]);
        }
    }
    for [first, second] in apart {
        let free = JointAxis::ALL
            .into_iter()
            .fold(SixDof::default(), |all, axis| all.with(axis, Freedom::default()));
        world.spawn((
            Joint::new(entities[&first], entities[&second], JointKind::SixDof(free.into())),
            ChildOf(root),
        ));
    }
    Ok(())
}

fn is_at(first: Pose, second: Pose) -> bool {
    let tolerance = 1e-4 * (1.0 + first.position.length());
    first.position.abs_diff_eq(second.position, tolerance)
        && first.rotation.dot(second.rotation).abs() > 0.9999
}
