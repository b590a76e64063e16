// Builds Jolt's constraints from a spec, and measures what they do.
#include "expose.h"
#include "workarounds/creeping_hinge_limit.h"
#include "workarounds/gear_torque.h"
#include "workarounds/jammed_hinge.h"
#include "wrench.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/PulleyConstraint.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

#include <algorithm>
#include <cstring>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(PulleyRow, PulleyConstraint::mIndependentAxisConstraintPart);

using Axis = SixDOFConstraintSettings::EAxis;

SpringSettings spring_of(const Gains &gains) {
    return SpringSettings(ESpringMode::StiffnessAndDamping, gains.stiffness, gains.damping);
}

MotorSettings motor_of(const AxisSpec &axis) {
    MotorSettings motor;
    motor.mSpringSettings = spring_of(axis.drive_gains);
    motor.SetForceLimit(axis.max_effort);
    motor.SetTorqueLimit(axis.max_effort);
    return motor;
}

EMotorState state_of(const AxisSpec &axis) {
    if (!axis.is_driven())
        return EMotorState::Off;
    return axis.is_sprung() ? EMotorState::PositionAndVelocity : EMotorState::Velocity;
}

bool turns(const ConstraintSpec &spec) { return spec.swings() || !spec.axes[3].is_locked(); }

bool cannot_move(const ConstraintSpec &spec) { return (spec.body_locks & 0b000111) == 0b000111; }

// Jolt's hinge and point solve several rows at once. Where the bodies' locks leave such a matrix
// singular but for rounding, its inverse throws them to infinity; those joints get single rows.
bool is_hinge(const ConstraintSpec &spec) {
    const AxisSpec *axes = spec.axes;
    return spec.kind == ConstraintKind::Axes && axes[0].is_locked() && axes[1].is_locked() &&
           axes[2].is_locked() && !axes[3].is_locked() && !spec.swings() &&
           (spec.body_locks & 0b111000) == 0 && !cannot_move(spec);
}

bool has_soft_twist(const ConstraintSpec &spec) {
    return spec.axes[3].travel == Travel::Limited && !spec.axes[3].limit_gains.is_rigid();
}

// A limp shoulder, which Jolt solves faster than the same limits on six axes.
bool is_swing_twist(const ConstraintSpec &spec) {
    const AxisSpec *axes = spec.axes;
    return spec.kind == ConstraintKind::Axes && spec.body_locks == 0 && spec.cone < JPH_PI &&
           axes[0].is_locked() && axes[1].is_locked() && axes[2].is_locked() &&
           axes[3].travel == Travel::Limited && axes[3].min >= -JPH_PI && axes[3].max <= JPH_PI &&
           !has_soft_twist(spec) && axes[4].travel == Travel::Free && axes[5].travel == Travel::Free &&
           !axes[3].is_driven() && !axes[4].is_driven() && !axes[5].is_driven();
}

// A plain ball joint, which takes half the time of the same on six axes.
bool is_point(const ConstraintSpec &spec) {
    const auto is_limp = [](const AxisSpec &axis) {
        return axis.travel == Travel::Free && !axis.is_driven();
    };
    const auto is_locked = [](const AxisSpec &axis) { return axis.is_locked(); };
    return spec.kind == ConstraintKind::Axes && spec.body_locks == 0 && spec.cone >= JPH_PI &&
           std::all_of(spec.axes, spec.axes + 3, is_locked) &&
           std::all_of(spec.axes + 3, spec.axes + 6, is_limp);
}

Vec3 three(const AxisSpec *axes, float AxisSpec::*field) {
    return Vec3(axes[0].*field, axes[1].*field, axes[2].*field);
}

// Whether the one can become the other through setters, which keep the warm start.
bool same_build(const JointSpec &old, const JointSpec &next) {
    const ConstraintSpec &a = old.constraint, &b = next.constraint;
    return std::memcmp(old.frames, next.frames, sizeof old.frames) == 0 &&
           std::memcmp(a.points, b.points, sizeof a.points) == 0 && a.kind == b.kind && a.ratio == b.ratio &&
           is_hinge(a) == is_hinge(b) && turns(a) == turns(b) && is_swing_twist(a) == is_swing_twist(b) &&
           is_point(a) == is_point(b) && (a.cone < JPH_PI) == (b.cone < JPH_PI);
}

