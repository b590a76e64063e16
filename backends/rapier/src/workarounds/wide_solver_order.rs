//! Rapier's wide solver orders the linear locks before the angular ones and its plain solver after,
//! and it does not tell which one took a joint. So the impulses of a joint with both cannot be read.
//!
//! In a tree, such as a ragdoll, the bodies' momentum alone gives the reactions. Any other joint is
//! kept out of the wide solver by a coupled limit, which on a locked axis makes no row.
//!
//! In `JointConstraint::update`.
//! Fails without it: `many_welded_beams_report_their_reactions`.

use anyphys_core::Result;
use anyphys_core::backend::{BodySlot, JointSlot};
use rapier3d::prelude::{GenericJoint, JointAxesMask};
use smallvec::SmallVec;

use crate::Simulation;
use crate::joint::build::bit;
use crate::joint::reaction::is_link;

/// The most joints of a tree. Reading a sleeping one's reaction takes time with their number.
const LARGEST_TREE: usize = 32;

pub(crate) fn keep_out_of_wide_solver(joint: &mut GenericJoint) {
    let linear = (joint.locked_axes & JointAxesMask::LIN_AXES).bits();
    if linear != 0 && joint.locked_axes.intersects(JointAxesMask::ANG_AXES) {
        let axis = bit(linear.trailing_zeros() as usize);
        joint.limit_axes |= axis;
        joint.coupled_axes |= axis;
    }
}

/// Dynamic bodies without locks, whose joints make no loop, not even through the ground.
#[derive(Default)]
pub(crate) struct Tree {
    pub(crate) bodies: SmallVec<[BodySlot; 16]>,
    joints: SmallVec<[JointSlot; 16]>,
}

impl Tree {
    /// The one that a body is in.
    pub(crate) fn around(simulation: &Simulation, body: BodySlot) -> Option<Self> {
        let mut tree = is_free(simulation, body).then(Self::default)?;
        tree.bodies.push(body);
        let mut next = 0;
        while let Some(&body) = tree.bodies.get(next) {
            let handle = simulation.body_handle(body).ok()?;
            if !simulation.bodies[handle].locked_axes().is_empty() {
                return None;
            }
            for &joint in &simulation.joint.bodies.get(body)?.joints {
                if tree.joints.contains(&joint) {
                    continue;
                }
                tree.joints.push(joint);
                let other = partner(simulation, joint, body).filter(|&it| is_free(simulation, it));
                let is_loop = other.is_some_and(|other| tree.bodies.contains(&other));
                tree.bodies.extend(other);
                // One joint may hold it to the ground.
                if is_loop || tree.joints.len() > tree.bodies.len().min(LARGEST_TREE) {
                    return None;
                }
            }
            next += 1;
        }
        Some(tree)
    }
}

/// Whether nothing but joints holds it, as the ground and an articulation's links are held.
fn is_free(simulation: &Simulation, body: BodySlot) -> bool {
    let handle = simulation.body_handle(body);
    handle.is_ok_and(|it| simulation.bodies[it].is_dynamic() && !is_link(simulation, it))
}

fn partner(simulation: &Simulation, joint: JointSlot, body: BodySlot) -> Option<BodySlot> {
    let spec = &simulation.joint.joints.get(joint)?.spec;
    if spec.second == body { spec.first } else { Some(spec.second) }
}

impl Simulation {
    /// Sorts the joints anew around the bodies that gained one, or whose locks changed.
    pub(crate) fn review_trees(&mut self) -> Result<()> {
        let mut open = std::mem::take(&mut self.joint.rejoined);
        open.retain(|&body| is_free(self, body));
        open.sort_unstable();
        open.dedup();
        while let Some(body) = open.pop() {
            if let Some(tree) = Tree::around(self, body) {
                tree.joints
                    .iter()
                    .try_for_each(|&joint| self.set_in_tree(joint, true).map(drop))?;
                continue;
            }
            let joints = self.joint.bodies.get(body).map(|it| it.joints.clone());
            for joint in joints.unwrap_or_default() {
                if self.set_in_tree(joint, false)? {
                    open.extend(partner(self, joint, body).filter(|&it| is_free(self, it)));
                }
            }
        }
        Ok(())
    }

    /// Returns whether that changed it.
    fn set_in_tree(&mut self, joint: JointSlot, is_in_tree: bool) -> Result<bool> {
        let entry = self.joint.joints.find_mut(joint)?;
        let (changes, spec) = (entry.is_in_tree != is_in_tree, entry.spec);
        entry.is_in_tree = is_in_tree;
        if changes {
            self.set_joint(joint, &spec)?;
        }
        Ok(changes)
    }
}
