// Jolt's three vehicle controllers, with brakes that hold.
//
// In `VehicleConstraint::SolveVelocityConstraint`.
// Fails without it: `vehicle/every_kind_parks`.
#pragma once

#include "../bridge.h"

#include <Jolt/Math/Float2.h>
#include <Jolt/Physics/Vehicle/MotorcycleController.h>
#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>

namespace anyphys {

// WheelGround::SLIDING_SPEED (m/s).
constexpr float cSlidingSpeed = 0.2f;

inline float inertia(const WheelWV &wheel) { return wheel.GetSettings()->mInertia; }
// It turns with its track, not by itself.
inline float inertia(const WheelTV &) { return 0.0f; }

template <class WheelType> bool is_braked(const WheelType &wheel) {
    return wheel.HasContact() && wheel.mBrakeImpulse > 0.0f;
}

// Jolt's brake pushes only against the wheel's velocity of the moment. At rest that sign is noise,
// so the brake lets go in each iteration and a parked vehicle creeps down a slope. This solves a
// braked wheel with a limit both ways.
template <class WheelType> bool hold(const VehicleConstraint &vehicle, WheelType &wheel) {
    Vec3 velocity = vehicle.GetVehicleBody()->GetPointVelocity(wheel.GetContactPosition()) -
                    wheel.GetContactPointVelocity();
    float along = velocity.Dot(wheel.GetContactLongitudinal());
    float across = velocity.Dot(wheel.GetContactLateral());
    float speed = sqrt(Square(along) + Square(across));
    float grip = wheel.mCombinedLongitudinalFriction * wheel.GetSuspensionLambda();
    float side_grip = wheel.mCombinedLateralFriction * wheel.GetSuspensionLambda();
    float radius = wheel.GetSettings()->mRadius;
    float rim_mass = inertia(wheel) / Square(radius);

    if (wheel.mBrakeImpulse < grip) {
        // Jolt has stopped the wheel, and the ground turns it again against the brake.
        grip = min(grip, wheel.mBrakeImpulse + abs(along) * rim_mass);
    } else if (speed > cSlidingSpeed) {
        grip *= abs(along) / speed;
        side_grip *= abs(across) / speed;
    }
    bool impulse = wheel.SolveLongitudinalConstraintPart(vehicle, -grip, grip);
    impulse |= wheel.SolveLateralConstraintPart(vehicle, -side_grip, side_grip);
    if (rim_mass > 0.0f) {
        float beyond = max(0.0f, abs(wheel.GetLongitudinalLambda()) - wheel.mBrakeImpulse);
        wheel.SetAngularVelocity(Sign(along) * beyond / (rim_mass * radius));
    }
    return impulse;
}

// Holds braked wheels, and hides them from Jolt's controller meanwhile.
template <class Base, class WheelType> class Braking final : public Base {
public:
    using Base::Base;

    bool SolveLongitudinalAndLateralConstraints(float dt) override {
        Wheels &wheels = this->mConstraint.GetWheels();
        auto *hidden = static_cast<BodyID *>(JPH_STACK_ALLOC(wheels.size() * sizeof(BodyID)));
        bool impulse = false;
        for (size_t index = 0; index < wheels.size(); ++index) {
            auto &wheel = *static_cast<WheelType *>(wheels[index]);
            hidden[index] = wheel.GetContactBodyID();
            if (is_braked(wheel)) {
                impulse |= hold(this->mConstraint, wheel);
                Contact::of(wheel) = BodyID();
            }
        }
        impulse |= Base::SolveLongitudinalAndLateralConstraints(dt);
        for (size_t index = 0; index < wheels.size(); ++index)
            Contact::of(*wheels[index]) = hidden[index];
        return impulse;
    }

private:
    struct Contact : Wheel {
        static BodyID &of(Wheel &wheel) { return wheel.*&Contact::mContactBodyID; }
    };
};

// Jolt balances a motorcycle only while it sees both wheels, so what it does to a braked one is undone.
class Riding final : public MotorcycleController {
public:
    using MotorcycleController::MotorcycleController;

    // Where the World wants its up. Jolt would follow the tyres' push, and so stay leaned for
    // seconds after a turn.
    Vec3 mLean = Vec3::sZero();

protected:
    void PreCollide(float dt, PhysicsSystem &system) override {
        const Body &body = *mConstraint.GetVehicleBody();
        Vec3 forward = body.GetRotation() * mConstraint.GetLocalForward();
        Vec3 before = mTargetLean.NormalizedOr(body.GetRotation() * mConstraint.GetLocalUp());
        MotorcycleController::PreCollide(dt, system);
        Vec3 change = (1.0f - mLeanSmoothingFactor) * (mLean - before);
        Vec3 smooth = before + change.NormalizedOr(change) * min(change.Length(), fastest_roll(system) * dt);
        mTargetLean = (smooth - forward * smooth.Dot(forward)).NormalizedOr(mTargetLean);
    }

    bool SolveLongitudinalAndLateralConstraints(float dt) override {
        Wheels &wheels = mConstraint.GetWheels();
        auto *before = static_cast<Float2 *>(JPH_STACK_ALLOC(wheels.size() * sizeof(Float2)));
        for (size_t index = 0; index < wheels.size(); ++index)
            before[index] = {wheels[index]->GetLongitudinalLambda(), wheels[index]->GetLateralLambda()};
        bool impulse = MotorcycleController::SolveLongitudinalAndLateralConstraints(dt);
        for (size_t index = 0; index < wheels.size(); ++index)
            if (auto &wheel = *static_cast<WheelWV *>(wheels[index]); is_braked(wheel)) {
                wheel.SolveLongitudinalConstraintPart(mConstraint, before[index].x, before[index].x);
                wheel.SolveLateralConstraintPart(mConstraint, before[index].y, before[index].y);
            }
        for (Wheel *any : wheels)
            if (auto &wheel = *static_cast<WheelWV *>(any); is_braked(wheel))
                impulse |= hold(mConstraint, wheel);
        return impulse;
    }

private:
    // Rolling at sqrt(g / height) lifts the wheels, and Jolt then stops balancing. In rad/s.
    float fastest_roll(const PhysicsSystem &system) const {
        const Body &body = *mConstraint.GetVehicleBody();
        const Wheel &wheel = *mConstraint.GetWheel(0);
        if (!wheel.HasContact())
            return FLT_MAX;
        Vec3 arm = Vec3(body.GetCenterOfMassPosition() - wheel.GetContactPosition());
        float height = abs(arm.Dot(body.GetRotation() * mConstraint.GetLocalUp()));
        float gravity = system.GetGravity().Length() * abs(body.GetMotionProperties()->GetGravityFactor());
        return 0.5f * sqrt(max(gravity, 1.0f) / max(height, 0.1f));
    }
};

template <class Settings, class Controller> struct SettingsOf final : Settings {
    VehicleController *ConstructController(VehicleConstraint &vehicle) const override {
        return new Controller(*this, vehicle);
    }
};

using CarSettings = SettingsOf<WheeledVehicleControllerSettings, Braking<WheeledVehicleController, WheelWV>>;
using TankSettings = SettingsOf<TrackedVehicleControllerSettings, Braking<TrackedVehicleController, WheelTV>>;
using MotorcycleSettings = SettingsOf<MotorcycleControllerSettings, Riding>;

} // namespace anyphys
