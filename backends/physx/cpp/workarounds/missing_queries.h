// Queries against one shape, for the cases that PhysX's scene queries do not answer.
//
// In `PxGeometryQuery::sweep`.
// Fails without it: `query/cast_of_every_shape`.
#pragma once

#include "foundation/PxPlane.h"
#include "../geometry.h"

namespace anyphys {

struct Placed {
    const PxGeometry &geometry;
    PxTransform pose;
};

// A point on the target with its outward normal. `distance` is a depth for overlaps, and `triangle`
// is in PhysX's numbering.
struct Touch {
    float distance = 0.0f;
    PxVec3 point = PxVec3(0.0f);
    PxVec3 normal = PxVec3(0.0f);
    PxU32 triangle = NO_TRIANGLE;
};

inline PxPlane planeOf(const PxTransform &pose) { return PxPlane(pose.p, pose.q.getBasisVector0()); }

// The deepest overlap of a convex shape with any target.
bool findOverlap(const Placed &convex, const Placed &target, Touch &touch);

// Sweeps a convex shape against any target. An overlap at the start gives only distance zero.
bool sweepConvex(const Placed &convex, const PxVec3 &direction, float maxDistance, const Placed &target,
                 Touch &touch);

// The target's point that is nearest to `point`, if within `maxDistance`. Sets no normal.
bool findClosestPoint(const PxVec3 &point, float maxDistance, const Placed &target, Touch &touch);

} // namespace anyphys
