use bevy_asset::RenderAssetUsages;
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology};

use crate::prelude::*;

fn with_assets(test: impl Fn(&mut Game)) {
    for engine in anyphys::engines() {
        test(&mut Game::new(engine, |app| {
            let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/game").to_owned();
            app.add_plugins((AssetPlugin { file_path, ..Default::default() }, TransformPlugin));
            app.init_asset::<Mesh>();
        }));
    }
}

/// A square of 2 m that faces up, with a vertex in its middle.
fn square() -> Mesh {
    let corners =
        vec![[0.0_f32; 3], [-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]];
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1]))
}

#[test]
fn a_scene_gets_colliders_once_it_is_spawned_and_its_meshes_have_loaded() {
    with_assets(|game| {
        let level = game.spawn(
            [0.0, -1.0, 0.0],
            ColliderConstructorHierarchy(ColliderConstructor::TrimeshFromMesh),
        );
        game.edit::<Transform>(level).scale = Vec3::splat(10.0);
        game.steps(2);
        let handle = game.app.world().resource::<Assets<Mesh>>().reserve_handle();
        game.spawn([0.0; 3], (Mesh3d(handle.clone()), ChildOf(level)));
        game.steps(2);
        assert_eq!(game.physics().collider_count(), 0);
        game.app.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, square()).unwrap();
        let [inside, outside] = [9.0, 11.0].map(|x| game.spawn([x, 0.0, 0.0], unit_cube()));
        game.seconds(1.0);
        assert_near(game.position(inside), [9.0, -0.5, 0.0], 0.025);
        assert!(game.position(outside).y < -4.0);
    });
}

#[test]
fn a_soft_body_moves_its_mesh() {
    with_assets(|game| {
        game.floor();
        let handle = game.app.world_mut().resource_mut::<Assets<Mesh>>().add(square());
        game.spawn(
            [7.0, 1.0, 0.0],
            (SoftBody::from_mesh(&square()).unwrap(), Mesh3d(handle.clone())),
        );
        game.seconds(2.0);
        let mesh = game.app.world().resource::<Assets<Mesh>>().get(&handle).unwrap();
        let vertices = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        assert_near(vertices[3], [1.0, -1.0, 1.0], 0.06);
    });
}

#[test]
fn the_physics_of_a_gltf_file_goes_onto_its_nodes() {
    with_assets(|game| {
        let scene = game.app.world().resource::<AssetServer>().load("level.gltf");
        let level = game.spawn([100.0, 0.0, 0.0], GltfPhysics::new(scene));
        // Three of the nodes that Bevy's own loader would spawn.
        let nodes = [
            ("Crate", [5.0, 1.25, 9.0]),
            ("Pedestal", [5.0, 0.5, 9.0]),
            ("Door", [0.0, 1.05, 4.0]),
        ];
        let [crate_, pedestal, door] =
            nodes.map(|(name, at)| game.spawn(at, (Name::new(name), ChildOf(level))));
        game.edit::<Transform>(pedestal).scale = Vec3::new(0.6, 1.0, 0.6);
        for _ in 0..1000 {
            if game.has::<GltfPhysics>(level) {
                std::thread::sleep(std::time::Duration::from_millis(5));
                game.steps(1);
            }
        }
        game.entity(door)
            .insert(ExternalImpulse { impulse: Vec3::Z * 10.0, torque_impulse: Vec3::ZERO });
        game.seconds(1.0);
        assert_eq!(game.body(crate_).mass(), 5.0);
        assert_near(game.position(crate_), [5.0, 1.25, 9.0], 0.025);
        assert_near(game.body(pedestal).bounds().unwrap().half_extents(), [0.3, 0.5, 0.3], 1e-4);
        let from_hinge = game.body(door).position() - Vec3::new(99.45, 1.05, 4.0);
        assert!((from_hinge.length() - 0.55).abs() < 0.01 && from_hinge.z > 0.2, "{from_hinge}");
        game.entity(level).despawn();
        game.steps(1);
        assert_eq!((game.physics().body_count(), game.physics().joint_count()), (0, 0));
    });
}

#[test]
fn the_debug_plugin_draws_the_twelve_edges_of_a_box() {
    for engine in anyphys::engines() {
        let game = &mut Game::new(engine, |app| {
            app.add_plugins(AssetPlugin::default()).init_asset::<Mesh>();
            app.init_asset::<bevy_mesh::skinning::SkinnedMeshInverseBindposes>();
            app.add_plugins((bevy_gizmos::GizmoPlugin, PhysicsDebugPlugin));
        });
        game.floor();
        game.steps(1);
        let assets = game.app.world().resource::<Assets<bevy_gizmos::GizmoAsset>>();
        assert_eq!(
            assets.iter().map(|(_, it)| it.buffer().list_positions.len()).sum::<usize>(),
            24
        );
    }
}
