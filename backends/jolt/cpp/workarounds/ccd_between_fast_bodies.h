// Makes Jolt's CCD hold against fast bodies too. Jolt sweeps a body only against the bounds that the
// others had when the step began, and after those without CCD have already moved.
//
// In `PhysicsSystem::JobFindCCDContacts`.
// Fails without it: `body/ccd_head_on`, with the corrections off.
#pragma once

#include "../bridge.h"

#include <algorithm>

namespace anyphys {

inline bool is_swept(const Body &body) {
    return body.IsDynamic() && body.IsRigidBody() &&
           body.GetMotionProperties()->GetMotionQuality() == EMotionQuality::LinearCast;
}

class Sweeps {
public:
    // Before a step: stretches the bounds of each fast body that is about to meet one with CCD over
    // its path. The step computes them anew.
    void widen(PhysicsSystem &system, float dt);

    void clear() { mUnswept.clear(); }

    // Whether one of the two has CCD and the other is fast without it. Jolt's sweep would meet that
    // one where it ends, even from behind, so it must skip the pair and leave it to `anticipate`.
    bool takes_over(const Body &first, const Body &second) const {
        return !mUnswept.empty() && is_swept(first) != is_swept(second) &&
               std::binary_search(mUnswept.begin(), mUnswept.end(),
                                  (is_swept(first) ? second : first).GetID());
    }

    // Adds a contact across the gap to where the two will first meet in this step, if they do. The
    // transforms are those of their centres of mass.
    static void anticipate(const Body &first, const Body &second, Mat44Arg first_transform,
                           Mat44Arg second_transform, float dt, CollideShapeCollector &contacts,
                           const ShapeFilter &filter);

private:
    struct Mover {
        Body *body;
        Vec3 travel;
        AABox path;
        bool meets;
    };

    Array<Mover> mMovers;
    // Sorted: the widened bodies that have no CCD.
    Array<BodyID> mUnswept;
};

} // namespace anyphys
