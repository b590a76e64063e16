//! Changes to Jolt's own files, made on copies while building.

use std::fs;
use std::path::{Path, PathBuf};

use crate::environment::out_directory;
use crate::{Error, Result};

/// Each file with the expressions that are replaced in it.
const AMENDMENTS: [(&str, &[(&str, &str)]); 5] = [
    (
        // Bodies are split at the middle of their extent, so distances that halve again and again
        // overran a stack of 32 levels. Floats can halve 280 times on each axis, twice a level.
        "QuadTree.cpp",
        &[("stack[cStackSize / 4]", "stack[512]"), ("top < cStackSize / 4", "top < 512")],
    ),
    (
        "MeshShape.cpp",
        &[
            // Of the two sides of a double-sided mesh, a soft body must meet the one that faces it.
            (
                "ProcessTriangle(inV0, inV1, inV2);",
                "float before = mClosestDistanceSq; ProcessTriangle(inV0, inV1, inV2); \
                 bool faces = (inV1 - inV0).Cross(inV2 - inV0).Dot(mLocalPosition - inV0) > 0.0f; \
                 if (mClosestDistanceSq < before) mClosestDistanceSq *= faces ? 0.99f : 1.01f;",
            ),
            // Jolt would leave out triangles under a square millimetre. `TriangleMesh` has the say.
            ("tri.IsDegenerate(mTriangleVertices)", "false"),
            ("triangle.IsDegenerate(inSettings.mTriangleVertices)", "false"),
        ],
    ),
    (
        // Where a body's locks leave a row no leverage but for rounding, its mass would be infinite.
        "ContactConstraintManager.cpp",
        &[
            (
                "JPH_NAMESPACE_BEGIN",
                "JPH_NAMESPACE_BEGIN \
                 struct IdleRow : ContactConstraintPart1<EMotionType::Static> { \
                 static void sDrop(ContactConstraintPart1<EMotionType::Static> &row) { \
                 if (row.*&IdleRow::mEffectiveMass > 1e30f) row.Deactivate(); } };",
            ),
            (
                "normal_velocity_bias);",
                "normal_velocity_bias); IdleRow::sDrop(mNonPenetrationConstraint);",
            ),
            ("surface_velocity1);", "surface_velocity1); IdleRow::sDrop(mFrictionConstraint1);"),
            ("surface_velocity2);", "surface_velocity2); IdleRow::sDrop(mFrictionConstraint2);"),
            (
                "SurfaceVelocity.Dot(inWorldSpaceNormal));",
                "SurfaceVelocity.Dot(inWorldSpaceNormal)), IdleRow::sDrop(mAngularFrictionConstraint);",
            ),
            (
                "inv_i2, r2, ws_normal);",
                "inv_i2, r2, ws_normal); IdleRow::sDrop(wcp.mNonPenetrationConstraint);",
            ),
        ],
    ),
    (
        // Jolt would count the mass of a kinematic end.
        "PulleyConstraint.cpp",
        &[(
            "(*mBody1, *mBody2, r1, mWorldSpaceNormal1, r2,",
            "(mBody1->IsDynamic() ? *mBody1 : Body::sFixedToWorld, \
              mBody2->IsDynamic() ? *mBody2 : Body::sFixedToWorld, r1, mWorldSpaceNormal1, r2,",
        )],
    ),
    (
        // The factory would keep every class in a wasm module, and only Jolt's own files need it.
        "RegisterTypes.cpp",
        &[
            ("const RTTI *types[] = {", "\n#ifndef __EMSCRIPTEN__\nconst RTTI *types[] = {"),
            ("(uint)std::size(types));", "(uint)std::size(types));\n#endif"),
        ],
    ),
];

/// The copy to compile in place of one of Jolt's files, if that file is amended.
pub fn amended_jolt_file(file: &Path) -> Result<Option<PathBuf>> {
    let Some((name, changes)) = AMENDMENTS.iter().find(|(name, _)| file.ends_with(name)) else {
        return Ok(None);
    };
    let mut text = fs::read_to_string(file)?;
    for (old, new) in *changes {
        if !text.contains(old) {
            return Err(Error::new(format!("{} lacks `{old}`: is it Jolt 5.6?", file.display())));
        }
        text = text.replace(old, new);
    }
    let copy = out_directory()?.join(name);
    fs::write(&copy, text)?;
    Ok(Some(copy))
}