void tune(HingeConstraint &hinge, const AxisSpec &axis) {
    const bool limited = axis.travel == Travel::Limited;
    hinge.SetLimits(limited ? axis.min : -JPH_PI, limited ? axis.max : JPH_PI);
    hinge.SetLimitsSpringSettings(spring_of(axis.limit_gains));
    hinge.GetMotorSettings() = motor_of(axis);
    hinge.SetMotorState(state_of(axis));
    hinge.SetTargetAngle(axis.position);
    hinge.SetTargetAngularVelocity(axis.velocity);
}

void tune(SwingTwistConstraint &joint, const ConstraintSpec &spec) {
    joint.SetNormalHalfConeAngle(spec.cone);
    joint.SetPlaneHalfConeAngle(spec.cone);
    joint.SetTwistMinAngle(spec.axes[3].min);
    joint.SetTwistMaxAngle(spec.axes[3].max);
}

void tune(SixDOFConstraint &joint, const ConstraintSpec &spec) {
    float min[6], max[6];
    for (int index = 0; index < 6; ++index) {
        const AxisSpec &axis = spec.axes[index];
        const bool held = spec.held >> index & 1;
        // With all three rotations locked, Jolt itself copes with the bodies' locks.
        const bool frees = index < 3 ? held && cannot_move(spec)
                                     : (held && turns(spec)) || (index == 3 && has_soft_twist(spec));
        const bool limited = axis.travel == Travel::Limited && !frees;
        float reach = axis.is_locked() && !frees ? 0.0f : index < 4 ? FLT_MAX : spec.cone;
        if (reach == 0.0f && index < 3 && cannot_move(spec))
            reach = 1e-6f;
        min[index] = limited ? axis.min : -reach;
        max[index] = limited ? axis.max : reach;
        if (index < 3)
            joint.SetLimitsSpringSettings(Axis(index), spring_of(axis.limit_gains));
        joint.GetMotorSettings(Axis(index)) = motor_of(axis);
        joint.SetMotorState(Axis(index), held ? EMotorState::Off : state_of(axis));
    }
    joint.SetTranslationLimits(Vec3(min[0], min[1], min[2]), Vec3(max[0], max[1], max[2]));
    joint.SetRotationLimits(Vec3(min[3], min[4], min[5]), Vec3(max[3], max[4], max[5]));
    joint.SetTargetPositionCS(three(spec.axes, &AxisSpec::position));
    joint.SetTargetVelocityCS(three(spec.axes, &AxisSpec::velocity));
    joint.SetTargetAngularVelocityCS(three(spec.axes + 3, &AxisSpec::velocity));
    const float *target = spec.target;
    joint.SetTargetOrientationCS(spec.swings() ? Quat(target[0], target[1], target[2], target[3])
                                               : Quat::sRotation(Vec3::sAxisX(), spec.axes[3].position));
}

// One of Jolt's constraints, in a wrapper that sums the velocity it gives a body. Jolt has getters
// for the impulses, but keeps the directions of most of them private.
class Joint final : public UserConstraint {
public:
    Joint(Body &first, Body &second, const JointSpec &spec, bool adapts_iterations)
        : UserConstraint(first, second), spec(spec), adapts_iterations(adapts_iterations) {
        build();
        apply_settings();
    }

    void update(const JointSpec &next) {
        const bool keeps = same_build(spec, next);
        spec = next;
        if (!keeps)
            build();
        apply_settings();
    }

    void NotifyShapeChanged(const BodyID &, Vec3Arg) override {
        build();
        apply_settings();
    }

    void ResetWarmStart() override {
        inner->ResetWarmStart();
        soft_twist.Deactivate();
    }

