//! From compliances to Rapier's springs.
//!
//! Rapier gives a constraint an angular frequency, and its stiffness is that squared over its
//! mobility: the sum over its free vertices of inverse mass times squared gradient. So the same
//! compliance is another frequency once a vertex is pinned.

use std::f32::consts::TAU;

use anyphys_core::backend::SoftModel;
use anyphys_core::internal::Portable;
use glam::Vec3;
use rapier3d::dynamics::{SoftBodyBuilder, SoftBodyCellModel, SpringCoefficients};

/// A spring of this many rad/s removes most of its error in one substep.
const STIFFEST: f32 = 6000.0;

/// The spring of angular frequency `sqrt(mobility / compliance)`.
pub(super) fn spring(mobility: f32, compliance: f32) -> SpringCoefficients<f32> {
    let square = if compliance > 0.0 { mobility / compliance } else { f32::INFINITY };
    let frequency = square.sqrt().clamp(1e-3, STIFFEST);
    // Damping only what is too fast to see leaves the springs that a game can see elastic.
    SpringCoefficients::new(frequency / TAU, (frequency / STIFFEST).squared())
}

/// A body in its rest shape, with no collider template yet.
pub(super) fn builder(model: &SoftModel, inverse_masses: &[f32]) -> SoftBodyBuilder {
    let rest = model.mesh.vertices();
    let inverse_mass = |vertex: u32| inverse_masses[vertex as usize];
    let mut builder = SoftBodyBuilder::new(rest.to_vec());
    builder.masses.clone_from(&model.masses);
    builder.pinned = (0..rest.len() as u32).filter(|&vertex| inverse_mass(vertex) == 0.0).collect();
    builder.edges = model.springs.iter().map(|edge| edge.vertices).collect();
    let softness = model
        .springs
        .iter()
        .map(|edge| spring(edge.vertices.into_iter().map(inverse_mass).sum(), edge.compliance));
    builder.edge_softness = (0..).zip(softness).collect();

    // All hinges share one frequency. On a grid the median is that of the hinges along its lines.
    builder.dihedrals = model.hinges.iter().map(|hinge| hinge.vertices).collect();
    let hinges = model.hinges.iter().filter_map(|hinge| {
        let terms = hinge.vertices.into_iter().zip(hinge.weights);
        let mobility: f32 =
            terms.map(|(vertex, weight)| inverse_mass(vertex) * weight * weight).sum();
        (mobility > 0.0).then_some(mobility / hinge.compliance)
    });
    let mut squares: Vec<_> = hinges.collect();
    squares.sort_unstable_by(f32::total_cmp);
    if let Some(&median) = squares.get(squares.len() / 2) {
        builder.material.bend_softness = spring(median, 1.0);
    }

    // So do all cells: this one gives the whole body the right loss of volume under a pressure.
    builder.cells = model.cells.iter().map(|cell| cell.vertices).collect();
    builder.cell_model = SoftBodyCellModel::Volume;
    let mobility = model.cells.iter().flat_map(|cell| {
        let [a, b, c, d] = cell.vertices;
        [[a, b, c, d], [b, c, d, a], [c, d, a, b], [d, a, b, c]].map(|[tip, base @ ..]| {
            let [a, b, c] = base.map(|vertex| rest[vertex as usize]);
            inverse_mass(tip) * ((b - a).cross(c - a) / 6.0).length_squared()
        })
    });
    let compliance = model.cells.iter().map(|cell| cell.compliance).sum();
    builder.material.volume_softness = spring(mobility.sum(), compliance);

    // A wire takes the place of the faces in collisions; see `add_faces`.
    builder.surface = model.mesh.triangles().to_vec();
    builder.wire = if builder.surface.is_empty() {
        builder.edges.clone()
    } else {
        model.mesh.rope_edges().to_vec()
    };
    builder.self_contacts = model.self_collision;
    builder.particle_radius = 0.5 * model.material.thickness;
    builder.particle_settings.gravity_scale = model.gravity_scale;
    builder
}

/// Rapier has no gas, only a spring on the enclosed volume. This one has the gas's pressure and
/// stiffness at `volume`, when its target is twice that.
pub(super) fn gas_spring(
    energy: f32,
    volume: f32,
    gradients: &[Vec3],
    inverse_masses: &[f32],
) -> SpringCoefficients<f32> {
    let terms = gradients.iter().zip(inverse_masses);
    let mobility: f32 = terms.map(|(gradient, inverse)| inverse * gradient.length_squared()).sum();
    SpringCoefficients::new((mobility * energy).sqrt() / (volume * TAU), 0.0)
}
