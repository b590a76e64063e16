//! Water: volumes of fluid in which bodies float. It comes to the engine as loads.

mod api;
mod buoyancy;
mod desc;
mod hooks;
mod light;
mod surface;
mod view;

use std::sync::Arc;

use anyphys_core::internal::Id;
use anyphys_core::validate::Validate;

pub use self::desc::{WaterDesc, WaterEdit, Waves};
use self::light::LightBodies;
use self::surface::WaterRecord;
pub use self::surface::WaterSample;
pub use self::view::{Water, WaterMut, WaterView};
use crate::extension::Others;
use crate::rigid::Rigid;
use crate::store::{Arena, IdOrder, Regions};
use crate::{Capability, Error, Result, WaterId};

/// The volumes of water of a world.
#[derive(Clone, Debug)]
pub(crate) struct Waters {
    records: Arena<WaterId, WaterRecord>,
    regions: Regions,
    light: LightBodies,
}

impl Waters {
    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<WaterId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<WaterId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    pub(crate) fn descs(&self) -> impl Iterator<Item = (WaterId, WaterDesc)> {
        self.records.iter().map(|(id, record)| (id, WaterDesc::clone(&record.desc)))
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub(crate) fn desc(&self, id: WaterId) -> &WaterDesc {
        &self.records[id].desc
    }

    pub(crate) fn create(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        desc: WaterDesc,
    ) -> Result<WaterId> {
        rigid.require(Capability::Water)?;
        let id = self.records.insert(WaterRecord::new(Arc::new(desc.validated()?)))?;
        self.place(id);
        self.wake(rigid, others, id, None).map(|()| id)
    }

    pub(crate) fn remove(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: WaterId,
    ) -> Result<()> {
        self.records.get(id)?;
        self.wake(rigid, others, id, None)?;
        self.regions.remove(id.index());
        self.records.remove(id).map(drop)
    }

    fn edit(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: WaterId,
        edit: WaterEdit,
    ) -> Result<()> {
        let before = &self.records[id];
        let (mut desc, only_waves) =
            (WaterDesc::clone(&before.desc), matches!(edit, WaterEdit::SetHeights(_)));
        match edit {
            WaterEdit::SetDesc(new) => desc = new,
            WaterEdit::SetPose(pose) => desc.pose = pose,
            WaterEdit::SetFlow(flow) => desc.flow = flow,
            WaterEdit::SetHeights(heights) => {
                let flat = || Error::not_allowed("set the heights", "the water has no `waves`");
                desc.waves.as_mut().ok_or_else(flat)?.heights = heights;
            }
        }
        let record = WaterRecord::new(Arc::new(desc.validated()?));
        if record.desc == before.desc {
            return Ok(());
        }
        let band =
            only_waves.then(|| [record.trough.min(before.trough), record.crest.max(before.crest)]);
        if !only_waves {
            self.wake(rigid, others, id, None)?;
        }
        self.records[id] = record;
        self.place(id);
        self.wake(rigid, others, id, band)
    }

    fn place(&mut self, id: WaterId) {
        let record = &self.records[id];
        self.regions.insert(id.index(), record.desc.half_extents.map(|_| record.bounds(None)));
    }

    /// Wakes what is in it, or only what is within a `band` of heights in its frame.
    fn wake(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: WaterId,
        band: Option<[f32; 2]>,
    ) -> Result<()> {
        let bounds = self.records[id].bounds(band);
        rigid.wake_within(&mut others.and(self), &bounds, None)
    }
}
