// Keeps a slowly rolling ball from driving itself.
//
// In `ContactConstraintManager::GetContactsFromCache`.
// Fails without it: `a_slow_ball_gains_no_speed`.
#pragma once

#include "../bridge.h"

namespace anyphys {

// Jolt reuses the contacts of a pair that moved by under 1 mm. On a ball that rolls so slowly the
// old point is behind the centre, and the floor's push there drives it on.
inline void renew_rolling_contacts(PhysicsSystem &system, float dt) {
    const float reused = system.GetPhysicsSettings().mBodyPairCacheMaxDeltaPositionSq;
    const BodyID *active = system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32 index = 0, count = system.GetNumActiveBodies(EBodyType::RigidBody); index < count; ++index) {
        const Body &body = *system.GetBodyLockInterfaceNoLock().TryGetBody(active[index]);
        const float travel = body.GetLinearVelocity().LengthSq() * dt * dt;
        if (travel > reused || travel < 0.001f * reused)
            continue;
        const Shape &shape = *body.GetShape();
        if (shape.GetSubType() != EShapeSubType::Sphere && shape.GetSubType() != EShapeSubType::Capsule)
            continue;
        const float rolled = body.GetAngularVelocity().LengthSq() * Square(shape.GetInnerRadius() * dt);
        if (abs(rolled - travel) < 0.2f * travel)
            system.GetBodyInterfaceNoLock().InvalidateContactCache(active[index]);
    }
}

} // namespace anyphys
