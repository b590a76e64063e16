//! What is refused, and what is accepted because games do it.

use anyphys::SoftElements;

use super::{cloth, soft, undamped};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[
    &[
        Scenario::new("soft_body/bad_meshes", "A bad mesh's error names the element.", bad_meshes),
        Scenario::new(
            "soft_body/bad_arguments",
            "A bad argument is named in its error, and the call changes nothing.",
            bad_arguments,
        ),
    ],
    on_both!(odd_bodies, "Odd but meaningful bodies are accepted and stay finite."),
];

fn bad_meshes(context: &mut Context) -> Result {
    let points = || SoftElements::new([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]);
    let line = || SoftElements::new([0.0, 1.0, 2.0, 2.0].map(|x| [x, 0.0, 0.0]));
    let square = SoftElements::new([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y]);
    let cases: [(_, _, &[&str]); 8] = [
        ("an index out of range", points().edges([[0, 1], [2, 4]]), &["edges[1]", "below 4"]),
        ("an edge of no length", line().edges([[0, 1], [2, 3]]), &["edges[1]", "apart"]),
        ("an edge to itself", points().shear_edges([[2, 2]]), &["shear_edges[0]", "apart"]),
        ("a face of no area", line().triangles([[0, 1, 2]]), &["triangles[0]", "area"]),
        ("an inverted cell", points().tetrahedra([[1, 0, 2, 3]]), &["tetrahedra[0]", "inverted"]),
        ("a flat cell", square.tetrahedra([[0, 1, 2, 3]]), &["tetrahedra[0]", "volume"]),
        ("a loose vertex", points().triangles([[0, 1, 3]]), &["vertices[2]", "no element"]),
        ("a NaN", SoftElements::new([Vec3::X, Vec3::NAN]).edges([[0, 1]]), &["vertices[1]", "NaN"]),
    ];
    for (name, elements, words) in cases {
        context.is_error(name, SoftMesh::new(elements), words);
    }
    let builders = [
        ("vertex_counts[1]", SoftMesh::cloth([1.0; 2], [2, 1])),
        ("size[0]", SoftMesh::cloth([f32::NAN, 1.0], [2; 2])),
        ("segments", SoftMesh::rope(Vec3::ZERO, Vec3::X, 0)),
        ("end - start", SoftMesh::rope(Vec3::X, Vec3::X, 3)),
        ("radius", SoftMesh::sphere(-1.0, 1)),
        ("subdivisions", SoftMesh::sphere(1.0, 40)),
        ("cells[2]", SoftMesh::cuboid([1.0; 3], [1, 1, u32::MAX])),
        ("triangles[0]", SoftMesh::triangle_mesh([Vec3::X; 3], [[0, 1, 3]])),
        ("triangles", SoftMesh::triangle_mesh([Vec3::X; 3], [[0, 1, 2]])),
    ];
    for (argument, result) in builders {
        context.is_error(format!("a bad `{argument}`"), result, &[argument]);
    }

    let mut world = context.world()?;
    let inward = SoftMesh::new(points().triangles([[0, 1, 2], [0, 3, 1], [1, 3, 2], [0, 2, 3]]))?;
    let open = SoftMesh::cloth([1.0; 2], [2; 2])?;
    for (name, mesh, words) in
        [("open", open, "of triangles[0]"), ("inward", inward, "turn inward")]
    {
        let result = world.create_soft_body(SoftBodyDesc::new(&mesh).pressure(10.0));
        context.is_error(format!("pressure in an {name} surface"), result, &["pressure", words]);
    }
    Ok(())
}

fn bad_arguments(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let plain = || cloth(1.0, 2, SoftSolver::Automatic);
    let id = world.create_soft_body(plain()?)?;
    let gone = world.create_body(BodyDesc::dynamic())?;
    world.remove_body(gone)?;
    let before = world.state_hash();

    let descs = [
        ("mass", plain()?.mass(0.0)),
        ("vertex_masses[1]", plain()?.vertex_masses([1.0, -1.0, 1.0, 1.0])),
        ("a list of 4", plain()?.vertex_positions([Vec3::ZERO])),
        ("vertex_velocities[0]", plain()?.vertex_velocities([Vec3::NAN; 4])),
        ("rotation", plain()?.rotation([0.0; 4])),
        ("extent", plain()?.position([2e5, 0.0, 0.0])),
        ("material.stretch_compliance", plain()?.material(undamped().stretch_compliance(-1.0))),
        ("material.thickness", plain()?.material(undamped().thickness(0.0))),
        ("anchors[0].vertex", plain()?.pin([4])),
        ("one anchor only", plain()?.pin([1, 1])),
        ("stale", plain()?.anchor(SoftAnchor::attach(0, gone))),
    ];
    for (words, desc) in descs {
        context.is_error(format!("creating: {words}"), world.create_soft_body(desc), &[words]);
    }
    let mut body = world.soft_body_mut(id)?;
    let edits = [
        ("from 0 to 3", body.pin(4)),
        ("vertex", body.release(u32::MAX)),
        ("point", body.move_pin(0, Vec3::INFINITY)),
        ("stale", body.attach(0, gone)),
        ("force", body.apply_vertex_force(0, Vec3::NAN)),
        ("impulse", body.apply_impulse(Vec3::INFINITY)),
        ("pressure", body.set_pressure(1.0)),
        ("material.damping", body.set_material(undamped().damping(f32::NAN))),
        ("positions", body.set_vertex_positions(&[])),
        ("extent", body.translate([2e5, 0.0, 0.0])),
        ("12 floats", body.copy_vertices(&mut [0.0; 11], &mut [])),
    ];
    for (words, result) in edits {
        context.is_error(format!("changing: {words}"), result, &[words]);
    }
    context.is_true("the world is as it was", world.state_hash() == before);
    Ok(())
}

fn odd_bodies(context: &mut Context, solver: SoftSolver) -> Result {
    let cube = SoftMesh::cuboid([0.5; 3], [2; 3])?;
    let tasseled = SoftElements::new([Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::NEG_X]);
    let tasseled = SoftMesh::new(tasseled.triangles([[0, 1, 2]]).edges([[0, 3], [3, 0]]))?;
    let bodies = [
        ("pinned all over", cloth(1.0, 3, solver)?.pin(0..9)),
        ("of a milligram", cloth(1.0, 3, solver)?.mass(1e-6)),
        ("of a thousand tonnes", soft(&cube, solver).mass(1e6)),
        ("of 1 cm", cloth(0.01, 4, solver)?),
        ("that is crushed to a point", soft(&cube, solver).vertex_positions([Vec3::Y; 27])),
        (
            "that is as stiff as can be",
            cloth(1.0, 4, solver)?.material(undamped().bend_compliance(0.0)),
        ),
        ("that is slack", cloth(1.0, 3, solver)?.material(undamped().stretch_compliance(1e9))),
        ("with a face and a rope", soft(&tasseled, solver)),
        ("with cells and gas", soft(&cube, solver).pressure(20.0)),
    ];
    for (name, desc) in bodies {
        let mut world = context.world()?;
        add_floor(&mut world)?;
        let id = world.create_soft_body(desc.position([0.0, 0.6, 0.0]))?;
        [DT, 1e-6, 0.3, 0.002, 0.3].into_iter().try_for_each(|dt| world.step(dt).map(drop))?;
        let body = world.soft_body(id)?;
        context.is_true(format!("a body {name} is enabled"), body.is_enabled());
        context.at_least(format!("height of a body {name}"), body.center_of_mass().y, 0.0);
    }
    Ok(())
}
