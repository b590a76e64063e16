//! What a snapshot holds. These types, and the descriptors in them, are the stored format: a new
//! field needs a default, and none may be renamed or removed.

use anyphys_core::internal::metered;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::character::Stride;
use crate::rigid::Clock;
use crate::vehicle::Tread;
use crate::{
    ArticulationDesc, ArticulationId, BodyDesc, BodyId, Capability, CharacterDesc, CharacterId,
    ColliderId, Contact, ContactEnd, FieldDesc, FieldId, JointDesc, JointId, Pose, SensorVisit,
    SoftBodyDesc, SoftBodyId, SoftSolver, TerrainDesc, TerrainId, VehicleDesc, VehicleId,
    WaterDesc, WaterId, WorldDesc,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Contents {
    pub(super) settings: WorldDesc,
    /// The tag in its ids.
    pub(super) tag: u16,
    pub(super) clock: Clock,
    #[serde(deserialize_with = "metered")]
    pub(super) bodies: Vec<StoredBody>,
    #[serde(deserialize_with = "metered")]
    pub(super) articulations: Vec<Owning<ArticulationId, ArticulationDesc>>,
    #[serde(deserialize_with = "metered")]
    pub(super) characters: Vec<Owning<CharacterId, CharacterDesc>>,
    #[serde(deserialize_with = "metered")]
    pub(super) joints: Vec<Stored<JointId, JointDesc>>,
    #[serde(deserialize_with = "metered")]
    pub(super) vehicles: Vec<Stored<VehicleId, VehicleDesc>>,
    #[serde(deserialize_with = "metered")]
    pub(super) soft_bodies: Vec<Stored<SoftBodyId, SoftBodyDesc>>,
    #[serde(deserialize_with = "metered", skip_serializing_if = "Vec::is_empty")]
    pub(super) fields: Vec<Stored<FieldId, FieldDesc>>,
    #[serde(deserialize_with = "metered", skip_serializing_if = "Vec::is_empty")]
    pub(super) waters: Vec<Stored<WaterId, WaterDesc>>,
    #[serde(deserialize_with = "metered", skip_serializing_if = "Vec::is_empty")]
    pub(super) terrains: Vec<Owning<TerrainId, TerrainDesc>>,
    #[serde(deserialize_with = "metered")]
    pub(super) ignored_pairs: Vec<[BodyId; 2]>,
    /// What the next step was going to do and to report.
    #[serde(deserialize_with = "metered")]
    pub(super) pending: Vec<Pending>,
    #[serde(deserialize_with = "metered")]
    pub(super) contacts: Vec<StoredContact>,
    /// Pairs of a sensor and its visitor.
    #[serde(deserialize_with = "metered")]
    pub(super) visits: Vec<[ColliderId; 2]>,
    pub(super) unused: UnusedIds,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored<I, D> {
    pub(super) id: I,
    pub(super) desc: D,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredBody {
    pub(super) id: BodyId,
    #[serde(deserialize_with = "metered")]
    pub(super) colliders: Vec<ColliderId>,
    pub(super) desc: BodyDesc,
}

/// An object that creates bodies of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Owning<I, D> {
    pub(super) id: I,
    #[serde(deserialize_with = "metered")]
    pub(super) bodies: Vec<OwnedBody>,
    pub(super) desc: D,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwnedBody {
    pub(super) id: BodyId,
    #[serde(deserialize_with = "metered")]
    pub(super) colliders: Vec<ColliderId>,
    pub(super) sleeping: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) enum Pending {
    Load {
        body: BodyId,
        force: Vec3,
        torque: Vec3,
    },
    Target {
        body: BodyId,
        pose: Pose,
    },
    /// An impulse on a link.
    Kick {
        body: BodyId,
        impulse: Vec3,
        turning: Vec3,
    },
    /// A kinematic body that reached its target.
    Stop(BodyId),
    /// A body that fell asleep or woke.
    SleepChanged(BodyId),
    ContactEnded(ContactEnd),
    SensorExited(SensorVisit),
    Stride(CharacterId, Stride),
    Treads(VehicleId, #[serde(deserialize_with = "metered")] Vec<Tread>),
    /// One for each vertex.
    SoftForces(SoftBodyId, #[serde(deserialize_with = "metered")] Vec<Vec3>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredContact {
    pub(super) colliders: [ColliderId; 2],
    /// Whether its begin event went out.
    pub(super) announced: bool,
    pub(super) force: f32,
    pub(super) contact: Contact,
}

/// For each kind, the ids that are handed out next, and the slots that are used up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct UnusedIds {
    pub(super) bodies: Unused<BodyId>,
    pub(super) colliders: Unused<ColliderId>,
    pub(super) articulations: Unused<ArticulationId>,
    pub(super) characters: Unused<CharacterId>,
    pub(super) joints: Unused<JointId>,
    pub(super) vehicles: Unused<VehicleId>,
    pub(super) soft_bodies: Unused<SoftBodyId>,
    pub(super) fields: Unused<FieldId>,
    pub(super) waters: Unused<WaterId>,
    pub(super) terrains: Unused<TerrainId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "I: Deserialize<'de>"))]
pub(super) struct Unused<I> {
    #[serde(deserialize_with = "metered")]
    pub(super) next: Vec<I>,
    #[serde(deserialize_with = "metered")]
    pub(super) retired: Vec<u32>,
}

impl<I> Default for Unused<I> {
    fn default() -> Self {
        Self { next: Vec::new(), retired: Vec::new() }
    }
}

impl Contents {
    /// The bodies that terrains, articulations and characters create, in the order of creation.
    pub(super) fn owned_bodies(&self) -> impl Iterator<Item = &OwnedBody> {
        let links = self.articulations.iter().flat_map(|articulation| &articulation.bodies);
        let chunks = self.terrains.iter().flat_map(|terrain| &terrain.bodies);
        chunks.chain(links).chain(self.characters.iter().flat_map(|character| &character.bodies))
    }

    pub(super) fn capabilities(&self) -> Vec<Capability> {
        let mut needed = self.settings.required.clone();
        needed.extend(self.bodies.iter().flat_map(|body| body.desc.capabilities()));
        needed.extend(self.articulations.iter().flat_map(|stored| stored.desc.capabilities()));
        needed.extend(self.characters.first().map(|_| Capability::Characters));
        needed.extend(self.fields.first().map(|_| Capability::Fields));
        needed.extend(self.waters.first().map(|_| Capability::Water));
        needed.extend(self.terrains.first().map(|_| Capability::Terrain));
        needed.extend(self.joints.iter().flat_map(|joint| joint.desc.kind.capabilities()));
        needed.extend(self.vehicles.iter().flat_map(|vehicle| vehicle.desc.capabilities()));
        for Stored { desc, .. } in &self.soft_bodies {
            needed.extend(desc.capabilities());
            needed.extend(
                (desc.solver == SoftSolver::Engine).then_some(Capability::EngineSoftBodies),
            );
        }
        needed.sort_unstable();
        needed.dedup();
        needed
    }
}
