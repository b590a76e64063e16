// On bodies with one locked rotation, a hinge's row can come to lie along that axis. What is left
// of the row is then rounding, which points anywhere and jams the hinge.
//
// In `HingeRotationConstraintPart::CalculateConstraintProperties`.
// Fails without it: `joint/across_a_locked_rotation`, with the corrections off.
#pragma once

#include "../bridge.h"
#include "../expose.h"

#include <Jolt/Physics/Constraints/SixDOFConstraint.h>

namespace {

using namespace anyphys;

ANYPHYS_EXPOSE(Swings, SixDOFConstraint::mSwingTwistConstraintPart);
ANYPHYS_EXPOSE(SwingY, SwingTwistConstraintPart::mSwingLimitYConstraintPart);
ANYPHYS_EXPOSE(SwingZ, SwingTwistConstraintPart::mSwingLimitZConstraintPart);

// Call it after `inner` is set up for a step.
inline void drop_idle_swings(TwoBodyConstraint &inner, const JointSpec &spec) {
    // The sine of the angle to the locked axis.
    constexpr float cLeastLeverage = 0.02f;
    const ConstraintSpec &constraint = spec.constraint;
    const uint32 locks = constraint.body_locks >> 3;
    if (CountBits(locks) != 1 || constraint.kind != ConstraintKind::Axes || constraint.swings())
        return;
    const Quat frame = inner.GetBody1()->GetRotation() * load(spec.frames[0].rotation);
    auto is_idle = [&](Vec3Arg row) { return 1.0f - Square(row[locks >> 1]) < Square(cLeastLeverage); };
    SwingTwistConstraintPart &swings = static_cast<SixDOFConstraint &>(inner).*member(Swings());
    if (is_idle(frame.RotateAxisY()))
        (swings.*member(SwingY())).Deactivate();
    if (is_idle(frame.RotateAxisZ()))
        (swings.*member(SwingZ())).Deactivate();
}

} // namespace
