//! What the rows' impulses do beyond moving the bodies: they stiffen light links, break joints, and
//! are reported.

use glam::DVec3;

use super::element::Element;
use super::row::{Law, Row};
use super::system::System;
use super::{Joints, Pass};
use crate::body::Body;
use crate::cholesky::{Vec6, add_scaled, split};

/// The inertia that a link is given for each `h² K`. The least that is stable is 3/8.
const STIFFENING: f64 = 0.75;
/// A pass goes on with a load up to this many times the one that it stiffened for.
const MARGIN: f64 = 1.6;
const MOST_STIFFENINGS: u32 = 6;
/// So many joints break one by one in a pass, the most overloaded first, and then all at once.
const SINGLE_BREAKS: u32 = 4;
const MOST_BREAKS: u32 = 8;
/// A rope counts as no shorter than this, in metres.
const SHORTEST_ROPE: f64 = 0.01;

impl System {
    /// What some rows of a joint give its second body, about that one's frame.
    fn impulse(&self, element: &Element, counts: impl Fn(&Row) -> bool) -> [DVec3; 2] {
        let mut sum = Vec6::default();
        for row in element.rows.clone().filter(|&row| counts(&self.rows[row])) {
            if let Some(side) = self.sides(element, row).last() {
                add_scaled(&mut sum, side, self.rows[row].impulse);
            }
        }
        let [linear, angular] = split(&sum);
        [linear, angular - element.arms[1].cross(linear)]
    }

    /// The size of the linear and of the angular impulse that turn with an element's bodies.
    fn tension(&self, element: &Element) -> [f64; 2] {
        let counts = |row: &Row| match row.law {
            Law::Hard(_) => !(row.coordinate.turns() && element.is_hampered),
            Law::Soft(..) | Law::Drive { .. } => !row.coordinate.turns(),
            Law::Brace => false,
        };
        if element.is_coupling() {
            [0.0; 2]
        } else {
            self.impulse(element, counts).map(DVec3::length)
        }
    }
}

impl Joints {
    /// Finds the inertia that each node needs under `impulses`.
    fn find_demands(&mut self, impulses: &impl Fn(&System, &Element) -> [f64; 2]) {
        let system = &self.system;
        self.demands.clear();
        self.demands.resize(system.nodes.len(), 0.0);
        for element in system.elements.iter().filter(|it| it.broken.is_none() && !it.is_coupling())
        {
            let [linear, angular] = impulses(system, element);
            for &(end, node) in &element.nodes {
                self.demands[node] +=
                    STIFFENING * self.time * (linear * element.arms[end].length() + angular);
            }
        }
    }

    /// The mass that a rope needs across it under an impulse, if the element is one.
    fn bracing(&self, element: &Element, impulse: impl FnOnce() -> f64) -> Option<(f64, Row)> {
        let last = self.system.rows[element.rows.clone()].last()?;
        (matches!(last.law, Law::Brace) && last.mass > 0.0)
            .then(|| (STIFFENING * self.time * impulse() / element.span.max(SHORTEST_ROPE), *last))
    }

    /// How many times over the present impulses load the link or rope that is least fit for them.
    pub(super) fn overload(&mut self) -> f64 {
        self.find_demands(&System::tension);
        let links = self.system.nodes.iter().zip(&self.demands);
        let ropes = self.system.elements.iter().filter_map(|element| {
            let (demand, row) = self.bracing(element, || self.system.tension(element)[0])?;
            Some(demand / (row.mass + row.stiffness))
        });
        links.map(|(node, demand)| demand / node.capacity()).chain(ropes).fold(0.0, f64::max)
    }

    /// Stiffens for the present impulses if they need it. Returns whether they did.
    pub(super) fn stiffen(&mut self) -> bool {
        // A nudge that is still too much is shortened instead.
        let (most, scale) =
            if self.pass == Pass::Step { (MOST_STIFFENINGS, 1.3) } else { (2, 4.0) };
        let is_needed = self.stiffenings < most && self.overload() > MARGIN;
        if is_needed {
            self.stiffenings += 1;
            self.stiffen_for(System::tension, scale);
            self.system.change_matrix();
        }
        is_needed
    }

