// Builds Jolt's constraints from a spec, and measures what they do.
#include "joint_coupling.h"
#include "joint_spec.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PulleyConstraint.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>

#include <cstring>

using namespace anyphys;

namespace {

struct JointSpec {
    Pose frames[2];
    ConstraintSpec constraint;
};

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

bool is_hinge(const ConstraintSpec &spec) {
    const AxisSpec *axes = spec.axes;
    return spec.kind == ConstraintKind::Axes && axes[0].is_locked() && axes[1].is_locked() &&
           axes[2].is_locked() && !axes[3].is_locked() && !spec.swings();
}

Vec3 three(const AxisSpec *axes, float AxisSpec::*field) {
    return Vec3(axes[0].*field, axes[1].*field, axes[2].*field);
}

// Whether the one can become the other through setters, which keep the warm start.
bool same_build(const JointSpec &old, const JointSpec &next) {
    const ConstraintSpec &a = old.constraint, &b = next.constraint;
    return std::memcmp(old.frames, next.frames, sizeof old.frames) == 0 &&
           std::memcmp(a.points, b.points, sizeof a.points) == 0 && a.kind == b.kind &&
           a.ratio == b.ratio && is_hinge(a) == is_hinge(b) && (a.cone < JPH_PI) == (b.cone < JPH_PI);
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

void tune(SixDOFConstraint &joint, const ConstraintSpec &spec) {
    float min[6], max[6];
    for (int index = 0; index < 6; ++index) {
        const AxisSpec &axis = spec.axes[index];
        const float reach = axis.is_locked() ? 0.0f : index < 4 ? FLT_MAX : spec.cone;
        min[index] = axis.travel == Travel::Limited ? axis.min : -reach;
        max[index] = axis.travel == Travel::Limited ? axis.max : reach;
        if (index < 3)
            joint.SetLimitsSpringSettings(Axis(index), spring_of(axis.limit_gains));
        joint.GetMotorSettings(Axis(index)) = motor_of(axis);
        joint.SetMotorState(Axis(index), state_of(axis));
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
    Joint(Body &first, Body &second, const JointSpec &spec) : UserConstraint(first, second), spec(spec) {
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

    void ResetWarmStart() override { inner->ResetWarmStart(); }

    void SetupVelocityConstraint(float dt) override {
        inner->SetupVelocityConstraint(dt);
        gauge = pick_gauge();
        gauge_rotation = gauge->GetRotation();
        const Vec3 anchor = mBody2->GetCenterOfMassTransform() * position(1);
        gauge_offset = gauge->GetCenterOfMassPosition() - anchor;
        linear_change = angular_change = Vec3::sZero();
        step_length = dt;
    }

    void WarmStartVelocityConstraint(float ratio) override {
        measure([&] {
            inner->WarmStartVelocityConstraint(ratio);
            return true;
        });
    }

    bool SolveVelocityConstraint(float dt) override {
        return measure([&] { return inner->SolveVelocityConstraint(dt); });
    }

    bool SolvePositionConstraint(float dt, float baumgarte) override {
        return inner->SolvePositionConstraint(dt, baumgarte);
    }

    void SaveState(StateRecorder &stream) const override {
        inner->SaveState(stream);
        stream.Write(gauge == mBody2);
        stream.Write(gauge_rotation);
        for (const Vec3 *value : {&gauge_offset, &linear_change, &angular_change})
            stream.Write(*value);
        stream.Write(step_length);
    }

    void RestoreState(StateRecorder &stream) override {
        inner->RestoreState(stream);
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
        if (is_hinge(constraint)) {
            HingeConstraintSettings settings;
            settings.mPoint1 = position(0), settings.mPoint2 = position(1);
            settings.mHingeAxis1 = x_axis(0), settings.mHingeAxis2 = x_axis(1);
            settings.mNormalAxis1 = y_axis(0), settings.mNormalAxis2 = y_axis(1);
            create(settings);
        } else if (constraint.kind == ConstraintKind::Axes) {
            SixDOFConstraintSettings settings;
            settings.mPosition1 = position(0), settings.mPosition2 = position(1);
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
        } else {
            inner = new Coupling(*mBody1, *mBody2, x_axis(0), x_axis(1), constraint.ratio,
                                 constraint.kind == ConstraintKind::RackAndPinion);
        }
    }

    void apply_settings() {
        const ConstraintSpec &constraint = spec.constraint;
        const AxisSpec &range = constraint.axes[0];
        if (is_hinge(constraint)) {
            tune(static_cast<HingeConstraint &>(*inner), constraint.axes[3]);
        } else if (constraint.kind == ConstraintKind::Axes) {
            tune(static_cast<SixDOFConstraint &>(*inner), constraint);
        } else if (constraint.kind == ConstraintKind::Distance) {
            auto &distance = static_cast<DistanceConstraint &>(*inner);
            distance.SetDistance(range.min, range.max);
            distance.SetLimitsSpringSettings(spring_of(range.limit_gains));
        } else if (constraint.kind == ConstraintKind::Pulley) {
            static_cast<PulleyConstraint &>(*inner).SetLength(0.0f, range.max);
        }
    }

    JointSpec spec;
    Ref<TwoBodyConstraint> inner;

    Body *gauge = mBody2;
    Quat gauge_rotation = Quat::sIdentity();
    // From the second frame's origin to the gauge's centre of mass.
    Vec3 gauge_offset = Vec3::sZero();
    Vec3 linear_change = Vec3::sZero();
    Vec3 angular_change = Vec3::sZero();
    float step_length = 0.0f;
};

} // namespace

extern "C" {

// A null `first` is the world. The system holds the only reference.
void *anyphys_jolt_create_joint(JPH_PhysicsSystem *system, uint32 slot, Body *first, Body *second,
                                const JointSpec *spec) {
    Joint *joint = new Joint(first != nullptr ? *first : Body::sFixedToWorld, *second, *spec);
    // Jolt solves by priority, so the order does not depend on what was added or removed before.
    joint->SetConstraintPriority(slot);
    system->physicsSystem->AddConstraint(joint);
    return joint;
}

void anyphys_jolt_update_joint(Joint *joint, const JointSpec *spec) { joint->update(*spec); }

void anyphys_jolt_refresh_joint(Joint *joint) { joint->NotifyShapeChanged(BodyID(), Vec3::sZero()); }

void anyphys_jolt_destroy_joint(JPH_PhysicsSystem *system, Joint *joint) {
    system->physicsSystem->RemoveConstraint(joint);
}

void anyphys_jolt_joint_reaction(const Joint *joint, Float3 *force, Float3 *torque) {
    Vec3 linear, angular;
    joint->reaction(linear, angular);
    *force = store(linear);
    *torque = store(angular);
}

} // extern "C"
