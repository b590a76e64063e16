//! A quay with a wall of crates and a flag, and the sea behind it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_anyphys::prelude::*;

pub const WOOD: Color = Color::srgb(0.72, 0.5, 0.27);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.55, 0.72, 0.9)));
    app.add_systems(Startup, (build_quay, build_sea, hoist_flag));
}

/// Makes what is drawn.
#[derive(SystemParam)]
pub struct Looks<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Looks<'_> {
    pub fn of(
        &mut self,
        mesh: impl Into<Mesh>,
        color: Color,
    ) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        let material = StandardMaterial { cull_mode: None, double_sided: true, ..color.into() };
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.materials.add(material)))
    }

    /// A box that is both drawn and solid.
    pub fn block(&mut self, size: Vec3, color: Color) -> impl Bundle + Clone + use<> {
        (self.of(Cuboid::from_size(size), color), Collider::Cuboid(size))
    }
}

fn build_quay(mut commands: Commands, mut looks: Looks) {
    let sun = DirectionalLight { illuminance: 7000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-3.0, 6.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let stone = Color::srgb(0.5, 0.5, 0.48);
    commands.spawn((
        looks.block(Vec3::new(60.0, 4.0, 40.0), stone),
        Transform::from_xyz(0.0, -2.0, 10.0),
    ));
    let slipway = Transform::from_xyz(9.0, -1.5, -14.6).with_rotation(Quat::from_rotation_x(-0.25));
    commands.spawn((looks.block(Vec3::new(5.0, 0.5, 10.0), stone), slipway));

    let crate_ = (looks.block(Vec3::splat(0.8), WOOD), RigidBody::Dynamic, ColliderDensity(60.0));
    for row in 0..5 {
        for column in 0..5 - row {
            let x = (column as f32 + row as f32 / 2.0 - 2.0) * 0.85;
            commands.spawn((crate_.clone(), Transform::from_xyz(x, 0.4 + row as f32 * 0.8, -9.0)));
        }
    }
}

fn build_sea(mut commands: Commands, mut looks: Looks) {
    let surface =
        looks.of(Plane3d::new(Vec3::Y, Vec2::splat(300.0)), Color::srgba(0.05, 0.3, 0.5, 0.85));
    commands.spawn((surface, Water(WaterDesc::ocean(0.0)), Transform::from_xyz(0.0, -0.6, 0.0)));
    commands.spawn((Collider::Plane, Transform::from_xyz(0.0, -8.0, 0.0)));

    let afloat = (RigidBody::Dynamic, ColliderDensity(300.0));
    let raft = looks.block(Vec3::new(4.0, 0.5, 3.0), WOOD);
    commands.spawn((raft, afloat.clone(), Transform::from_xyz(-6.0, 0.0, -15.0)));
    let barrel = (
        looks.of(Cylinder::new(0.45, 1.3), Color::srgb(0.8, 0.2, 0.15)),
        Collider::cylinder(0.45, 1.3),
    );
    for number in 0..6 {
        let place =
            Transform::from_xyz(number as f32 * 3.5 - 10.0, 1.0, -20.0 - (number % 3) as f32 * 2.0);
        let tilt = Quat::from_rotation_z(number as f32 + 0.5);
        commands.spawn((barrel.clone(), afloat.clone(), place.with_rotation(tilt)));
    }
}

fn hoist_flag(mut commands: Commands, mut looks: Looks) -> Result {
    let foot = Vec3::new(-7.0, 0.0, -8.0);
    let pole = looks.block(Vec3::new(0.1, 5.0, 0.1), Color::WHITE);
    commands.spawn((pole, Transform::from_translation(foot + Vec3::Y * 2.5)));

    let mesh = Plane3d::new(Vec3::Z, Vec2::new(1.0, 0.6)).mesh().subdivisions(7).build();
    let mut flag = SoftBody::from_mesh(&mesh)?;
    let hem = (0..).zip(flag.0.mesh.vertices()).filter(|(_, vertex)| vertex.x < -0.99);
    flag.0.anchors = hem.map(|(index, _)| SoftAnchor::pin(index)).collect();
    let place = Transform::from_translation(foot + Vec3::new(1.1, 4.3, 0.0));
    commands.spawn((flag, looks.of(mesh, Color::srgb(0.95, 0.75, 0.1)), place));
    commands.spawn(ForceField(FieldDesc::wind([7.0, 0.0, 1.5])));
    Ok(())
}
