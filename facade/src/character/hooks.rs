//! The part that characters take in what a world does.

use glam::Vec3;

use super::Characters;
use super::probe::core_pose;
use super::shove::Pushers;
use crate::extension::{Extension, Others};
use crate::hash::StateHasher;
use crate::rigid::{Notice, Observer, Owner, Rigid, storable};
use crate::store::Arena;
use crate::{BodyId, Bounds, CharacterDesc, Result};

impl Extension for Characters {
    fn new(tag: u16) -> Self {
        Self { records: Arena::new(tag), touches: Vec::new(), pushers: Pushers::default() }
    }

    fn validate(&self, rigid: &Rigid) {
        self.records.validate();
        let bodies = rigid.bodies();
        assert_eq!(
            bodies.len() - bodies.visible_count(),
            self.records.len(),
            "a hidden body has no character"
        );
        for (id, record) in self.records.iter() {
            let found =
                bodies.get(record.body).map(|body| (body.owner, body.enabled, &body.colliders[..]));
            let expected = (Owner::Character(id), record.desc.enabled, &[record.collider][..]);
            assert_eq!(found.ok(), Some(expected), "the hidden body of {id:?}");
        }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.records.iter().for_each(|(id, record)| record.hash(id, hasher));
    }

    fn shift_origin(&mut self, _: &Rigid, offset: Vec3) {
        for record in self.records.values_mut() {
            record.desc.position = storable(record.desc.position - offset);
            record.footing.iter_mut().for_each(|footing| footing.ground.point -= offset);
            record.hits.iter_mut().for_each(|hit| hit.point -= offset);
            record.pushes.iter_mut().for_each(|push| push.point -= offset);
        }
    }

    fn occupied(&self) -> Option<Bounds> {
        let descs = self.records.iter().map(|(_, record)| &record.desc);
        let points =
            |desc: &CharacterDesc| [desc.position, core_pose(desc, desc.position).position];
        Bounds::around(descs.filter(|desc| desc.enabled).flat_map(points))
    }

    fn before_substep(&mut self, rigid: &mut Rigid, others: &Others<'_>, dt: f32) -> Result<()> {
        for record in self.records.values_mut().filter(|record| record.desc.enabled) {
            record.footing = record.footing.and_then(|footing| footing.renewed(rigid));
            record.sense(rigid, others.earlier(), others.earlier(), dt);
        }
        self.plan_knocks(rigid, dt)?;
        self.plan_shoves(rigid, dt)?;
        self.for_each(|characters, id| characters.prepare(rigid, id, dt))
    }

    fn after_substep(&mut self, rigid: &mut Rigid, others: &mut Others<'_>, dt: f32) -> Result<()> {
        self.for_each(|characters, id| characters.advance(rigid, others, id, dt))
    }

    fn body_escaped(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        body: BodyId,
    ) -> Result<()> {
        let owner = rigid.bodies()[body].owner.character();
        owner.map_or(Ok(()), |id| self.disable_escaped(rigid, others, id))
    }
}

/// Characters never sleep, and look at their surroundings anew in each substep.
impl Observer for Characters {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        let Notice::Lift(body, lift) = notice else { return Ok(()) };
        let Some(id) = rigid.bodies()[body].owner.character() else { return Ok(()) };
        let desc = &mut self.records[id].desc;
        if rigid.check_inside("position", desc.position + lift).is_ok() {
            desc.position += lift;
            rigid.move_body(body, core_pose(desc, desc.position))?;
            self.find_footing(rigid, id)?;
        }
        Ok(())
    }
}