    void SetupVelocityConstraint(float dt) override {
        inner->SetupVelocityConstraint(dt);
        gauge = pick_gauge();
        linear_change = angular_change = gauge_offset = Vec3::sZero();
        step_length = dt;
        if (point != nullptr) {
            const float mobility = gauge->IsDynamic() ? gauge->GetMotionProperties()->GetInverseMass() : 0.0f;
            point_response = gauge == mBody2 ? mobility : -mobility;
            return;
        }
        drop_idle_swings(*inner, spec);
        set_up_soft_twist(dt);
        gauge_rotation = gauge->GetRotation();
        const Vec3 anchor = mBody2->GetCenterOfMassTransform() * position(1);
        gauge_offset = gauge->GetCenterOfMassPosition() - anchor;
    }

    void WarmStartVelocityConstraint(float ratio) override {
        if (point != nullptr)
            return point->WarmStartVelocityConstraint(ratio);
        measure([&] {
            if (soft_twist.IsActive())
                soft_twist.WarmStart(*mBody1, *mBody2, ratio);
            inner->WarmStartVelocityConstraint(ratio);
            return true;
        });
    }

    bool SolveVelocityConstraint(float dt) override {
        if (point != nullptr) {
            const bool pushed = point->SolveVelocityConstraint(dt);
            linear_change = point->GetTotalLambdaPosition() * point_response;
            return pushed;
        }
        return measure([&] {
            const bool pushed =
                soft_twist.IsActive() &&
                soft_twist.SolveVelocityConstraint(*mBody1, *mBody2, twist_axis, twist_min, twist_max);
            return inner->SolveVelocityConstraint(dt) || pushed;
        });
    }

    bool SolvePositionConstraint(float dt, float baumgarte) override {
        const int side = gauge == mBody2;
        const bool swung =
            has_hard_hinge_limit && swing_toward_limit(static_cast<const HingeConstraint &>(*inner), side,
                                                       position(side), x_axis(side), baumgarte);
        return inner->SolvePositionConstraint(dt, baumgarte) || swung;
    }

    void SaveState(StateRecorder &stream) const override {
        inner->SaveState(stream);
        soft_twist.SaveState(stream);
        stream.Write(gauge == mBody2);
        stream.Write(gauge_rotation);
        for (const Vec3 *value : {&gauge_offset, &linear_change, &angular_change})
            stream.Write(*value);
        stream.Write(step_length);
    }

    void RestoreState(StateRecorder &stream) override {
        inner->RestoreState(stream);
        soft_twist.RestoreState(stream);
        bool gauges_second = gauge == mBody2;
        stream.Read(gauges_second);
        gauge = gauges_second ? mBody2 : mBody1;
        stream.Read(gauge_rotation);
        for (Vec3 *value : {&gauge_offset, &linear_change, &angular_change})
            stream.Read(*value);
        stream.Read(step_length);
    }

    void reaction(Vec3 &force, Vec3 &torque) const {
        force = torque = Vec3::sZero();
        if (step_length == 0.0f || !gauge->IsDynamic() || (gauge != mBody2 && !is_mutual()))
            return;
        const MotionProperties &motion = *gauge->GetMotionProperties();
        const float rate = (gauge == mBody2 ? 1.0f : -1.0f) / step_length;
        if (motion.GetInverseMass() > 0.0f)
            force = linear_change * (rate / motion.GetInverseMass());

        // Locked axes have empty rows, which are filled so that the rest can be inverted.
        Mat44 inverse = motion.GetInverseInertiaForRotation(Mat44::sRotation(gauge_rotation));
        const float scale = inverse.GetDiagonal3().ReduceMax();
        if (scale == 0.0f)
            return;
        inverse = inverse * (1.0f / scale);
        const Vec3 locked = Vec3::sOne() - motion.LockAngular(Vec3::sOne());
        inverse.SetDiagonal3(inverse.GetDiagonal3() + locked);
        Mat44 inertia;
        if (inertia.SetInversed3x3(inverse))
            torque = motion.LockAngular(inertia.Multiply3x3(angular_change) * (rate / scale) +
                                        gauge_offset.Cross(force));
    }

private:
    // Jolt measures from the centre of mass.
    Vec3 position(int side) const {
        const Body &body = side == 0 ? *mBody1 : *mBody2;
        return load(spec.frames[side].position) - body.GetShape()->GetCenterOfMass();
    }

