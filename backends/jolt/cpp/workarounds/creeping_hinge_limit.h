// Jolt mends a passed limit by turning each body about its own centre, and then mends the pivot,
// which turns a light body on a long arm nearly all the way back. Far outside, that takes minutes.
//
// In `HingeConstraint::SolvePositionConstraint`.
// Fails without it: `joint/links_beyond_their_limits`, with the corrections off.
#pragma once

#include "../expose.h"
#include "../wrench.h"

#include <Jolt/Physics/Constraints/HingeConstraint.h>

namespace {

using namespace anyphys;

ANYPHYS_EXPOSE(HingeAngle, HingeConstraint::mTheta);

// Swings the body on `side` round the hinge. `pivot` and `axis` are relative to its centre of mass.
inline bool swing_toward_limit(const HingeConstraint &hinge, int side, Vec3Arg pivot, Vec3Arg axis,
                               float baumgarte) {
    // In radians: what is left to Jolt, and the most that one iteration aims to mend.
    constexpr float cNear = 0.002f, cFar = 0.25f;
    const float angle = hinge.*member(HingeAngle());
    const float beyond = angle - Clamp(angle, hinge.GetLimitsMin(), hinge.GetLimitsMax());
    if (abs(beyond) < cNear)
        return false;
    // The range is centred on zero, so the nearer end is the one on the angle's own side.
    const float turn = baumgarte * Clamp(beyond, -cFar, cFar) * (side == 1 ? -1.0f : 1.0f);
    Body &body = side == 1 ? *hinge.GetBody2() : *hinge.GetBody1();
    Body &other = side == 1 ? *hinge.GetBody1() : *hinge.GetBody2();
    const Wrench row = swinging(body, body.GetCenterOfMassTransform() * pivot, body.GetRotation() * axis);
    const Wrench back = recoil(row, body, other);
    const Wrench own_step = response_to(row, body), other_step = response_to(back, other);
    const float inverse_mass = row.dot(own_step) + back.dot(other_step);
    if (!(inverse_mass > FLT_MIN))
        return false;
    displace(body, own_step * (turn / inverse_mass));
    displace(other, other_step * (turn / inverse_mass));
    return true;
}

} // namespace
