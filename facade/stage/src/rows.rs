//! The contact points of a pair as constraint rows, and one Gauss-Seidel sweep over them.

use glam::Vec3A;
use smallvec::SmallVec;

use crate::body::{Body, Mobility, Twist};
use crate::conjugate::Search;

/// A contact point. Impulses and forces act on the second body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    /// From each centre of mass to that body's point, in metres.
    pub(crate) levers: [Vec3A; 2],
    /// In metres; negative where they overlap.
    pub(crate) gap: f32,
    /// The least speed at which the two must part, in m/s.
    pub(crate) target: f32,
    /// Of the present solve, in N·s.
    pub(crate) normal_impulse: f32,
    pub(crate) friction_impulse: Vec3A,
    /// What it bore in the last substep, in newtons.
    pub(crate) force: Vec3A,
    /// In kg.
    pub(crate) normal_mass: f32,
    friction_mass: f32,
    normal_search: Search<f32>,
    friction_search: Search<Vec3A>,
}

/// The points of a pair, which share a normal and a material.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    /// Indices into the island's bodies.
    pub(crate) bodies: [usize; 2],
    /// From the first to the second.
    pub(crate) normal: Vec3A,
    pub(crate) friction: f32,
    /// The velocity of the second body over the first at which nothing slips, in m/s.
    pub(crate) belt: Vec3A,
    pub(crate) rows: SmallVec<[Row; 4]>,
}

impl Row {
    pub(crate) fn new(levers: [Vec3A; 2], gap: f32) -> Self {
        Self { levers, gap, ..Self::default() }
    }

    /// The second body's velocity less the first's, at this point.
    #[inline]
    pub(crate) fn velocity(&self, [first, second]: [&Twist; 2]) -> Vec3A {
        second.at(self.levers[1]) - first.at(self.levers[0])
    }

    /// The energy of what the last sweep changed, in J.
    pub(crate) fn change(&self) -> f32 {
        let energy = |squared: f32, mass: f32| if mass > 0.0 { squared / mass } else { 0.0 };
        let normal = self.normal_search.change(self.normal_impulse);
        let friction = self.friction_search.change(self.friction_impulse);
        energy(normal * normal, self.normal_mass)
            + energy(friction.length_squared(), self.friction_mass)
    }

    #[inline]
    fn push(&self, mobilities: &[Mobility; 2], twists: &mut [Twist; 2], impulse: Vec3A) {
        mobilities[0].push(&mut twists[0], self.levers[0], -impulse);
        mobilities[1].push(&mut twists[1], self.levers[1], impulse);
    }
}

impl Patch {
    /// How fast a point closes, in m/s.
    pub(crate) fn closing(&self, row: &Row, bodies: &[Body]) -> f32 {
        -row.velocity(self.bodies.map(|body| &bodies[body].twist)).dot(self.normal)
    }

    /// Readies the rows for a solve that starts from the impulse of their force over `warm` seconds.
    pub(crate) fn prepare(&mut self, bodies: &mut [Body], warm: f32) {
        let mobilities = self.bodies.map(|body| bodies[body].mobility);
        let mut twists = self.bodies.map(|body| bodies[body].twist);
        let (across, along) = self.normal.any_orthonormal_pair();
        for row in &mut self.rows {
            let answer = |first, second| {
                mobilities[0].between(row.levers[0], first, second)
                    + mobilities[1].between(row.levers[1], first, second)
            };
            // One mass for all tangents, the lightest, so that sliding has no preferred direction.
            let (a, b, c) = (answer(across, across), answer(along, along), answer(across, along));
            let tangent = 0.5 * (a + b + (a - b).abs()) + c.abs();
            let mass = |answer: f32| if answer > 1e-20 { answer.recip() } else { 0.0 };
            (row.normal_mass, row.friction_mass) =
                (mass(answer(self.normal, self.normal)), mass(tangent));

            let impulse = row.force * warm;
            row.normal_impulse = impulse.dot(self.normal).max(0.0);
            row.friction_impulse = impulse.reject_from_normalized(self.normal);
            row.normal_search = Search::new(row.normal_impulse);
            row.friction_search = Search::new(row.friction_impulse);
            row.push(
                &mobilities,
                &mut twists,
                self.normal * row.normal_impulse + row.friction_impulse,
            );
        }
        [bodies[self.bodies[0]].twist, bodies[self.bodies[1]].twist] = twists;
    }

