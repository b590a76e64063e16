//! The poses of many bodies, as plain numbers.

use anyphys::glam::Mat4;
use anyphys::{BodyId, Pose, Result};

type PoseOf<'a> = &'a dyn Fn(BodyId) -> Result<Pose>;

pub(crate) fn poses(bodies: &[BodyId], pose_of: PoseOf<'_>) -> Result<Vec<[f32; 7]>> {
    each(bodies, pose_of, |Pose { position: at, rotation }| {
        [at.x, at.y, at.z, rotation.x, rotation.y, rotation.z, rotation.w]
    })
}

pub(crate) fn matrices(bodies: &[BodyId], pose_of: PoseOf<'_>) -> Result<Vec<[f32; 16]>> {
    each(bodies, pose_of, |pose| {
        Mat4::from_rotation_translation(pose.rotation, pose.position).to_cols_array()
    })
}

fn each<T>(bodies: &[BodyId], pose_of: PoseOf<'_>, form: fn(Pose) -> T) -> Result<Vec<T>> {
    let mut all = Vec::with_capacity(bodies.len());
    for &id in bodies {
        all.push(form(pose_of(id)?));
    }
    Ok(all)
}
