//! The calls that change a world, as data. This is the stored format of a recording.

use anyphys_core::internal::metered;
use serde::{Deserialize, Serialize};

use crate::{
    ArticulationDesc, ArticulationEdit, ArticulationId, BodyDesc, BodyEdit, BodyId, CharacterDesc,
    CharacterEdit, CharacterId, ColliderDesc, ColliderEdit, ColliderId, FieldDesc, FieldEdit,
    FieldId, JointDesc, JointEdit, JointId, Result, SoftBodyDesc, SoftBodyEdit, SoftBodyId,
    TerrainDesc, TerrainEdit, TerrainId, VehicleDesc, VehicleEdit, VehicleId, WaterDesc, WaterEdit,
    WaterId, World, WorldEdit,
};

/// Each is the `World` method of its name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Call {
    EditWorld(WorldEdit),
    CreateBodies(#[serde(deserialize_with = "metered")] Vec<BodyDesc>),
    EditBody(BodyId, BodyEdit),
    RemoveBodies(#[serde(deserialize_with = "metered")] Vec<BodyId>),
    CreateCollider(BodyId, ColliderDesc),
    EditCollider(ColliderId, ColliderEdit),
    RemoveCollider(ColliderId),
    CreateJoint(JointDesc),
    EditJoint(JointId, JointEdit),
    RemoveJoint(JointId),
    CreateArticulation(ArticulationDesc),
    EditArticulation(ArticulationId, ArticulationEdit),
    RemoveArticulation(ArticulationId),
    CreateCharacter(CharacterDesc),
    EditCharacter(CharacterId, CharacterEdit),
    RemoveCharacter(CharacterId),
    CreateVehicle(VehicleDesc),
    EditVehicle(VehicleId, VehicleEdit),
    RemoveVehicle(VehicleId),
    CreateSoftBody(SoftBodyDesc),
    EditSoftBody(SoftBodyId, SoftBodyEdit),
    RemoveSoftBody(SoftBodyId),
    CreateField(FieldDesc),
    EditField(FieldId, FieldEdit),
    RemoveField(FieldId),
    CreateWater(WaterDesc),
    EditWater(WaterId, WaterEdit),
    RemoveWater(WaterId),
    CreateTerrain(TerrainDesc),
    EditTerrain(TerrainId, TerrainEdit),
    RemoveTerrain(TerrainId),
}

impl Call {
    pub(super) fn make(self, world: &mut World) -> Result<()> {
        match self {
            Self::EditWorld(edit) => world.edit(edit),
            Self::CreateBodies(descs) => world.create_bodies(descs).map(drop),
            Self::EditBody(id, edit) => world.body_mut(id)?.edit(edit),
            Self::RemoveBodies(ids) => world.remove_bodies(ids),
            Self::CreateCollider(body, desc) => world.create_collider(body, desc).map(drop),
            Self::EditCollider(id, edit) => world.collider_mut(id)?.edit(edit),
            Self::RemoveCollider(id) => world.remove_collider(id),
            Self::CreateJoint(desc) => world.create_joint(desc).map(drop),
            Self::EditJoint(id, edit) => world.joint_mut(id)?.edit(edit),
            Self::RemoveJoint(id) => world.remove_joint(id),
            Self::CreateArticulation(desc) => world.create_articulation(desc).map(drop),
            Self::EditArticulation(id, edit) => world.articulation_mut(id)?.edit(edit),
            Self::RemoveArticulation(id) => world.remove_articulation(id),
            Self::CreateCharacter(desc) => world.create_character(desc).map(drop),
            Self::EditCharacter(id, edit) => world.character_mut(id)?.edit(edit),
            Self::RemoveCharacter(id) => world.remove_character(id),
            Self::CreateVehicle(desc) => world.create_vehicle(desc).map(drop),
            Self::EditVehicle(id, edit) => world.vehicle_mut(id)?.edit(edit),
            Self::RemoveVehicle(id) => world.remove_vehicle(id),
            Self::CreateSoftBody(desc) => world.create_soft_body(desc).map(drop),
            Self::EditSoftBody(id, edit) => world.soft_body_mut(id)?.edit(edit),
            Self::RemoveSoftBody(id) => world.remove_soft_body(id),
            Self::CreateField(desc) => world.create_field(desc).map(drop),
            Self::EditField(id, edit) => world.field_mut(id)?.edit(edit),
            Self::RemoveField(id) => world.remove_field(id),
            Self::CreateWater(desc) => world.create_water(desc).map(drop),
            Self::EditWater(id, edit) => world.water_mut(id)?.edit(edit),
            Self::RemoveWater(id) => world.remove_water(id),
            Self::CreateTerrain(desc) => world.create_terrain(desc).map(drop),
            Self::EditTerrain(id, edit) => world.terrain_mut(id)?.edit(edit),
            Self::RemoveTerrain(id) => world.remove_terrain(id),
        }
    }
}
