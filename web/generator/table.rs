//! The exceptions to the rule that each public function of the facade is bound as it stands.
//!
//! A function in `src/api/<type>.rs` also replaces the method of its name, or adds one.

/// Types that are classes although they are serde data, because JavaScript should hold them by
/// reference.
pub(crate) const RESOURCES: &[&str] = &["LayerMatrix", "Shape", "Snapshot"];

/// Types whose hand-written serde goes through a private type, with that type.
pub(crate) const STORED_AS: &[(&str, &str)] = &[("SoftMesh", "Recipe")];

/// Types, and functions as `Type::name`, that JavaScript does without.
const LEFT_OUT: &[&str] = &[
    // `Shape.geometry` gives their contents as typed arrays.
    "ConvexHull",
    "Geometry",
    "HeightField",
    "TriangleMesh",
    // Errors are `PhysicsError`s.
    "Error",
    // For backends, which are written in Rust.
    "EngineInfo::custom",
    "EngineInfo::new",
    "Replay::with_backend",
    "Shape::cooked",
    "Support",
    "World::from_snapshot_with_backend",
    "World::with_backend",
    // There are no files. Each has a twin that takes or gives bytes.
    "GltfScene::load",
    "Replay::load",
    "Snapshot::load",
    "Snapshot::save",
    "World::start_recording_to",
    "anyphys::replace_file",
    // Plain objects and arrays do as well.
    "AxisLocks",
    "Contact::points",
    "Engine",
    "QueryFilter",
    "SupportLevel",
    "WorldDesc::thread_count",
];

pub(crate) fn is_left_out(name: &str) -> bool {
    LEFT_OUT.contains(&name)
}

/// A lean entry has no function whose name, or that of a type in its signature, holds one of these.
const SELDOM_USED: &[&str] = &[
    "Articulation",
    "Checkpoint",
    "Delta",
    "Explosion",
    "FieldDesc",
    "FieldEdit",
    "FieldId",
    "FieldMut",
    "Gltf",
    "PoseHistory",
    "Ragdoll",
    "Replay",
    "Snapshot",
    "Soft",
    "Terrain",
    "Vehicle",
    "Water",
    "articulation",
    "convex_decomposition",
    "debug_lines",
    "fields",
    "record",
    "soft_bod",
    "state_hash",
    "submersion",
    "terrain",
    "vehicle",
    "water",
    "wind_at",
];

/// Whether this build does without a function or a type of this name.
pub(crate) fn is_too_heavy(name: &str) -> bool {
    cfg!(feature = "lean") && SELDOM_USED.iter().any(|part| name.contains(part))
}

/// Whether a game passes this struct every frame, so that it crosses as numbers and not as JSON.
pub(crate) fn goes_in_often(name: &str) -> bool {
    matches!(name, "Pose" | "Ray" | "VehicleInput")
}

/// The same for results. Settings stay JSON, which gives 0.6 back as it was typed.
pub(crate) fn comes_out_often(name: &str) -> bool {
    const OF_STEPS: [&str; 5] = ["Contact", "ContactPoint", "Event", "Reaction", "StepStatistics"];
    const OF_QUERIES: [&str; 4] = ["Hit", "Overlap", "Participant", "Target"];
    const OF_MOVERS: [&str; 5] = ["CharacterHit", "Ground", "Pose", "Wheel", "WheelContact"];
    [OF_STEPS.as_slice(), &OF_QUERIES, &OF_MOVERS].concat().contains(&name)
}

/// Whether a type with two forms gives its plain name to the one that goes in.
pub(crate) fn mostly_goes_in(name: &str) -> bool {
    name.ends_with("Desc") || name == "WorldEdit"
}
