//! Hinges, cells and gas: the elements that are evaluated between sweeps.

use anyphys_core::backend::SoftModel;
use glam::Vec3A;

use crate::body::Load;
use crate::constraint::*;
use crate::lanes::Symmetric;
use crate::layout::Layout;

/// Gas that is squeezed below this share of its volume pushes no harder.
const LEAST_GAS_VOLUME: f32 = 0.05;

/// Keeps a weighted sum of four positions, which is normal to its two faces and as long as the
/// chord of their angle. That is linear in the positions, and far cheaper than the angle.
#[derive(Clone)]
struct Hinge {
    places: [u32; 4],
    weights: [f32; 4],
    multiplier: Vec3A,
    goal: Vec3A,
    /// The sum's length at rest, signed by the normal.
    rest: f32,
    compliance: f32,
    /// The mass that the sum has, in kg·m².
    inertia: f32,
    penalty: f32,
    hardness: f32,
}

#[derive(Clone)]
struct Cell {
    places: [u32; 4],
    volume: f32,
    compliance: f32,
    /// The mass that the volume has, in kg/m⁴.
    inertia: f32,
    multiplier: f32,
    penalty: f32,
    goal: f32,
}

#[derive(Clone)]
pub(crate) struct Elements {
    hinges: Vec<Hinge>,
    cells: Vec<Cell>,
    /// The hinges' part of each vertex's Hessian, which is the same in all directions.
    pub(crate) bending: Vec<f32>,
    gas_gradients: Vec<Vec3A>,
}

#[inline]
pub(crate) fn at<const N: usize>(positions: &[Vec3A], places: [u32; N]) -> [Vec3A; N] {
    std::array::from_fn(|corner| positions[places[corner] as usize])
}

impl Hinge {
    #[inline]
    fn sum(&self, [a, b, c, d]: [Vec3A; 4]) -> Vec3A {
        (b - a) * self.weights[1] + (c - a) * self.weights[2] + (d - a) * self.weights[3]
    }

    fn normal([a, b, c, d]: [Vec3A; 4]) -> Vec3A {
        let normals = [(b - a).cross(c - a), (d - a).cross(b - a)];
        (normals[0].normalize_or_zero() + normals[1].normalize_or_zero()).normalize_or_zero()
    }
}

/// A tetrahedron's signed volume, whose sign is what turns an inverted one back, and its gradients.
#[inline]
fn measure([a, b, c, d]: [Vec3A; 4]) -> (f32, [Vec3A; 4]) {
    let [b, c, d] = [b - a, c - a, d - a];
    let sides = [c.cross(d) / 6.0, d.cross(b) / 6.0, b.cross(c) / 6.0];
    (sides[0].dot(b), [-sides[0] - sides[1] - sides[2], sides[0], sides[1], sides[2]])
}

impl Elements {
    pub(crate) fn new(model: &SoftModel, layout: &Layout) -> Self {
        let rest = |vertices: [u32; 4]| vertices.map(|v| model.mesh.vertices()[v as usize].into());
        let inertia = |vertices: [u32; 4], squares: [f32; 4]| {
            let terms = vertices.into_iter().zip(squares);
            terms
                .map(|(vertex, square)| square / model.masses[vertex as usize])
                .sum::<f32>()
                .recip()
        };
        let hinges = model.hinges.iter().map(|source| {
            let mut hinge = Hinge {
                places: layout.place(source.vertices),
                weights: source.weights,
                multiplier: Vec3A::ZERO,
                goal: Vec3A::ZERO,
                rest: 0.0,
                compliance: source.compliance,
                inertia: inertia(source.vertices, source.weights.map(|weight| weight * weight)),
                penalty: 0.0,
                hardness: 0.0,
            };
            let corners = rest(source.vertices);
            let chord = hinge.sum(corners).dot(Hinge::normal(corners));
            hinge.rest = if chord.abs() > 1e-4 { chord } else { 0.0 };
            // The chord of a sharp fold grows more slowly than its angle.
            hinge.compliance *= (1.0 - 0.25 * chord * chord).max(0.1);
            hinge
        });
        let cells = model.cells.iter().map(|cell| Cell {
            places: layout.place(cell.vertices),
            volume: cell.volume,
            compliance: cell.compliance,
            inertia: inertia(
                cell.vertices,
                measure(rest(cell.vertices)).1.map(Vec3A::length_squared),
            ),
            multiplier: 0.0,
            penalty: 0.0,
            goal: 0.0,
        });
        Self {
            hinges: hinges.collect(),
            cells: cells.collect(),
            bending: vec![0.0; layout.vertices.len()],
            gas_gradients: Vec::new(),
        }
    }

