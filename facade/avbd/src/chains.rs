//! Ropes, each solved as one block.
//!
//! A sweep carries a pull one vertex further, which is too slow for a long rope with a heavy load.
//! But a rope's Hessian is block tridiagonal, so a Newton step for all of it costs about one sweep.

use anyphys_core::backend::SoftModel;
use glam::{DMat3, DVec3, Vec3A};

use crate::body::Load;
use crate::constraint::{CHAIN_CORRECTION, CHAIN_PENALTY};
use crate::layout::Layout;

/// A vertex, and the spring to the next one; the last of a chain has one with no mass.
#[derive(Clone, Copy, Default)]
struct Segment {
    place: usize,
    length: f32,
    compliance: f32,
    /// The reduced mass of its ends, in kg.
    mass: f32,
    /// Its multiplier, in newtons.
    tension: f32,
    /// As for any spring, the stiffness and length with which it pulls in this substep.
    stiffness: f64,
    goal: f64,
    /// What the way down the chain leaves for the way back.
    direction: DVec3,
    excess: f64,
    coupling: DMat3,
    shift: DVec3,
}

/// All of a body's chains, end to end.
#[derive(Clone)]
pub(crate) struct Chains(Vec<Segment>);

impl Chains {
    pub(crate) fn new(model: &SoftModel, layout: &Layout) -> Self {
        let segments = layout.chains.iter().map(|&(place, spring)| {
            let segment = Segment { place: place as usize, ..Segment::default() };
            let Some(spring) = spring.map(|index| model.springs[index as usize]) else {
                return segment;
            };
            let mobility: f32 =
                spring.vertices.map(|at| model.masses[at as usize].recip()).iter().sum();
            let (length, compliance) = (spring.length, spring.compliance);
            Segment { length, compliance, mass: mobility.recip(), ..segment }
        });
        Self(segments.collect())
    }

    /// Readies the chains for a substep of `1 / rate` seconds from `positions`.
    pub(crate) fn begin(&mut self, positions: &[Vec3A], rate: f32) {
        for index in 1..self.0.len() {
            let next = positions[self.0[index].place];
            let segment = &mut self.0[index - 1];
            let inertia = segment.mass * rate * rate;
            let penalty = inertia * CHAIN_PENALTY;
            segment.stiffness = (penalty / (1.0 + penalty * segment.compliance)).into();
            // A spring that is too stiff to swing sheds an old error slowly, and not as speed.
            let hardness = (1.0 + inertia * segment.compliance).recip();
            let length = positions[segment.place].as_dvec3().distance(next.as_dvec3());
            let error = length - f64::from(segment.length + segment.compliance * segment.tension);
            segment.goal =
                f64::from(segment.length) + error * f64::from(hardness * (1.0 - CHAIN_CORRECTION));
        }
    }

    /// Takes one Newton step, in `f64` since the stiffness dwarfs the inertia.
    pub(crate) fn solve(&mut self, positions: &mut [Vec3A], loads: &[Load], freedom: &[f32]) {
        // The Hessian and the force that the chain so far puts on the next vertex.
        let (mut handed, mut pull) = (DMat3::ZERO, DVec3::ZERO);
        for index in 0..self.0.len() {
            let next = self.0.get(index + 1).unwrap_or(&self.0[index]).place;
            let segment = &mut self.0[index];
            let offset = positions[next].as_dvec3() - positions[segment.place].as_dvec3();
            let length = offset.length().max(1e-9);
            let direction = if length > 1e-9 { offset / length } else { DVec3::X };
            (segment.direction, segment.excess) = (direction, length - segment.goal);
            let sideways = (f64::from(segment.tension.abs()) / length).min(segment.stiffness);
            let along = direction * (segment.stiffness - sideways);
            let spring =
                DMat3::from_cols(along * direction.x, along * direction.y, along * direction.z)
                    + DMat3::from_diagonal(DVec3::splat(sideways));
            let force = direction * (segment.stiffness * segment.excess);

            let load = &loads[segment.place];
            let inverse = if freedom[segment.place] > 0.0 {
                (load.hessian.matrix().as_dmat3() + handed + spring).inverse_or_zero()
            } else {
                DMat3::ZERO
            };
            segment.coupling = inverse * spring;
            segment.shift = inverse * (load.force.as_dvec3() + pull + force);
            (handed, pull) = (spring - spring * segment.coupling, spring * segment.shift - force);
        }
        let mut next = DVec3::ZERO;
        for segment in self.0.iter_mut().rev() {
            let shift = segment.shift + segment.coupling * next;
            // The linear estimate, which is free of the stretch that turning a segment adds.
            let excess = segment.excess + segment.direction.dot(next - shift);
            segment.tension = (segment.stiffness * excess) as f32;
            positions[segment.place] += shift.as_vec3a();
            next = shift;
        }
    }
}