    /// Gives links and ropes what they need under `scale` times `impulses`, unless they have it.
    pub(super) fn stiffen_for(
        &mut self,
        impulses: impl Fn(&System, &Element) -> [f64; 2],
        scale: f64,
    ) {
        self.find_demands(&impulses);
        let nodes = self.system.nodes.iter_mut().zip(&self.demands);
        nodes.for_each(|(node, demand)| node.stiffen(scale * demand));
        for element in &self.system.elements {
            if let Some((demand, _)) = self.bracing(element, || impulses(&self.system, element)[0])
            {
                for row in &mut self.system.rows[element.rows.end - 2..element.rows.end] {
                    row.stiffness = row.stiffness.max(scale * demand - row.mass).min(row.rigid);
                }
            }
        }
    }

    /// Breaks the joints whose impulses would pass their strength: they give up to that, and no more.
    /// Returns whether there were any.
    pub(super) fn break_overloaded(&mut self) -> bool {
        let (system, dt) = (&mut self.system, self.dt);
        let excess = |system: &System, element: &Element| {
            if element.broken.is_some() || element.strength == [f64::INFINITY; 2] {
                return 0.0;
            }
            let impulse = system.impulse(element, |_| true);
            let share = |part: usize| {
                (element.given[part] + impulse[part]).length() / (element.strength[part] * dt)
            };
            share(0).max(share(1))
        };
        let worst = system.elements.iter().map(|it| excess(system, it)).fold(0.0, f64::max);
        if worst <= 1.0 || self.breaks >= MOST_BREAKS {
            return false;
        }
        self.breaks += 1;
        for index in 0..system.elements.len() {
            let element = &system.elements[index];
            let share = excess(system, element);
            if share <= 1.0 || share < worst && self.breaks <= SINGLE_BREAKS {
                continue;
            }
            let impulse = system.impulse(element, |_| true);
            let left = |part: usize| {
                (element.strength[part] * dt - element.given[part].length())
                    / impulse[part].length()
            };
            let kept = left(0).min(left(1)).clamp(0.0, 1.0);
            // A steady load that broke it late in the step would have gone on to the end.
            let load = [0, 1].map(|part| {
                let [mean, now] =
                    [(element.given[part] + impulse[part]) / dt, impulse[part] / self.time];
                let is_steady = self.time > 0.05 * dt && now.length() > mean.length();
                if is_steady { now } else { mean }
            });
            system.rows[element.rows.clone()]
                .iter_mut()
                .for_each(|row| row.freeze(row.impulse * kept));
            system.elements[index].broken = Some(load);
            if self.breaks <= SINGLE_BREAKS {
                break;
            }
        }
        system.change_matrix();
        true
    }

    /// Books the impulses of a pass. A load settles to what the joint bore within `memory` seconds.
    pub(crate) fn book(&mut self, bodies: &mut [Body], memory: f32) {
        if self.pass == Pass::Step && !self.is_empty() {
            self.rigs.balance(&mut self.system, bodies);
        }
        let (system, span) = (&mut self.system, self.time.max(memory.into()));
        for index in 0..system.elements.len() {
            let element = &system.elements[index];
            let (impulse, tension) = (system.impulse(element, |_| true), system.tension(element));
            let element = &mut system.elements[index];
            for part in 0..2 {
                element.given[part] += impulse[part];
                if self.pass == Pass::Step {
                    element.load[part] += (tension[part] - element.load[part] * self.time) / span;
                }
            }
        }
        for row in system.rows.iter_mut().filter(|row| row.mass > 0.0) {
            match self.pass {
                Pass::Step => row.kept = row.state,
                Pass::Hit | Pass::Nudge(_) => row.spent += row.impulse.abs(),
            }
        }
    }
}