    /// Readies the elements for a substep of `1 / rate` seconds from `positions`.
    pub(crate) fn begin(&mut self, positions: &[Vec3A], rate: f32) {
        if !self.hinges.is_empty() {
            self.bending.fill(0.0);
        }
        for hinge in &mut self.hinges {
            let corners = at(positions, hinge.places);
            let rest =
                if hinge.rest == 0.0 { Vec3A::ZERO } else { Hinge::normal(corners) * hinge.rest };
            hinge.penalty = hinge.inertia * HINGE_PENALTY * rate * rate;
            hinge.hardness = (1.0 + hinge.penalty * hinge.compliance).recip();
            let error = hinge.sum(corners) - rest - hinge.multiplier * hinge.compliance;
            hinge.goal = rest + error * (1.0 - CORRECTION);
            hinge.multiplier *= 1.0 - hinge.hardness * LEAK;
            let spread: f32 = hinge.weights.iter().map(|weight| weight.abs()).sum();
            for (place, weight) in hinge.places.into_iter().zip(hinge.weights) {
                self.bending[place as usize] +=
                    hinge.penalty * hinge.hardness * spread * weight.abs();
            }
        }
        for cell in &mut self.cells {
            let (least, needed) = (
                cell.inertia * CELL_PENALTY * rate * rate,
                cell.multiplier.abs() / (cell.volume * STRAIN),
            );
            cell.penalty =
                (cell.penalty * PENALTY_MEMORY).max(needed).max(least).min(least * CELL_GROWTH);
            let volume = measure(at(positions, cell.places)).0;
            let error = volume - cell.volume - cell.multiplier * cell.compliance;
            cell.goal = cell.volume + error * (1.0 - CORRECTION);
            cell.multiplier *= 1.0 - LEAK / (1.0 + cell.penalty * cell.compliance);
        }
    }

    /// Updates the multipliers and adds the elements to the loads, as far as `pass` asks.
    pub(crate) fn evaluate(&mut self, positions: &[Vec3A], loads: &mut [Load], pass: Pass) {
        for hinge in &mut self.hinges {
            let pull = (hinge.sum(at(positions, hinge.places)) - hinge.goal) * hinge.penalty;
            if pass != Pass::First {
                hinge.multiplier = (pull + hinge.multiplier) * hinge.hardness;
            }
            if pass != Pass::Last {
                let force = (pull + hinge.multiplier) * hinge.hardness;
                for (place, weight) in hinge.places.into_iter().zip(hinge.weights) {
                    loads[place as usize].force -= force * weight;
                }
            }
        }
        for cell in &mut self.cells {
            let (volume, gradients) = measure(at(positions, cell.places));
            let hardness = (1.0 + cell.penalty * cell.compliance).recip();
            let pull = (volume - cell.goal) * cell.penalty;
            if pass != Pass::First {
                cell.multiplier = (pull + cell.multiplier) * hardness;
            }
            if pass != Pass::Last {
                let force = (pull + cell.multiplier) * hardness;
                // A gradient turns as the other corners move: by a sixth of an edge for each metre.
                let turning = 0.5 * force.abs() * (gradients[0].length() * 6.0).sqrt();
                for (place, gradient) in cell.places.into_iter().zip(gradients) {
                    let load = &mut loads[place as usize];
                    load.force -= gradient * force;
                    let hessian = Symmetric::new(gradient, 4.0 * cell.penalty * hardness, turning);
                    load.hessian.add_scaled(&hessian, 1.0);
                }
            }
        }
    }

    /// Adds gas of `pressure` at `rest_volume` inside `faces` to the loads.
    pub(crate) fn inflate(
        &mut self,
        positions: &[Vec3A],
        faces: &[[u32; 3]],
        pressure: f32,
        rest_volume: f32,
        loads: &mut [Load],
    ) {
        self.gas_gradients.clear();
        self.gas_gradients.resize(positions.len(), Vec3A::ZERO);
        let mut volume = 0.0;
        for &face in faces {
            let [a, b, c] = at(positions, face);
            let share = (b - a).cross(c - a) / 6.0;
            volume += share.dot(a);
            face.iter().for_each(|&place| self.gas_gradients[place as usize] += share);
        }
        let volume = volume.max(LEAST_GAS_VOLUME * rest_volume);
        let pressure = pressure * rest_volume / volume;
        let area: f32 = self.gas_gradients.iter().map(|gradient| gradient.length()).sum();
        for (load, &gradient) in loads.iter_mut().zip(&self.gas_gradients) {
            load.force += gradient * pressure;
            let stiffness = pressure * area / (volume * gradient.length().max(1e-12));
            load.hessian.add_scaled(&Symmetric::new(gradient, stiffness, 0.0), 1.0);
        }
    }
}
