// The two places at which Jolt lets the adapter into a soft body's step.
#pragma once

#include "bridge.h"

#include <Jolt/Physics/SoftBody/SoftBodyContactListener.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace anyphys {

// Combines a soft body's friction coefficient with a collider's. Called from Jolt's worker threads.
struct SoftFriction {
    const void *context;
    float (*combine)(const void *context, float own, const Part *collider);
};

class SoftListener final : public SoftBodyContactListener {
public:
    SoftListener(const PhysicsSystem &system, const SoftFriction &friction, float dt)
        : mSystem(system), mFriction(friction), mDeltaTime(dt) {}

    // Lists a rigid body among the soft body's obstacles, in Jolt's place; see soft_obstacles.cpp.
    SoftBodyValidateResult OnSoftBodyContactValidate(const Body &soft, const Body &rigid,
                                                     SoftBodyContactSettings &) override;

    // Runs after the last iteration, and repeats the step of a crushed solid; see soft_cells.cpp.
    void OnSoftBodyContactAdded(const Body &soft, const SoftBodyManifold &) override;

private:
    const PhysicsSystem &mSystem;
    SoftFriction mFriction;
    float mDeltaTime;
};

// During a step, one job at a time may change these: the one that calls the listener.
inline SoftBodyMotionProperties &soft_motion_of(const Body &soft) {
    return *static_cast<SoftBodyMotionProperties *>(const_cast<Body &>(soft).GetMotionProperties());
}

// Keeps what is needed to repeat the coming step of a body with tetrahedra.
void remember_soft_start(SoftBodyMotionProperties &motion);

// Gives a soft body's obstacles back the velocities that they had before it pushed them.
void reset_soft_obstacles(SoftBodyMotionProperties &motion);

} // namespace anyphys
