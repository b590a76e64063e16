// Lets kinematic bodies carry soft ones. Jolt reads the velocity only of a dynamic obstacle, so a
// moving kinematic one is listed as dynamic, with infinite mass.
#pragma once

#include "bridge.h"

#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/SoftBody/SoftBodyContactListener.h>

namespace anyphys {

class Carriers final : public SoftBodyContactListener {
public:
    explicit Carriers(const PhysicsSystem &system) : mSystem(system) {}

    // Called by the one job that is filling the soft body's list of obstacles.
    SoftBodyValidateResult OnSoftBodyContactValidate(const Body &soft, const Body &rigid,
                                                     SoftBodyContactSettings &) override;

private:
    const PhysicsSystem &mSystem;
};

} // namespace anyphys
