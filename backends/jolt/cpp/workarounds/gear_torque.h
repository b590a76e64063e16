// A gear or a rack and pinion, as a constraint of one row.
//
// Jolt's GearConstraint gives both wheels the same impulse, so it passes torque on at 1:1 whatever
// the ratio. It and RackAndPinionConstraint also push a kinematic body and crash on a static one.
//
// In `GearConstraintPart::ApplyVelocityStep`.
// Fails without it: `joint/gear`, with the corrections off.
#pragma once

#include "../bridge.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/StateRecorder.h>

namespace anyphys {

// What a constraint made here has no use for.
class UserConstraint : public TwoBodyConstraint {
public:
    UserConstraint(Body &first, Body &second) : TwoBodyConstraint(first, second, Settings()) {}

    EConstraintSubType GetSubType() const override { return EConstraintSubType::User1; }
    Ref<ConstraintSettings> GetConstraintSettings() const override { return new Settings; }
    Mat44 GetConstraintToBody1Matrix() const override { return Mat44::sIdentity(); }
    Mat44 GetConstraintToBody2Matrix() const override { return Mat44::sIdentity(); }
    void NotifyShapeChanged(const BodyID &, Vec3Arg) override {}
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(DebugRenderer *) const override {}
#endif

private:
    struct Settings final : TwoBodyConstraintSettings {
        TwoBodyConstraint *Create(Body &, Body &) const override { return nullptr; }
    };
};

class Gearing final : public UserConstraint {
public:
    // The axes are in the bodies' frames. The second body slides along its axis or turns about it.
    Gearing(Body &first, Body &second, Vec3Arg first_axis, Vec3Arg second_axis, float ratio, bool slides)
        : UserConstraint(first, second), local_first(-ratio * first_axis), local_second(second_axis),
          slides(slides) {}

    void SetupVelocityConstraint(float) override {
        first_row = mBody1->GetRotation() * local_first;
        second_row = mBody2->GetRotation() * local_second;
        first_response = response(*mBody1, first_row, false);
        second_response = response(*mBody2, second_row, slides);
        const float inverse = first_row.Dot(first_response) + second_row.Dot(second_response);
        mass = inverse > FLT_MIN ? 1.0f / inverse : 0.0f;
    }

    void ResetWarmStart() override { total = 0.0f; }

    void WarmStartVelocityConstraint(float ratio) override { apply(total *= ratio); }

    bool SolveVelocityConstraint(float) override {
        const Vec3 second = slides ? mBody2->GetLinearVelocity() : mBody2->GetAngularVelocity();
        const float slip = first_row.Dot(mBody1->GetAngularVelocity()) + second_row.Dot(second);
        const float impulse = -mass * slip;
        total += impulse;
        apply(impulse);
        return impulse != 0.0f;
    }

    bool SolvePositionConstraint(float, float) override { return false; }

    void SaveState(StateRecorder &stream) const override { stream.Write(total); }
    void RestoreState(StateRecorder &stream) override { stream.Read(total); }

private:
    static Vec3 response(const Body &body, Vec3Arg row, bool linear) {
        if (!body.IsDynamic())
            return Vec3::sZero();
        const MotionProperties &motion = *body.GetMotionProperties();
        return linear ? motion.LockTranslation(motion.GetInverseMass() * row)
                      : motion.MultiplyWorldSpaceInverseInertiaByVector(body.GetRotation(), row);
    }

    void apply(float impulse) {
        if (mBody1->IsDynamic())
            mBody1->GetMotionProperties()->AddAngularVelocityStep(impulse * first_response);
        if (mBody2->IsDynamic() && slides)
            mBody2->GetMotionProperties()->AddLinearVelocityStep(impulse * second_response);
        else if (mBody2->IsDynamic())
            mBody2->GetMotionProperties()->AddAngularVelocityStep(impulse * second_response);
    }

    Vec3 local_first, local_second;
    Vec3 first_row, second_row;
    Vec3 first_response, second_response;
    float mass = 0.0f;
    float total = 0.0f;
    bool slides;
};

} // namespace anyphys
