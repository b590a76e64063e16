//! Which entities the game has changed.

use bevy_app::App;
use bevy_ecs::entity::EntityIndexMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_reflect::GetTypeRegistration;
use bevy_transform::prelude::*;

use crate::links::Followed;
use crate::*;

/// What has happened to an entity. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Settings,
    /// A step has moved a body above it.
    Carried,
    /// The game has moved it or something above it.
    Moved,
}

/// In the order in which they were first noted, so that bodies are made as they were spawned.
#[derive(Resource, Default)]
pub(crate) struct Changes(pub(super) EntityIndexMap<Change>);

impl Changes {
    pub(crate) fn note(&mut self, entity: Entity, change: Change) {
        let noted = self.0.entry(entity).or_insert(change);
        *noted = change.max(*noted);
    }
}

/// Calls `visit` with each changed component. It passes over a table whose summary shows no change.
pub(crate) fn for_each_changed<C: Component, F: bevy_ecs::query::ArchetypeFilter>(
    query: &Query<(Entity, Ref<C>), F>,
    mut visit: impl FnMut(Entity, &C),
) {
    for (entities, values) in query.contiguous_iter().into_iter().flatten() {
        let (values, ticks) = ContiguousRef::split(values);
        if ticks.summary_tick_is_changed() != Some(false) {
            let changed = ticks.is_changed_iter().enumerate().filter(|&(_, is_changed)| is_changed);
            changed.for_each(|(row, _)| visit(entities[row], &values[row]));
        }
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Noting;

pub(super) fn install(app: &mut App, schedule: InternedScheduleLabel) {
    macro_rules! follow {
        ($($($component:ty),*;)*) => {
            $($(watch_presence::<$component>(app);)*)*
            // Chained, so that the order of the notes is the same in every run.
            let scans = ($(($(note_edits::<$component>),*).chain()),*, note_moves);
            app.add_systems(schedule, scans.chain().in_set(Noting));
        };
    }
    follow! {
        RigidBody, Mass, CenterOfMass, AngularInertia, LinearDamping, AngularDamping, GravityScale,
            LockedAxes, MaxLinearSpeed, MaxAngularSpeed;
        Collider, ColliderDensity, Friction, Restitution, CollisionLayers, SurfaceVelocity, OneWay;
        Joint, Character, Vehicle, SoftBody, ForceField, Water;
    }
    let markers = [
        watch_presence::<SweptCcd>,
        watch_presence::<Gyroscopic>,
        watch_presence::<SleepingDisabled>,
        watch_presence::<RigidBodyDisabled>,
        watch_presence::<Sensor>,
        watch_presence::<CollisionEventsEnabled>,
        watch_presence::<ColliderDisabled>,
    ];
    markers.into_iter().for_each(|watch| watch(app));
    app.init_resource::<Changes>().register_type::<Sleeping>().register_type::<NoInterpolation>();
    app.add_observer(|it: On<Remove<Followed>>, mut changes: ResMut<Changes>| {
        changes.note(it.entity, Change::Settings);
    });
    watch_place::<ChildOf>(app);
    watch_place::<Disabled>(app);
}

fn watch_presence<C: Component + GetTypeRegistration>(app: &mut App) {
    app.register_type::<C>();
    app.add_observer(|it: On<Add<C>>, mut changes: ResMut<Changes>| {
        changes.note(it.entity, Change::Settings);
    });
    app.add_observer(|it: On<Remove<C>>, mut changes: ResMut<Changes>| {
        changes.note(it.entity, Change::Settings);
    });
}

fn watch_place<C: Component>(app: &mut App) {
    type All<'w, 's> = Query<'w, 's, (), (With<Followed>, Allow<Disabled>)>;
    app.add_observer(|it: On<Insert<C>>, all: All, mut changes: ResMut<Changes>| {
        all.get(it.entity).into_iter().for_each(|()| changes.note(it.entity, Change::Moved));
    });
    app.add_observer(|it: On<Remove<C>>, all: All, mut changes: ResMut<Changes>| {
        all.get(it.entity).into_iter().for_each(|()| changes.note(it.entity, Change::Moved));
    });
}

fn note_edits<C: Component>(query: Query<(Entity, Ref<C>)>, mut changes: ResMut<Changes>) {
    for_each_changed(&query, |entity, _| changes.note(entity, Change::Settings));
}

/// `Transform` has no summary, so this reads one tick for every followed entity.
fn note_moves(
    query: Query<(Entity, Ref<Transform>), With<Followed>>,
    physics: Res<Physics>,
    mut changes: ResMut<Changes>,
) {
    for_each_changed(&query, |entity, transform| {
        if physics.links.get(entity).is_none_or(|link| link.shown != *transform) {
            changes.note(entity, Change::Moved);
        }
    });
}
