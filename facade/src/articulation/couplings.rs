//! Mimic joints and tendons of articulations whose links run on ordinary joints.

use super::ArticulationRecord;
use crate::backend::{CouplingSpec, CouplingTerm, Gains};
use crate::body::body_slot;
use crate::world::AsBackend;
use crate::{ArticulationId, Error, Result, World};

impl World {
    /// Takes an articulation's couplings out of the engine and, if `present`, makes them anew.
    pub(super) fn send_couplings(&mut self, id: ArticulationId, present: bool) -> Result<()> {
        let record = &mut self.state.articulations.records[id];
        if !record.emulated || (record.tree.mimics.is_empty() && record.tree.tendons.is_empty()) {
            return Ok(());
        }
        let (backend, slots) = (self.backend.get_mut(), &mut self.state.joints.slots);
        let engine = backend.info().engine;
        record.is_stage_alone = self.state.desc.corrections && backend.couplings_mut().is_none();
        if record.is_stage_alone {
            return Ok(());
        }
        let missing = || Error::engine_failed(engine, "it has neither articulations nor couplings");
        let backend = backend.couplings_mut().ok_or_else(missing)?;
        while let Some(&slot) = record.couplings.last() {
            backend.remove_coupling(slot)?;
            slots.release(slot);
            record.couplings.pop();
        }
        if present && record.enabled {
            for spec in record.coupling_specs().collect::<Vec<_>>() {
                record.couplings.push(slots.fill(|slot| backend.create_coupling(slot, &spec))?);
            }
        }
        Ok(())
    }
}

impl ArticulationRecord {
    pub(super) fn coupling_specs(&self) -> impl Iterator<Item = CouplingSpec> {
        let term = |&(index, weight): &(u32, f32)| {
            let (index, link) = (index as usize, &self.tree.links[index as usize]);
            let bodies = [link.parent, index + 1].map(|body| body_slot(self.bodies[body]));
            CouplingTerm::new(
                bodies,
                link.frames,
                link.motion(),
                self.tree.positions[index],
                weight,
            )
        };
        let mimics = self.tree.mimics.iter().map(move |mimic| {
            let terms = [(mimic.follower, 1.0), (mimic.leader, -mimic.ratio)];
            CouplingSpec::new(terms.iter().map(term).collect(), mimic.offset, None)
        });
        let tendons = self.tree.tendons.iter().map(move |tendon| {
            let (terms, spring) =
                (tendon.terms.iter(), Gains::new(tendon.stiffness, tendon.damping));
            CouplingSpec::new(terms.map(term).collect(), tendon.rest_length, Some(spring))
        });
        mimics.chain(tendons)
    }
}