    // Jolt solves a joint's point and its rotation in turn, which converges slowly when the point
    // lies far from the lighter body. Along the axes where the point's place makes no difference to
    // the motion, it is moved to that body.
    Vec3 solver_position(int side, Vec3Arg movable) const {
        Vec3 shift = Vec3::sZero();
        float weights = 0.0f;
        for (int other = 0; other < 2; ++other) {
            const Body &body = other == 0 ? *mBody1 : *mBody2;
            if (!body.IsDynamic())
                continue;
            const float weight = body.GetMotionProperties()->GetInverseMass();
            shift -= weight * load(spec.frames[other].rotation).InverseRotate(position(other));
            weights += weight;
        }
        if (weights == 0.0f)
            return position(side);
        return position(side) + load(spec.frames[side].rotation) * (shift * movable / weights);
    }

    Vec3 x_axis(int side) const { return load(spec.frames[side].rotation).RotateAxisX(); }
    Vec3 y_axis(int side) const { return load(spec.frames[side].rotation).RotateAxisY(); }

    // Whether the two bodies get equal and opposite impulses.
    bool is_mutual() const {
        const ConstraintKind kind = spec.constraint.kind;
        return kind == ConstraintKind::Axes || kind == ConstraintKind::Distance;
    }

    // The body whose velocity shows the most: the less locked, then the lighter.
    Body *pick_gauge() const {
        if (!mBody1->IsDynamic() || !mBody2->IsDynamic())
            return mBody2->IsDynamic() ? mBody2 : mBody1;
        if (!is_mutual())
            return mBody2;
        const MotionProperties &first = *mBody1->GetMotionProperties();
        const MotionProperties &second = *mBody2->GetMotionProperties();
        const uint first_axes = CountBits(uint32(first.GetAllowedDOFs()));
        const uint second_axes = CountBits(uint32(second.GetAllowedDOFs()));
        if (first_axes != second_axes)
            return first_axes > second_axes ? mBody1 : mBody2;
        return first.GetInverseMass() > second.GetInverseMass() ? mBody1 : mBody2;
    }

    // Only Jolt's hinge has a soft limit on a rotation, so a hinge made of single rows gets one here.
    void set_up_soft_twist(float dt) {
        const AxisSpec &axis = spec.constraint.axes[3];
        if (!has_soft_twist(spec.constraint) || is_hinge(spec.constraint) ||
            (spec.constraint.held & 0b001000))
            return soft_twist.Deactivate();
        const Quat first = mBody1->GetRotation() * load(spec.frames[0].rotation);
        const Quat turn =
            (first.Conjugated() * mBody2->GetRotation() * load(spec.frames[1].rotation)).EnsureWPositive();
        const float angle = 2.0f * ATan2(turn.GetX(), turn.GetW());
        twist_axis = first.RotateAxisX();
        twist_min = angle >= axis.max || axis.min == axis.max ? -FLT_MAX : 0.0f;
        twist_max = angle <= axis.min || axis.min == axis.max ? FLT_MAX : 0.0f;
        if (twist_min == twist_max)
            return soft_twist.Deactivate();
        soft_twist.CalculateConstraintPropertiesWithSettingsForLimit(dt, *mBody1, *mBody2, twist_axis, 0.0f,
                                                                     angle - Clamp(angle, axis.min, axis.max),
                                                                     spring_of(axis.limit_gains));
    }

    template <class Solve> bool measure(Solve solve) {
        const Vec3 linear = gauge->GetLinearVelocity(), angular = gauge->GetAngularVelocity();
        const bool pushed = solve();
        linear_change += gauge->GetLinearVelocity() - linear;
        angular_change += gauge->GetAngularVelocity() - angular;
        return pushed;
    }

