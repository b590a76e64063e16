//! Springs, and the sweep that moves the vertices.

use anyphys_core::backend::SoftModel;
use glam::Vec3A;
use rayon::prelude::*;
use wide::f32x4;

use crate::body::Load;
use crate::constraint::*;
use crate::lanes::{self, LANES, Vectors};
use crate::layout::Layout;

/// How many blocks one task takes. Fewer than two tasks' worth stay on one thread.
pub(crate) const BLOCKS_A_TASK: usize = 128;

/// A spring in each lane.
#[derive(Clone, Copy, Default)]
struct Batch {
    ends: [[u32; LANES]; 2],
    length: f32x4,
    compliance: f32x4,
    /// The reduced mass of its ends, in kg; 0 in an idle lane.
    mass: f32x4,
    multiplier: f32x4,
    penalty: f32x4,
    /// The length that this substep aims at: most of an old error is left for later ones.
    goal: f32x4,
}

/// What a sweep needs of a spring: it pulls with `stiffness * (length - slack_length)`.
type Pull = [f32; 2];

#[derive(Clone)]
pub(crate) struct Springs {
    batches: Vec<Batch>,
    pulls: Vec<[Pull; LANES]>,
    /// New positions, while several threads read the old ones.
    moved: Vec<[Vec3A; LANES]>,
}

impl Springs {
    pub(crate) fn new(model: &SoftModel, layout: &Layout) -> Self {
        // At least one idle spring follows the last.
        let batches = (0..=layout.springs.len() / LANES).map(|batch| {
            let springs: [_; LANES] =
                std::array::from_fn(|lane| layout.springs.get(batch * LANES + lane));
            let ends = springs.map(|it| it.map_or([0; 2], |it| layout.place(it.vertices)));
            let mass = |[a, b]: [u32; 2]| {
                (model.masses[a as usize].recip() + model.masses[b as usize].recip()).recip()
            };
            Batch {
                ends: [ends.map(|pair| pair[0]), ends.map(|pair| pair[1])],
                length: springs.map(|it| it.map_or(1.0, |it| it.length)).into(),
                compliance: springs.map(|it| it.map_or(0.0, |it| it.compliance)).into(),
                mass: springs.map(|it| it.map_or(0.0, |it| mass(it.vertices))).into(),
                ..Batch::default()
            }
        });
        let batches: Vec<_> = batches.collect();
        Self { pulls: vec![Default::default(); batches.len()], batches, moved: Vec::new() }
    }

    /// Readies the springs for a substep from `positions`. With `Pass::Last` it first closes the
    /// substep that ended there, and with `Pass::Between` it only updates the multipliers.
    pub(crate) fn update(&mut self, positions: &[Vec3A], rate: f32, pass: Pass, parallel: bool) {
        let update = |(batch, pulls): (&mut Batch, &mut [Pull; LANES])| {
            let [first, second] = batch.ends;
            let length = (Vectors::gather_at(positions, first)
                - Vectors::gather_at(positions, second))
            .length();
            if pass != Pass::First {
                let force = (batch.penalty * (length - batch.goal) + batch.multiplier)
                    / (batch.penalty * batch.compliance + 1.0);
                batch.multiplier = force;
            }
            if pass != Pass::Between {
                batch.penalty *= f32x4::splat(SPRING_MEMORY);
            }
            let least = batch.mass * (SPRING_PENALTY * rate * rate);
            let needed = batch.multiplier.abs() / (batch.length * STRAIN);
            batch.penalty = batch.penalty.fast_max(needed).fast_max(least).fast_min(least * GROWTH);
            let hardness = f32x4::ONE / (batch.penalty * batch.compliance + 1.0);
            if pass != Pass::Between {
                let error = length - batch.length - batch.compliance * batch.multiplier;
                batch.goal = batch.length + error * (1.0 - CORRECTION);
                batch.multiplier *= f32x4::ONE - hardness * LEAK;
            }
            let stiffness = (batch.penalty * hardness).to_array();
            let slack = (batch.goal - batch.multiplier / (batch.penalty + 1e-30)).to_array();
            *pulls = std::array::from_fn(|lane| [stiffness[lane], slack[lane]]);
        };
        if parallel {
            let all = self.batches.par_iter_mut().zip(&mut self.pulls);
            all.with_min_len(8 * BLOCKS_A_TASK).for_each(update);
        } else {
            self.batches.iter_mut().zip(&mut self.pulls).for_each(update);
        }
    }

    /// Moves every free vertex to where its springs and its load balance.
    pub(crate) fn sweep(
        &mut self,
        layout: &Layout,
        positions: &mut [Vec3A],
        loads: &[Load],
        freedom: &[f32],
        parallel: bool,
    ) {
        let pulls = self.pulls.as_flattened();
        let (loads, freedom) = (loads.as_chunks::<LANES>().0, freedom.as_chunks::<LANES>().0);
        let solve = |block: usize, positions: &[Vec3A]| {
            let own = Vectors::gather(positions.as_chunks::<LANES>().0[block]);
            let [a, b, c, d] = &loads[block];
            let mut force = Vectors::gather([a.force, b.force, c.force, d.force]);
            let [a, b, c, d] = [&a.hessian, &b.hessian, &c.hessian, &d.hessian];
            let mut diagonal = Vectors::gather([a.diagonal, b.diagonal, c.diagonal, d.diagonal]);
            let mut sides = Vectors::gather([a.sides, b.sides, c.sides, d.sides]);
            let mut across = f32x4::ZERO;
            for link in &layout.links[layout.blocks[block].clone()] {
                let pull = |lane: usize| pulls[link.springs[lane] as usize];
                let [a, b, c, d] = [pull(0), pull(1), pull(2), pull(3)];
                let stiffness = f32x4::from_array([a[0], b[0], c[0], d[0]]);
                let slack = f32x4::from_array([a[1], b[1], c[1], d[1]]);
                let offset = own - Vectors::gather_at(positions, link.neighbours);
                let inverse = f32x4::ONE / offset.length();
                // Tension for each metre of length, which also resists moving sideways.
                let tension = stiffness - stiffness * slack * inverse;
                let sideways = tension.abs().fast_min(stiffness);
                force = force - offset * tension;
                across += sideways;
                let Vectors([x, y, z]) = offset;
                let Vectors(scaled) = offset * ((stiffness - sideways) * inverse * inverse);
                for (axis, (same, next)) in [(x, y), (y, z), (z, x)].into_iter().enumerate() {
                    diagonal.0[axis] += scaled[axis] * same;
                    sides.0[axis] += scaled[axis] * next;
                }
            }
            diagonal.0.iter_mut().for_each(|entry| *entry += across);
            let share = f32x4::from_array(freedom[block]) * OVER_RELAXATION;
            (own - lanes::solve(diagonal, sides, force) * -share).scatter()
        };
        // No vertex of a colour reads another's position, so both ways give the same bits.
        for colour in &layout.colours {
            if parallel && colour.len() >= 2 * BLOCKS_A_TASK {
                let blocks = colour.clone().into_par_iter().with_min_len(BLOCKS_A_TASK);
                blocks.map(|block| solve(block, positions)).collect_into_vec(&mut self.moved);
                positions.as_chunks_mut().0[colour.clone()].copy_from_slice(&self.moved);
            } else {
                for block in colour.clone() {
                    positions.as_chunks_mut().0[block] = solve(block, positions);
                }
            }
        }
    }
}
