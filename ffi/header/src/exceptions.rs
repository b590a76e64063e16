//! The exceptions to the rule that C has everything public in the facade, under its name.

/// What C has in another form, with where to find it.
pub(crate) const RENAMED: &[(&str, &str)] = &[
    ("::engine_info", "anyphys_engine_get_info"),
    ("::engine_support", "anyphys_engine_get_support"),
    ("BodyDesc::gravity", "anyphys_body_set_gravity"),
    ("CellBlock::size", "AnyphysCellBlock"),
    ("Chassis::*", "AnyphysVehicleDesc"),
    ("ConvexHull::*", "anyphys_shape_get_vertices"),
    ("Engine::name", "anyphys_engine_get_info"),
    ("Error::*", "AnyphysStatus"),
    ("Field::set_kind", "anyphys_field_set_desc"),
    ("FixedTimestep::max_steps", "anyphys_fixed_timestep_create"),
    ("GltfScene::from_bytes_with_files", "anyphys_gltf_scene_create_from_bytes"),
    ("HeightField::*", "anyphys_shape_get_geometry"),
    ("IdProblem::*", "anyphys_last_error"),
    ("LayerMatrix::all", "anyphys_layer_matrix_create"),
    ("LayerMatrix::none", "anyphys_layer_matrix_create"),
    ("RagdollBinding::*", "AnyphysRagdollBinding"),
    ("RagdollDesc::humanoid", "anyphys_ragdoll_desc_make_humanoid"),
    ("Replay::world", "anyphys_replay_load"),
    ("ReplayedStep::step", "anyphys_replay_step"),
    ("Shape::height_field_with_holes", "anyphys_shape_create_height_field"),
    ("Shape::parts", "anyphys_shape_get_part"),
    ("TriangleMesh::*", "anyphys_shape_get_triangles"),
    ("World::with_engine", "anyphys_world_create"),
];

/// What C does without.
pub(crate) const LEFT_OUT: &[&str] = &[
    // Changes as data: each is a setter, and C has those.
    "*::edit",
    "*Edit::*",
    // Hidden, for the command.
    "::replace_file",
    // The caller has the id already.
    "*::id",
    // For backends, which are written in Rust.
    "*with_backend",
    "Engine::Custom",
    "Shape::cooked",
    "WorldDesc::thread_count",
    // A line of arithmetic or a search on a plain struct.
    "AxisLocks::*",
    "Bounds::*",
    "CombineRule::apply",
    "Inertia::tensor",
    "Material::friction_with",
    "Material::restitution_with",
    "RagdollDesc::find",
    "Ray::point_at",
    "Support::is_usable",
    // Names for Rust's messages.
    "JointKind::name",
    "SupportLevel::name",
    // What a descriptor needs of an engine: creating from it names what is missing.
    "*::capabilities",
    "VehicleKind::capability",
];