    template <class Settings> void create(Settings &settings) {
        settings.mSpace = EConstraintSpace::LocalToBodyCOM;
        inner = settings.Create(*mBody1, *mBody2);
    }

    void build() {
        const ConstraintSpec &constraint = spec.constraint;
        point = nullptr;
        if (is_point(constraint)) {
            PointConstraintSettings settings;
            settings.mPoint1 = position(0), settings.mPoint2 = position(1);
            create(settings);
            point = static_cast<PointConstraint *>(inner.GetPtr());
        } else if (is_hinge(constraint)) {
            HingeConstraintSettings settings;
            settings.mPoint1 = solver_position(0, Vec3::sAxisX());
            settings.mPoint2 = solver_position(1, Vec3::sAxisX());
            settings.mHingeAxis1 = x_axis(0), settings.mHingeAxis2 = x_axis(1);
            settings.mNormalAxis1 = y_axis(0), settings.mNormalAxis2 = y_axis(1);
            create(settings);
        } else if (is_swing_twist(constraint)) {
            SwingTwistConstraintSettings settings;
            settings.mPosition1 = position(0), settings.mPosition2 = position(1);
            settings.mTwistAxis1 = x_axis(0), settings.mTwistAxis2 = x_axis(1);
            settings.mPlaneAxis1 = y_axis(0), settings.mPlaneAxis2 = y_axis(1);
            create(settings);
        } else if (constraint.kind == ConstraintKind::Axes) {
            SixDOFConstraintSettings settings;
            const Vec3 movable = Vec3::sReplicate(turns(constraint) ? 0.0f : 1.0f);
            settings.mPosition1 = solver_position(0, movable);
            settings.mPosition2 = solver_position(1, movable);
            settings.mAxisX1 = x_axis(0), settings.mAxisX2 = x_axis(1);
            settings.mAxisY1 = y_axis(0), settings.mAxisY2 = y_axis(1);
            settings.mSwingType = constraint.cone < JPH_PI ? ESwingType::Cone : ESwingType::Pyramid;
            create(settings);
        } else if (constraint.kind == ConstraintKind::Distance) {
            DistanceConstraintSettings settings;
            settings.mPoint1 = position(0), settings.mPoint2 = position(1);
            create(settings);
        } else if (constraint.kind == ConstraintKind::Pulley) {
            const auto &points = constraint.points;
            PulleyConstraintSettings settings;
            settings.mBodyPoint1 = position(0), settings.mBodyPoint2 = position(1);
            settings.mFixedPoint1 = RVec3(points[0][0], points[0][1], points[0][2]);
            settings.mFixedPoint2 = RVec3(points[1][0], points[1][1], points[1][2]);
            settings.mRatio = constraint.ratio;
            create(settings);
            // Jolt never sets a fixed body's lever, yet multiplies it by zero, and it may be NaN.
            static_cast<PulleyConstraint &>(*inner).*member(PulleyRow()) = IndependentAxisConstraintPart();
        } else {
            inner = new Gearing(*mBody1, *mBody2, x_axis(0), x_axis(1), constraint.ratio,
                                constraint.kind == ConstraintKind::RackAndPinion);
        }
    }

    // A spring much stiffer than its own two bodies is there to carry others, as in a robot's arm.
    // That load spreads one joint an iteration, and with Jolt's ten such an arm wobbles. Zero leaves
    // the count to the world.
    uint iterations_needed() const {
        constexpr float cStep = 1.0f / 60.0f;
        float response = 0.0f, gain = 0.0f;
        for (const Body *body : {mBody1, mBody2})
            if (body->IsDynamic() && (spec.constraint.body_locks & 0b111000) != 0b111000)
                response += body->GetMotionProperties()->GetInverseInertiaDiagonal().ReduceMax();
        for (const AxisSpec *axis = spec.constraint.axes + 3; axis < spec.constraint.axes + 6; ++axis)
            if (axis->is_sprung())
                gain = max(gain, cStep * (cStep * axis->drive_gains.stiffness + axis->drive_gains.damping));
        const float ratio = gain * response;
        return ratio > 20.0f ? uint(min(5.0f * Sqrt(ratio), 128.0f)) : 0;
    }

