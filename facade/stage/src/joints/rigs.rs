//! Keeping the angular momentum of a rig that floats free.
//!
//! The inertia that a light link is given acts against the world, and so puts a torque on its rig.
//! Turning the whole rig back by that much changes none of its joints.

use glam::{DMat3, DVec3};

use super::system::System;
use crate::body::Body;
use crate::cholesky::{join, split};

/// Sums over the bodies of one rig, about the island's origin.
#[derive(Clone, Copy, Debug)]
struct Rig {
    mass: f64,
    moment: DVec3,
    inertia: DMat3,
    /// The angular momentum that its joints gave it.
    gain: DVec3,
}

/// The inertia of a unit mass at an offset.
fn offset_inertia(offset: DVec3) -> DMat3 {
    DMat3::from_diagonal(DVec3::splat(offset.length_squared()))
        - DMat3::from_cols(offset * offset.x, offset * offset.y, offset * offset.z)
}

#[derive(Debug, Default)]
pub(super) struct Rigs {
    /// A forest over the nodes. The entry after the last stands for all that is held.
    parents: Vec<usize>,
    sums: Vec<Rig>,
}

impl Rigs {
    fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    fn unite(&mut self, first: usize, second: usize) {
        let roots = [first, second].map(|node| self.root(node));
        self.parents[roots[0].min(roots[1])] = roots[0].max(roots[1]);
    }

    /// Finds which nodes are joined to each other, and which to something that holds them.
    pub(super) fn find(&mut self, system: &System) {
        let held = system.nodes.len();
        self.parents.clear();
        self.parents.extend(0..=held);
        for element in &system.elements {
            let mut nodes = element.nodes.iter().map(|&(_, node)| node);
            let is_free = element.is_internal() && nodes.len() == element.ends.len();
            let first = if is_free { nodes.next().unwrap_or(held) } else { held };
            nodes.for_each(|node| self.unite(first, node));
        }
        for (index, _) in system.nodes.iter().enumerate().filter(|(_, node)| node.free != [1.0; 6])
        {
            self.unite(index, held);
        }
    }

    /// Takes out of each free rig the angular momentum that the last solve gave it.
    pub(super) fn balance(&mut self, system: &mut System, bodies: &mut [Body]) {
        let held = system.nodes.len();
        let empty = Rig { mass: 0.0, moment: DVec3::ZERO, inertia: DMat3::ZERO, gain: DVec3::ZERO };
        if !system.stops.is_empty() || (0..held).all(|node| self.root(node) == held) {
            return;
        }
        self.sums.clear();
        self.sums.resize(held + 1, empty);
        for (index, (node, velocity)) in system.nodes.iter().zip(&system.velocities).enumerate() {
            let (root, place) = (self.root(index), bodies[node.body].frame.position.as_dvec3());
            let ([linear, angular], rig) = (node.gain(velocity), &mut self.sums[root]);
            rig.mass += node.mass;
            rig.moment += place * node.mass;
            rig.inertia += node.inertia + offset_inertia(place) * node.mass;
            rig.gain += angular + place.cross(linear);
        }
        for rig in self.sums.iter_mut().filter(|rig| rig.mass > 0.0) {
            rig.moment /= rig.mass;
            let inertia = rig.inertia - offset_inertia(rig.moment) * rig.mass;
            // From here on, the centre of mass and the spin that undoes the gain.
            rig.gain = inertia.try_inverse().map_or(DVec3::ZERO, |inverse| inverse * -rig.gain);
        }
        for (index, (node, velocity)) in
            system.nodes.iter_mut().zip(&mut system.velocities).enumerate()
        {
            let (root, body) = (self.root(index), &mut bodies[node.body]);
            if root != held {
                let (Rig { moment: center, gain: spin, .. }, [linear, angular]) =
                    (self.sums[root], split(velocity));
                *velocity = join(
                    linear + spin.cross(body.frame.position.as_dvec3() - center),
                    angular + spin,
                );
                body.twist = node.write(velocity);
            }
        }
    }
}