    /// One sweep over the velocities. Returns the largest change that it made, in m/s.
    pub(crate) fn sweep(&mut self, bodies: &mut [Body]) -> f32 {
        let mut twists = self.bodies.map(|body| bodies[body].twist);
        let mobilities = self.bodies.map(|body| bodies[body].mobility);
        let mut change = self.sweep_normals(&mobilities, &mut twists);
        for row in &mut self.rows {
            let limit = self.friction * row.normal_impulse;
            if limit == 0.0 && row.friction_impulse == Vec3A::ZERO || row.friction_mass == 0.0 {
                continue;
            }
            let slip =
                (row.velocity(twists.each_ref()) - self.belt).reject_from_normalized(self.normal);
            let mut total = row.friction_impulse - slip * row.friction_mass;
            let length = total.length();
            if length > limit {
                total *= limit / length;
            }
            let added = total - std::mem::replace(&mut row.friction_impulse, total);
            row.push(&mobilities, &mut twists, added);
            change = change.max(added.abs().max_element() / row.friction_mass);
        }
        [bodies[self.bodies[0]].twist, bodies[self.bodies[1]].twist] = twists;
        change
    }

    /// Adds to the impulse of one row, and starts its search anew.
    pub(crate) fn add_impulse(&mut self, bodies: &mut [Body], row: usize, impulse: Vec3A) {
        let mut twists = self.bodies.map(|body| bodies[body].twist);
        let (row, normal) = (&mut self.rows[row], impulse.dot(self.normal));
        row.normal_impulse += normal;
        row.friction_impulse += impulse - self.normal * normal;
        row.normal_search = Search::new(row.normal_impulse);
        row.friction_search = Search::new(row.friction_impulse);
        row.push(&self.bodies.map(|body| bodies[body].mobility), &mut twists, impulse);
        [bodies[self.bodies[0]].twist, bodies[self.bodies[1]].twist] = twists;
    }

    /// Takes the stride of the [conjugate gradients](crate::conjugate) after a sweep.
    pub(crate) fn stride(&mut self, bodies: &mut [Body], beta: f32) {
        let mut twists = self.bodies.map(|body| bodies[body].twist);
        let mobilities = self.bodies.map(|body| bodies[body].mobility);
        for row in &mut self.rows {
            let normal = row.normal_search.stride(&mut row.normal_impulse, beta);
            let friction = row.friction_search.stride(&mut row.friction_impulse, beta);
            row.push(&mobilities, &mut twists, self.normal * normal + friction);
        }
        [bodies[self.bodies[0]].twist, bodies[self.bodies[1]].twist] = twists;
    }

    /// One sweep over the nudges, which know no friction.
    pub(crate) fn sweep_nudges(&mut self, bodies: &mut [Body]) -> f32 {
        let mut twists = self.bodies.map(|body| bodies[body].nudge);
        let change =
            self.sweep_normals(&self.bodies.map(|body| bodies[body].mobility), &mut twists);
        [bodies[self.bodies[0]].nudge, bodies[self.bodies[1]].nudge] = twists;
        change
    }

    #[inline]
    fn sweep_normals(&mut self, mobilities: &[Mobility; 2], twists: &mut [Twist; 2]) -> f32 {
        let mut change = 0.0_f32;
        for row in &mut self.rows {
            let lack = row.target - row.velocity(twists.each_ref()).dot(self.normal);
            let added = (lack * row.normal_mass).max(-row.normal_impulse);
            if added != 0.0 {
                row.normal_impulse += added;
                row.push(mobilities, twists, self.normal * added);
                change = change.max(added.abs() / row.normal_mass);
            }
        }
        change
    }
}
