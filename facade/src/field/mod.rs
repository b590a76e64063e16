//! Fields: zones of gravity and wind. They come to the engine as loads.

mod api;
mod desc;
mod hooks;
mod sample;
mod view;
mod wind;

use anyphys_core::internal::{Id, parry_shape};
use anyphys_core::validate::Validate;
use glam::Vec3;
use parry3d::shape::SharedShape;

pub use self::desc::{FieldDesc, FieldEdit, FieldKind};
pub use self::view::{Field, FieldMut, FieldView};
pub(crate) use self::wind::Air;
use crate::extension::Others;
use crate::rigid::{Notice, Observer, Rigid};
use crate::store::{Arena, IdOrder, Regions};
use crate::{BodyId, Bounds, Capability, FieldId, Geometry, Result};

/// A wind that gives a body less than this, in m/s², lets it sleep through every gust.
const BREEZE: f32 = 0.1;

/// The fields of a world.
#[derive(Clone, Debug)]
pub(crate) struct Fields {
    records: Arena<FieldId, FieldRecord>,
    /// The enabled ones.
    regions: Regions,
    /// Impulses and angular impulses on links, which take those only as loads of the next substep.
    kicks: Vec<(BodyId, Vec3, Vec3)>,
}

#[derive(Clone, Debug)]
struct FieldRecord {
    desc: FieldDesc,
    region: Option<SharedShape>,
}

impl FieldRecord {
    fn new(desc: FieldDesc) -> Result<Self> {
        let desc = desc.validated()?;
        Ok(Self { region: desc.region.as_ref().map(parry_shape).transpose()?, desc })
    }

    fn bounds(&self) -> Option<Bounds> {
        let region =
            self.desc.region.as_ref().filter(|it| !matches!(it.geometry(), Geometry::Plane))?;
        Some(region.bounds().transformed(&self.desc.pose).grown(self.desc.fade))
    }
}

impl Fields {
    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<FieldId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<FieldId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    pub(crate) fn descs(&self) -> impl Iterator<Item = (FieldId, FieldDesc)> {
        self.records.iter().map(|(id, record)| (id, record.desc.clone()))
    }

    /// Whether none acts.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.regions.is_empty()
    }

    pub(crate) fn kicks(&self) -> &[(BodyId, Vec3, Vec3)] {
        &self.kicks
    }

    pub(crate) fn kick(&mut self, link: BodyId, impulse: Vec3, turning: Vec3) {
        self.kicks.push((link, impulse, turning));
    }

    pub(crate) fn create(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        desc: FieldDesc,
    ) -> Result<FieldId> {
        rigid.require(Capability::Fields)?;
        let id = self.records.insert(FieldRecord::new(desc)?)?;
        self.place(id);
        self.wake(rigid, others, id).map(|()| id)
    }

    pub(crate) fn remove(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: FieldId,
    ) -> Result<()> {
        self.records.get(id)?;
        self.wake(rigid, others, id)?;
        self.regions.remove(id.index());
        self.records.remove(id).map(drop)
    }

    fn edit(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: FieldId,
        edit: FieldEdit,
    ) -> Result<()> {
        let before = self.records[id].desc.clone();
        let record = FieldRecord::new(match edit {
            FieldEdit::SetDesc(desc) => desc,
            FieldEdit::SetKind(kind) => before.clone().kind(kind),
            FieldEdit::SetPose(pose) => before.clone().pose(pose),
            FieldEdit::SetEnabled(enabled) => before.clone().enabled(enabled),
        })?;
        if record.desc == before.user_data(record.desc.user_data) {
            self.records[id] = record;
            return Ok(());
        }
        self.wake(rigid, others, id)?;
        self.records[id] = record;
        self.place(id);
        self.wake(rigid, others, id)
    }

    fn place(&mut self, id: FieldId) {
        match &self.records[id] {
            record if record.desc.enabled => self.regions.insert(id.index(), record.bounds()),
            _ => self.regions.remove(id.index()),
        }
    }

    fn wake(&mut self, rigid: &mut Rigid, others: &mut Others<'_>, id: FieldId) -> Result<()> {
        let record = &self.records[id];
        if !record.desc.enabled {
            return Ok(());
        }
        let bounds = record.bounds().unwrap_or(rigid.whole_extent());
        let FieldKind::Wind { velocity, density, drag } = record.desc.kind else {
            return rigid.wake_within(&mut others.and(self), &bounds, None);
        };
        let own = Air::new(record.desc.pose.rotation * velocity, density, drag);
        for id in rigid.movable_within(&bounds, None) {
            let body = &rigid.bodies()[id];
            // A calm that shelters a body from another wind matters as much as a wind.
            let others = self
                .blend(body.center_of_mass(), rigid.categories(body), Vec3::ZERO, Some(record))
                .air;
            if [own, others]
                .iter()
                .any(|air| air.load_on(rigid, body, 0.0).force.length() > BREEZE * body.mass.mass)
            {
                rigid.wake_body(id)?;
            }
        }
        others.and(self).notify(rigid, Notice::AirChanged(bounds))
    }
}
