//! How a ragdoll lies in a game's skeleton, which may have more bones.

use anyphys_core::validate;
use serde::{Deserialize, Serialize};

use super::RagdollDesc;
use crate::{Error, Pose, Result};

/// A bone of a game's skeleton.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct SkeletonBone {
    /// Its name. Default: empty.
    pub name: String,
    /// The index of its parent, before or after it in the list. Default: none.
    pub parent: Option<u32>,
    /// Its rest pose in its parent's frame, or with no parent in the skeleton's. Default: at that origin.
    pub pose: Pose,
}

impl SkeletonBone {
    /// Gathers the fields.
    pub fn new(name: impl Into<String>, parent: Option<u32>, pose: impl Into<Pose>) -> Self {
        Self { name: name.into(), parent, pose: pose.into() }
    }
}

/// One frame of a skeleton's animation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct SkeletonPose {
    /// The skeleton's frame in world space. Default: the world's.
    pub root: Pose,
    /// Each bone in its parent's frame, or with no parent in the skeleton's.
    pub bones: Vec<Pose>,
}

impl SkeletonPose {
    /// Gathers the fields.
    pub fn new(root: impl Into<Pose>, bones: impl IntoIterator<Item = Pose>) -> Self {
        Self { root: root.into(), bones: bones.into_iter().collect() }
    }
}

/// Which bone of a skeleton each body of a ragdoll follows, from [`RagdollDesc::bind`]. It serves every
/// ragdoll of that description.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RagdollBinding {
    /// The parent of each bone of the skeleton.
    pub parents: Vec<Option<u32>>,
    /// For each body, the index of its bone in the skeleton.
    pub bones: Vec<u32>,
    /// For each body, its pose in that bone's frame.
    pub offsets: Vec<Pose>,
}

impl RagdollDesc {
    /// Binds each of its bones to the skeleton's bone of the same name. The skeleton's rest pose must be
    /// the ragdoll's own, in the same frame; how each bone's axes lie does not matter.
    pub fn bind(&self, skeleton: &[SkeletonBone]) -> Result<RagdollBinding> {
        let mut binding = RagdollBinding {
            parents: skeleton.iter().map(|bone| bone.parent).collect(),
            ..RagdollBinding::default()
        };
        let rest = binding.walk(
            &SkeletonPose::new(Pose::IDENTITY, skeleton.iter().map(|bone| bone.pose)),
            &mut |_, _, pose| pose,
        )?;
        for (index, bone) in self.bones.iter().enumerate() {
            let within = |error: Error| error.within(format_args!("bones[{index}]"));
            let found = skeleton
                .iter()
                .position(|it| it.name == bone.name)
                .filter(|&it| !binding.bones.contains(&(it as u32)));
            let unknown = || {
                Error::invalid(
                    "name",
                    format_args!("{:?}", bone.name),
                    "that of a bone of the skeleton, and used once",
                )
            };
            let (found, own) = (
                found.ok_or_else(unknown).map_err(within)?,
                Pose::new(bone.body.position, bone.body.rotation),
            );
            binding
                .offsets
                .push(rest[found].inverse() * validate::pose("body", own).map_err(within)?);
            binding.bones.push(found as u32);
        }
        Ok(binding)
    }
}

impl RagdollBinding {
    pub(super) fn check(&self, bodies: usize) -> Result<()> {
        for (name, count) in [
            ("binding.bones.len()", self.bones.len()),
            ("binding.offsets.len()", self.offsets.len()),
        ] {
            validate::require(name, count, count == bodies, "the number of the ragdoll's bodies")?;
        }
        for (&bone, &offset) in self.bones.iter().zip(&self.offsets) {
            validate::require(
                "binding.bones",
                bone,
                (bone as usize) < self.parents.len(),
                "indices of the skeleton",
            )?;
            validate::local_pose("binding.offsets", offset)?;
        }
        Ok(())
    }

    /// Each bone's pose in world space, with parents visited first. `place` takes a bone's index, its
    /// parent's pose and the one that `pose` gives it, and returns the one that it is to have.
    pub(super) fn walk(
        &self,
        pose: &SkeletonPose,
        place: &mut dyn FnMut(usize, Pose, Pose) -> Pose,
    ) -> Result<Vec<Pose>> {
        let (count, root) = (self.parents.len(), validate::pose("root", pose.root)?);
        validate::require(
            "bones.len()",
            pose.bones.len(),
            pose.bones.len() == count,
            "that of the skeleton",
        )?;
        let (mut placed, mut path) = (vec![None::<Pose>; count], Vec::new());
        for start in 0..count {
            let mut above = Some(start);
            while let Some(bone) = above.filter(|&bone| placed[bone].is_none()) {
                path.push(bone);
                above = self.parents[bone].map(|parent| parent as usize);
                if let Some(parent) = above.filter(|&parent| parent >= count || path.len() > count)
                {
                    return Err(Error::invalid(
                        "parent",
                        parent,
                        "a bone of the skeleton, with no loop",
                    ));
                }
            }
            let mut parent = above.and_then(|bone| placed[bone]).unwrap_or(root);
            while let Some(bone) = path.pop() {
                let own = validate::local_pose("bones", pose.bones[bone])?;
                parent = place(bone, parent, parent * own);
                placed[bone] = Some(parent);
            }
        }
        Ok(placed.into_iter().flatten().collect())
    }
}
