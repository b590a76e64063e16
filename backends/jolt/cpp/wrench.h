// One body's part of a solver's row, for the rows that the backend makes itself.
#pragma once

#include "bridge.h"

namespace anyphys {

// An impulse at a body's centre of mass, or the motion that one causes.
struct Wrench {
    Vec3 linear = Vec3::sZero();
    Vec3 angular = Vec3::sZero();

    Wrench operator*(float factor) const { return {linear * factor, angular * factor}; }
    Wrench operator+(const Wrench &other) const { return {linear + other.linear, angular + other.angular}; }
    float dot(const Wrench &other) const { return linear.Dot(other.linear) + angular.Dot(other.angular); }
};

// An impulse of 1 about a hinge, mixed so that it swings `body` round the hinge. A bare torque would
// spin the body about its own centre, and the hinge would take back nearly all of that.
inline Wrench swinging(const Body &body, Vec3Arg pivot, Vec3Arg axis) {
    const Wrench torque = {Vec3::sZero(), axis};
    if (!body.IsDynamic())
        return torque;
    const MotionProperties &motion = *body.GetMotionProperties();
    if (motion.GetInverseMass() == 0.0f || motion.GetInverseInertiaDiagonal().ReduceMin() == 0.0f)
        return torque;
    const Quat principal = body.GetRotation() * motion.GetInertiaRotation();
    const Wrench swing = {axis.Cross(body.GetCenterOfMassPosition() - pivot), axis};
    const Wrench momentum = {swing.linear / motion.GetInverseMass(),
                             principal *
                                 (principal.InverseRotate(axis) / motion.GetInverseInertiaDiagonal())};
    return momentum * (1.0f / momentum.dot(swing));
}

// What `other` gets when it gives `body` an impulse.
inline Wrench recoil(const Wrench &impulse, const Body &body, const Body &other) {
    const Vec3 arm = body.GetCenterOfMassPosition() - other.GetCenterOfMassPosition();
    return {-impulse.linear, -impulse.angular - arm.Cross(impulse.linear)};
}

inline Wrench response_to(const Wrench &impulse, const Body &body) {
    if (!body.IsDynamic())
        return {};
    const MotionProperties &motion = *body.GetMotionProperties();
    return {motion.LockTranslation(motion.GetInverseMass() * impulse.linear),
            motion.MultiplyWorldSpaceInverseInertiaByVector(body.GetRotation(), impulse.angular)};
}

inline void displace(Body &body, const Wrench &step) {
    if (!body.IsDynamic())
        return;
    body.AddPositionStep(step.linear);
    body.AddRotationStep(step.angular);
}

} // namespace anyphys
