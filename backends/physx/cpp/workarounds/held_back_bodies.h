// After its CCD pass PhysX renews the bounds only of bodies with CCD, though the pass also holds back
// those that they hit, and reports only each body's first hit. Queries would look for those where
// they would have got to, so they are put in their place anew.
//
// In `Scene::postCCDPass`.
// Fails without it: `queries_find_what_a_ccd_body_held_back`.
#pragma once

#include <algorithm>

#include "PxContactModifyCallback.h"
#include "PxRigidDynamic.h"
#include "foundation/PxArray.h"
#include "foundation/PxMutex.h"

namespace anyphys {

class HeldBack {
public:
    // From any worker, for each hit of the pass.
    void note(const physx::PxContactModifyPair &pair) {
        const physx::PxMutex::ScopedLock lock(mutex);
        for (const physx::PxRigidActor *actor : pair.actor)
            if (const auto *body = actor->is<physx::PxRigidDynamic>())
                bodies.pushBack(const_cast<physx::PxRigidDynamic *>(body));
    }

    // After the step.
    void renew() {
        using namespace physx;
        const auto bySlot = [](const PxActor *a, const PxActor *b) { return a->userData < b->userData; };
        std::sort(bodies.begin(), bodies.end(), bySlot);
        for (PxRigidDynamic *body : bodies) {
            const PxTransform pose = body->getGlobalPose();
            const PxRigidBodyFlags renewed = PxRigidBodyFlag::eENABLE_CCD | PxRigidBodyFlag::eKINEMATIC;
            if (!(body->getRigidBodyFlags() & renewed) && pose.isValid())
                body->setGlobalPose(pose, false);
        }
        bodies.clear();
    }

private:
    physx::PxMutex mutex;
    physx::PxArray<physx::PxRigidDynamic *> bodies;
};

} // namespace anyphys