    void apply_settings() {
        if (adapts_iterations)
            SetNumVelocityStepsOverride(iterations_needed());
        const ConstraintSpec &constraint = spec.constraint;
        const AxisSpec &range = constraint.axes[0];
        has_hard_hinge_limit = is_hinge(constraint) && constraint.axes[3].travel == Travel::Limited &&
                               !has_soft_twist(constraint);
        if (is_hinge(constraint)) {
            tune(static_cast<HingeConstraint &>(*inner), constraint.axes[3]);
        } else if (is_swing_twist(constraint)) {
            tune(static_cast<SwingTwistConstraint &>(*inner), constraint);
        } else if (constraint.kind == ConstraintKind::Axes && point == nullptr) {
            tune(static_cast<SixDOFConstraint &>(*inner), constraint);
        } else if (constraint.kind == ConstraintKind::Distance) {
            auto &distance = static_cast<DistanceConstraint &>(*inner);
            // At a distance equal to a minimum of zero, Jolt would push along a stale direction.
            distance.SetDistance(range.min > 0.0f ? range.min : -1.0f, range.max);
            distance.SetLimitsSpringSettings(spring_of(range.limit_gains));
        } else if (constraint.kind == ConstraintKind::Pulley) {
            static_cast<PulleyConstraint &>(*inner).SetLength(0.0f, range.max);
        }
    }

    Ref<TwoBodyConstraint> inner;
    // `inner`, if that is one. Its impulse is in world space, and so needs no measuring.
    PointConstraint *point = nullptr;
    Vec3 linear_change = Vec3::sZero();
    Vec3 angular_change = Vec3::sZero();
    Body *gauge = mBody2;
    // The gauge's change of velocity for that impulse (1/kg).
    float point_response = 0.0f;
    bool has_hard_hinge_limit = false;

    AngleConstraintPart soft_twist;
    Vec3 twist_axis = Vec3::sZero();
    float twist_min = 0.0f, twist_max = 0.0f;

    Quat gauge_rotation = Quat::sIdentity();
    // From the second frame's origin to the gauge's centre of mass.
    Vec3 gauge_offset = Vec3::sZero();
    float step_length = 0.0f;
    // Last, so that what each iteration reads shares cache lines.
    JointSpec spec;
    bool adapts_iterations;
};

} // namespace

namespace anyphys {
extern "C" {

// A null `first` is the world. The system holds the only reference.
void *anyphys_jolt_create_joint(JPH_PhysicsSystem *system, uint32 slot, Body *first, Body *second,
                                const JointSpec *spec, bool adapts_iterations) {
    Joint *joint =
        new Joint(first != nullptr ? *first : Body::sFixedToWorld, *second, *spec, adapts_iterations);
    // Jolt solves by priority, so the order does not depend on what was added or removed before.
    joint->SetConstraintPriority(slot);
    system->physicsSystem->AddConstraint(joint);
    return joint;
}

void anyphys_jolt_update_joint(void *handle, const JointSpec *spec) {
    auto *joint = static_cast<Joint *>(handle);
    joint->update(*spec);
}

void anyphys_jolt_refresh_joint(void *handle) {
    auto *joint = static_cast<Joint *>(handle);
    joint->NotifyShapeChanged(BodyID(), Vec3::sZero());
}

void anyphys_jolt_destroy_joint(JPH_PhysicsSystem *system, void *handle) {
    auto *joint = static_cast<Joint *>(handle);
    system->physicsSystem->RemoveConstraint(joint);
}

void anyphys_jolt_joint_reaction(void *handle, Float3 *force, Float3 *torque) {
    const auto *joint = static_cast<const Joint *>(handle);
    Vec3 linear, angular;
    joint->reaction(linear, angular);
    *force = store(linear);
    *torque = store(angular);
}

} // extern "C"
} // namespace anyphys
