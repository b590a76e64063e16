//! Arguments that a world refuses.

use anyphys::{BodyEdit, ColliderEdit, Inertia, RapierTuning};

use super::trial::{
    NEGATIVE, NOT_FINITE, NOT_POSITIVE, Stage, Trial, bad_directions, bad_rotations, bad_vectors,
    refuses,
};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "input/refused_world_settings",
        "A setting that is not finite or has no meaning is refused by name, at creation and later.",
        world_settings,
    ),
    Scenario::new(
        "input/refused_bodies",
        "A body with a bad field is refused by that field's name, and leaves no trace.",
        bodies,
    ),
    Scenario::new(
        "input/refused_body_changes",
        "A bad change to a body is refused by name, and does not even wake it.",
        body_changes,
    ),
    Scenario::new(
        "input/refused_colliders",
        "A collider with a bad field is refused by name: on a new body, on a live one, and as a \
         change.",
        colliders,
    ),
    Scenario::new(
        "input/refused_queries",
        "A query from or along nothing is refused by name.",
        queries,
    ),
    Scenario::new(
        "input/one_body_too_many",
        "A world that holds its limit of bodies refuses one more, and has room again after a \
         removal.",
        one_body_too_many,
    ),
];

/// A field's name, and what sets it.
type Field<Target, Value> = (&'static str, fn(Target, Value) -> Target);

fn world_settings(context: &mut Context) -> Result {
    let subject = context.subject().clone();
    let numbers: [Field<WorldDesc, f32>; 4] = [
        ("extent", WorldDesc::extent),
        ("bounce_threshold", WorldDesc::bounce_threshold),
        ("max_linear_speed", WorldDesc::max_linear_speed),
        ("max_angular_speed", WorldDesc::max_angular_speed),
    ];
    for (name, set) in numbers {
        refuses(context, name, name, NOT_POSITIVE, |bad| subject.world(set(subject.desc(), bad)));
    }
    let counts: [Field<WorldDesc, u32>; 5] = [
        ("substeps", WorldDesc::substeps),
        ("threads", WorldDesc::threads),
        ("max_bodies", WorldDesc::max_bodies),
        ("max_contacts", WorldDesc::max_contacts),
        ("solver_iterations", |desc, count| {
            desc.rapier(RapierTuning::default().solver_iterations(count))
        }),
    ];
    for (name, set) in counts {
        refuses(context, name, name, [0, u32::MAX], |bad| subject.world(set(subject.desc(), bad)));
    }
    refuses(context, "gravity", "gravity", bad_vectors(), |bad| {
        subject.world(subject.desc().gravity(bad))
    });

    let mut trial = Trial::new(context)?;
    trial.refuses("set_gravity", "gravity", bad_vectors(), |on, bad| on.world.set_gravity(bad));
    trial.refuses("set_substeps", "substeps", [0, u32::MAX], |on, bad| on.world.set_substeps(bad));
    let offsets = bad_vectors().chain([Vec3::X * 2e5]);
    trial.refuses("shift_origin", "offset", offsets, |on, bad| on.world.shift_origin(bad));
    trial.refuses("step", "dt", NEGATIVE.into_iter().chain([1.01]), |on, bad| on.world.step(bad));
    trial.refuses("a body ignoring itself", "second", [true, false], |on, ignored| {
        on.world.set_pair_ignored(on.sleeper, on.sleeper, ignored)
    });
    trial.finish()
}

fn bodies(context: &mut Context) -> Result {
    let mut trial = Trial::new(context)?;
    let good = dynamic_at([-4.0, 1.4, 0.0], cube(1.0)?);
    let vectors: [Field<BodyDesc, Vec3>; 5] = [
        ("position", BodyDesc::position),
        ("linear_velocity", BodyDesc::linear_velocity),
        ("angular_velocity", BodyDesc::angular_velocity),
        ("center_of_mass", BodyDesc::center_of_mass),
        ("inertia", BodyDesc::inertia),
    ];
    for (name, set) in vectors {
        trial.refuses(name, name, bad_vectors(), |on, bad| {
            on.world.create_body(set(good.clone(), bad))
        });
    }
    let numbers: [(Field<BodyDesc, f32>, &[f32]); 6] = [
        (("mass", BodyDesc::mass), &NOT_POSITIVE),
        (("linear_damping", BodyDesc::linear_damping), &NEGATIVE),
        (("angular_damping", BodyDesc::angular_damping), &NEGATIVE),
        (("gravity_scale", BodyDesc::gravity_scale), &NOT_FINITE),
        (("max_linear_speed", BodyDesc::max_linear_speed), &NOT_POSITIVE),
        (("max_angular_speed", BodyDesc::max_angular_speed), &NOT_POSITIVE),
    ];
    for ((name, set), values) in numbers {
        trial.refuses(name, name, values, |on, &bad| on.world.create_body(set(good.clone(), bad)));
    }
    trial.refuses("rotation", "rotation", bad_rotations(), |on, bad| {
        on.world.create_body(good.clone().rotation(bad))
    });
    trial.refuses("a moment of inertia", "inertia", NOT_POSITIVE, |on, bad| {
        on.world.create_body(good.clone().inertia([1.0, bad, 1.0]))
    });
    trial.refuses("a place beyond the world", "position", [2e5, 1e9, f32::MAX], |on, far| {
        on.world.create_body(good.clone().position([far, 0.0, 0.0]))
    });
    let field = Shape::height_field([2, 2], [1.0, 1.0], [0.0; 4])?;
    trial.refuses("a shape that cannot fall", "shape", [Shape::plane(), field], |on, shape| {
        on.world.create_body(good.clone().collider(shape))
    });
    trial.refuses("one bad body among good ones", "descs[2].mass", [0.0], |on, bad| {
        on.world.create_bodies([good.clone(), good.clone(), good.clone().mass(bad), good.clone()])
    });
    trial.finish()
}

fn body_changes(context: &mut Context) -> Result {
    type Change<Value> = (&'static str, &'static str, fn(Value) -> BodyEdit);

    let mut trial = Trial::new(context)?;
    let edit = |on: &mut Stage, edit| on.world.body_mut(on.sleeper)?.edit(edit);
    let vectors: [Change<Vec3>; 13] = [
        ("set_pose", "position", |bad| BodyEdit::SetPose(bad.into())),
        ("set_linear_velocity", "linear_velocity", BodyEdit::SetLinearVelocity),
        ("set_angular_velocity", "angular_velocity", BodyEdit::SetAngularVelocity),
        ("apply_force", "force", BodyEdit::ApplyForce),
        ("apply_force_at", "force", |bad| BodyEdit::ApplyForceAt(bad, Vec3::ONE)),
        ("the point of a force", "point", |bad| BodyEdit::ApplyForceAt(Vec3::ONE, bad)),
        ("apply_torque", "torque", BodyEdit::ApplyTorque),
        ("apply_impulse", "impulse", BodyEdit::ApplyImpulse),
        ("apply_impulse_at", "impulse", |bad| BodyEdit::ApplyImpulseAt(bad, Vec3::ONE)),
        ("the point of an impulse", "point", |bad| BodyEdit::ApplyImpulseAt(Vec3::ONE, bad)),
        ("apply_angular_impulse", "impulse", BodyEdit::ApplyAngularImpulse),
        ("set_center_of_mass", "center_of_mass", |bad| BodyEdit::SetCenterOfMass(Some(bad))),
        ("set_inertia", "inertia", |bad| BodyEdit::SetInertia(Some(Inertia::new(bad)))),
    ];
    for (name, word, change) in vectors {
        trial.refuses(name, word, bad_vectors(), |on, bad| edit(on, change(bad)));
    }
    let numbers: [(Change<f32>, &[f32]); 6] = [
        (("set_mass", "mass", |bad| BodyEdit::SetMass(Some(bad))), &NOT_POSITIVE),
        (("set_linear_damping", "linear_damping", BodyEdit::SetLinearDamping), &NEGATIVE),
        (("set_angular_damping", "angular_damping", BodyEdit::SetAngularDamping), &NEGATIVE),
        (("set_gravity_scale", "gravity_scale", BodyEdit::SetGravityScale), &NOT_FINITE),
        (("a speed cap", "linear", |bad| BodyEdit::SetMaxLinearSpeed(Some(bad))), &NOT_POSITIVE),
        (("a spin cap", "angular", |bad| BodyEdit::SetMaxAngularSpeed(Some(bad))), &NOT_POSITIVE),
    ];
    for ((name, word, change), values) in numbers {
        trial.refuses(name, word, values, |on, &bad| edit(on, change(bad)));
    }
    trial.refuses("set_rotation", "rotation", bad_rotations(), |on, bad| {
        on.world.body_mut(on.sleeper)?.set_rotation(bad)
    });
    trial.refuses("a teleport beyond the world", "position", [2e5, 1e9], |on, far| {
        on.world.body_mut(on.sleeper)?.set_position([0.0, far, 0.0])
    });
    let turned = bad_rotations().map(|bad| Pose::new(Vec3::ONE, bad));
    let targets = bad_vectors().chain([Vec3::X * 2e5]).map(Pose::from).chain(turned);
    trial.refuses("set_target", "target", targets, |on, bad| {
        on.world.body_mut(on.lift)?.set_target(bad)
    });
    trial.refuses("a target for a dynamic body", "kinematic", [Vec3::ONE], |on, target| {
        on.world.body_mut(on.sleeper)?.set_target(target)
    });
    let plane = fixed_at([0.0, -9.0, 0.0], Shape::plane());
    let plane = trial.prepare(|on| Ok(on.world.create_body(plane.clone())?))?;
    let kinds = [BodyKind::Dynamic, BodyKind::Kinematic];
    trial.refuses("setting a plane in motion", "shape", kinds, |on, kind| {
        on.world.body_mut(plane)?.set_kind(kind)
    });
    trial.finish()
}

fn colliders(context: &mut Context) -> Result {
    let mut trial = Trial::new(context)?;
    let good = cube(1.0)?;
    let with = |set: fn(ColliderDesc, f32) -> ColliderDesc, values: &[f32]| -> Vec<_> {
        values.iter().map(|&bad| set(good.clone(), bad)).collect()
    };
    let rolling =
        |desc: ColliderDesc, bad| desc.material(Material::default().rolling_resistance(bad));
    let at_rest = |desc: ColliderDesc, bad| desc.material(Material::default().static_friction(bad));
    let material = |desc: ColliderDesc| ColliderEdit::SetMaterial(desc.material);
    let pose = |desc: ColliderDesc| ColliderEdit::SetPose(Pose::new(desc.position, desc.rotation));
    type Case = (&'static str, Vec<ColliderDesc>, fn(ColliderDesc) -> ColliderEdit);
    let cases: [Case; 11] = [
        ("position", bad_vectors().map(|bad| good.clone().position(bad)).collect(), pose),
        ("rotation", bad_rotations().map(|bad| good.clone().rotation(bad)).collect(), pose),
        ("friction", with(ColliderDesc::friction, &NEGATIVE), material),
        ("restitution", with(ColliderDesc::restitution, &[f32::NAN, -0.1, 1.1]), material),
        ("rolling_resistance", with(rolling, &NEGATIVE), material),
        ("static_friction", with(at_rest, &NEGATIVE), material),
        ("density", with(ColliderDesc::density, &NOT_POSITIVE), |desc| {
            ColliderEdit::SetDensity(desc.density)
        }),
        ("impulse_threshold", with(ColliderDesc::impulse_threshold, &NEGATIVE), |desc| {
            ColliderEdit::SetImpulseThreshold(desc.impulse_threshold)
        }),
        (
            "surface_velocity",
            bad_vectors().map(|bad| good.clone().surface_velocity(bad)).collect(),
            |desc| ColliderEdit::SetSurfaceVelocity(desc.surface_velocity),
        ),
        ("one_way", bad_directions().map(|bad| good.clone().one_way(bad)).collect(), |desc| {
            ColliderEdit::SetOneWay(desc.one_way)
        }),
        ("shape", vec![Shape::plane().into()], |desc| ColliderEdit::SetShape(desc.shape)),
    ];
    for (field, descs, change) in cases {
        let path = format!("colliders[1].{field}");
        trial.refuses(&format!("{field} on a new body"), &path, descs.clone(), |on, bad| {
            on.world.create_body(dynamic_at([0.0, 9.0, 0.0], good.clone()).collider(bad))
        });
        trial.refuses(&format!("{field} on a live body"), field, descs.clone(), |on, bad| {
            on.world.create_collider(on.sleeper, bad)
        });
        trial.refuses(&format!("{field} as a change"), field, descs, |on, bad| {
            on.world.collider_mut(on.collider)?.edit(change(bad))
        });
    }
    trial.finish()
}

fn queries(context: &mut Context) -> Result {
    let mut trial = Trial::new(context)?;
    let (all, probe) = (QueryFilter::default(), Shape::sphere(0.5)?);
    let good = Ray::new([0.0, 9.0, 0.0], Vec3::NEG_Y, 20.0);
    let paths: [(&str, &str, Vec<Ray>); 3] = [
        ("origin", "position", bad_vectors().map(|origin| Ray { origin, ..good }).collect()),
        (
            "direction",
            "direction",
            bad_directions().map(|direction| Ray { direction, ..good }).collect(),
        ),
        (
            "max_distance",
            "max_distance",
            NEGATIVE.map(|max_distance| Ray { max_distance, ..good }).into(),
        ),
    ];
    for (field, in_a_cast, rays) in &paths {
        let name = |call| format!("{field} of {call}");
        trial.refuses(&name("cast_ray"), field, rays, |on, &bad| on.world.cast_ray(bad, &all));
        trial.refuses(&name("cast_ray_any"), field, rays, |on, &bad| {
            on.world.cast_ray_any(bad, &all)
        });
        trial.refuses(&name("cast_ray_all"), field, rays, |on, &bad| {
            on.world.cast_ray_all(bad, &all)
        });
        trial.refuses(&name("cast_rays"), &format!("rays[1].{field}"), rays, |on, &bad| {
            on.world.cast_rays(&[good, bad], &all, &mut [None; 2])
        });
        trial.refuses(&name("cast_shape"), in_a_cast, rays, |on, bad| {
            on.world.cast_shape(&probe, bad.origin, bad.direction, bad.max_distance, &all)
        });
        trial.refuses(&name("cast_shape_all"), in_a_cast, rays, |on, bad| {
            on.world.cast_shape_all(&probe, bad.origin, bad.direction, bad.max_distance, &all)
        });
    }
    trial.refuses("too few places for hits", "hits", [0, 1, 3], |on, count| {
        on.world.cast_rays(&[good; 2], &all, &mut vec![None; count])
    });
    trial.refuses("the rotation of an overlap", "rotation", bad_rotations(), |on, bad| {
        on.world.overlap_shape(&probe, Pose::new(Vec3::ZERO, bad), &all)
    });
    let mesh = Shape::triangle_mesh([Vec3::ZERO, Vec3::Z, Vec3::X], [[0, 1, 2]])?;
    trial.refuses("a probe that is not convex", "shape", [Shape::plane(), mesh], |on, bad| {
        on.world.cast_shape(&bad, Vec3::Y, Vec3::NEG_Y, 1.0, &all)
    });
    trial.refuses("overlap_point", "point", bad_vectors(), |on, bad| {
        on.world.overlap_point(bad, &all)
    });
    trial.refuses("overlap_box", "bounds", bad_vectors().chain([Vec3::NEG_X]), |on, bad| {
        on.world.overlap_box(Bounds::new(Vec3::ZERO, bad), &all)
    });
    trial.refuses("closest_point", "point", bad_vectors(), |on, bad| {
        on.world.closest_point(bad, 1.0, &all)
    });
    trial.refuses("the reach of closest_point", "max_distance", NEGATIVE, |on, bad| {
        on.world.closest_point(Vec3::Y, bad, &all)
    });
    trial.finish()
}

fn one_body_too_many(context: &mut Context) -> Result {
    let desc = context.desc().max_bodies(Stage::BODIES + 1);
    let mut trial = Trial::with(context, desc)?;
    let body = dynamic_at([-4.0, 1.6, 0.0], cube(1.0)?);
    trial.refuses("two bodies with room for one", "max_bodies", [2], |on, count| {
        on.world.create_bodies(vec![body.clone(); count])
    });
    trial.prepare(|on| Ok(on.world.create_body(body.clone())?))?;
    let kinds = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Fixed];
    trial.refuses("a body in a full world", "max_bodies", kinds, |on, kind| {
        on.world.create_body(body.clone().kind(kind))
    });
    trial.prepare(|on| {
        on.world.remove_body(on.lift)?;
        Ok(on.world.create_body(body.clone().position([8.0, 1.0, 0.0]))?)
    })?;
    trial.finish()
}
