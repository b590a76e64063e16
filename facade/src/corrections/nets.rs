//! The nets of joints that are too dense for the stage. Finding that out costs several times the
//! engine's step, so it is remembered for as long as their joints stay the same.

use anyphys_core::internal::Id;
use rustc_hash::FxHashMap;

use super::Substep;
use crate::joint::Handling;
use crate::store::SlotSet;
use crate::{BodyId, BodyKind};

#[derive(Clone, Debug, Default)]
pub(super) struct Nets {
    bodies: SlotSet,
    /// Of those bodies' joints, when they were found.
    signature: u64,
}

impl Nets {
    #[inline]
    pub(super) fn contains(&self, slot: u32) -> bool {
        self.bodies.contains(slot)
    }

    /// Notes each group of joined bodies among an island's `members` that is too dense by itself.
    pub(super) fn add(&mut self, substep: Substep<'_>, members: &[BodyId]) {
        self.review(substep);
        let (bodies, mut numbers) = (substep.state.bodies(), FxHashMap::default());
        for &first in members {
            if numbers.contains_key(&first) {
                continue;
            }
            numbers.insert(first, 0);
            let (mut group, mut joints, mut next) = (vec![first], Vec::new(), 0);
            while let Some(&body) = group.get(next) {
                let partners = substep.areas.joints.partners(body);
                for other in partners.filter(|&other| bodies[other].kind == BodyKind::Dynamic) {
                    let number = *numbers.entry(other).or_insert_with(|| {
                        group.push(other);
                        group.len() as u32 - 1
                    });
                    joints.push([next as u32, number]);
                }
                next += 1;
            }
            // What the engine cannot hold is closed after its step, whatever that costs.
            let is_engines = |&id: &BodyId| {
                !bodies[id].is_link() && substep.handling(id, &bodies[id]) != Handling::StageAlone
            };
            if group.iter().all(is_engines) && anyphys_stage::is_too_dense(group.len(), &joints) {
                group.iter().for_each(|body| self.bodies.set(body.index(), true));
            }
        }
        self.signature = self.sign(substep);
    }

    /// Forgets them all, if one is awake and their joints have changed.
    pub(super) fn review(&mut self, substep: Substep<'_>) {
        let mut awake = substep.state.bodies().awake().iter();
        if self.bodies.len() > 0
            && awake.any(|slot| self.contains(slot))
            && self.sign(substep) != self.signature
        {
            self.bodies.clear();
        }
    }

    fn sign(&self, substep: Substep<'_>) -> u64 {
        let bodies = self.bodies.iter().filter_map(|slot| substep.state.bodies().at(slot));
        let own = bodies.filter(|(_, body)| body.is_simulated()).flat_map(|(id, body)| {
            let partners = substep.areas.joints.partners(id).map(BodyId::to_bits);
            partners.chain([id.to_bits(), substep.handling(id, body) as u64])
        });
        own.fold(0, |all, one| (all ^ one).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26))
    }
}
