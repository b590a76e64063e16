// Jolt's VehicleConstraint, with its three controllers. The World hands it the ground under each
// wheel, the gear and the speeds before every step, so no callback leaves C++.
#include "workarounds/creeping_brakes.h"

#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>

using namespace anyphys;

namespace {

// WheelGround::TRACK_SIDE_GRIP.
constexpr float cTrackSideGrip = 0.35f;
// The rate at which a motorcycle leans (rad/s), and the time over which it picks the angle (s).
constexpr float cLeanRate = 18.0f;
constexpr float cLeanSmoothing = 0.075f;

// Answers with the ground that the World found.
class GivenGround final : public VehicleCollisionTester {
public:
    Array<WheelDrive> mWheels;

    bool Collide(PhysicsSystem &system, const VehicleConstraint &vehicle, uint index, RVec3Arg, Vec3Arg,
                 const BodyID &, Body *&body, SubShapeID &, RVec3 &point, Vec3 &normal,
                 float &length) const override {
        const WheelDrive &wheel = mWheels[index];
        body = system.GetBodyLockInterfaceNoLock().TryGetBody(BodyID(wheel.ground));
        if (body == nullptr)
            return false;
        point = RVec3(load(wheel.point));
        normal = load(wheel.normal);
        length = vehicle.GetWheel(index)->GetSettings()->mSuspensionMinLength + wheel.extension;
        return true;
    }

    // Never asked: every wheel is tested in every step.
    void PredictContactProperties(PhysicsSystem &, const VehicleConstraint &, uint, RVec3Arg, Vec3Arg,
                                  const BodyID &, Body *&, SubShapeID &, RVec3 &, Vec3 &,
                                  float &) const override {}
};

struct Vehicle {
    VehicleKind kind;
    bool is_driven;
    Ref<VehicleConstraint> constraint;
    Ref<GivenGround> ground;
    // The constraint shares these, and reads them anew in each step.
    Array<Ref<WheelSettings>> wheels;
    // Of each track's wheels, about its driven one (kg m²).
    float track_inertia[2] = {};

    template <class Controller> Controller &controller() const {
        return *static_cast<Controller *>(constraint->GetController());
    }
};

template <class Settings> void set_drivetrain(Settings &settings, const Spec &spec) {
    VehicleEngineSettings &engine = settings.mEngine;
    engine.mMaxTorque = spec.max_torque;
    engine.mMinRPM = spec.idle_rpm;
    engine.mMaxRPM = spec.max_rpm;
    engine.mInertia = spec.engine_inertia;
    engine.mAngularDamping = spec.engine_damping;
    engine.mNormalizedTorque.Clear();
    for (uint32 index = 0; index < spec.curve_count; ++index)
        engine.mNormalizedTorque.AddPoint(spec.curve[index][0], spec.curve[index][1]);
    // One gear each way, whose ratio `engage` sets.
    settings.mTransmission.mMode = ETransmissionMode::Manual;
    settings.mTransmission.mGearRatios = {1.0f};
    settings.mTransmission.mReverseGearRatios = {-1.0f};
}

template <class Controller> void engage(Controller &controller, const Drive &drive) {
    controller.GetEngine().SetCurrentRPM(drive.controls.rpm);
    VehicleTransmission &gearbox = controller.GetTransmission();
    gearbox.mGearRatios[0] = gearbox.mReverseGearRatios[0] = drive.controls.ratio;
    gearbox.mClutchStrength = drive.controls.clutch;
    gearbox.Set(drive.controls.ratio > 0.0f ? 1 : drive.controls.ratio < 0.0f ? -1 : 0, 1.0f);
}

Ref<WheelSettings> wheel_settings(const Spec &spec, const WheelSpec &wheel) {
    Ref<WheelSettings> settings;
    if (spec.kind == VehicleKind::Tracked) {
        settings = new WheelSettingsTV;
    } else {
        auto *tyre = new WheelSettingsWV;
        tyre->mInertia = wheel.inertia;
        tyre->mAngularDamping = 0.0f;
        settings = tyre;
    }
    // The suspension starts a radius higher, so that a wheel that has bottomed out has a length.
    Vec3 up = load(spec.up);
    settings->mPosition = load(wheel.position) + up * wheel.radius;
    settings->mSuspensionMinLength = wheel.radius;
    settings->mSuspensionMaxLength = wheel.radius + wheel.travel;
    settings->mSuspensionDirection = -up;
    settings->mSteeringAxis = settings->mWheelUp = up;
    settings->mWheelForward = load(spec.forward);
    settings->mSuspensionSpring.mMode = ESpringMode::StiffnessAndDamping;
    settings->mRadius = wheel.radius;
    return settings;
}

// Null if one side has no wheel.
Ref<VehicleControllerSettings> tracked_settings(const Spec &spec) {
    Ref<TankSettings> settings = new TankSettings;
    set_drivetrain(*settings, spec);
    for (VehicleTrackSettings &track : settings->mTracks) {
        track.mAngularDamping = 0.0f;
        track.mDifferentialRatio = 1.0f;
    }
    Vec3 left = load(spec.up).Cross(load(spec.forward));
    for (uint32 index = 0; index < spec.wheel_count; ++index) {
        bool is_left = load(spec.wheels[index].position).Dot(left) > 0.0f;
        settings->mTracks[is_left ? 0 : 1].mWheels.push_back(index);
    }
    for (VehicleTrackSettings &track : settings->mTracks) {
        if (track.mWheels.empty())
            return nullptr;
        track.mDrivenWheel = track.mWheels[0];
        track.mInertia = 0.0f;
        for (uint index : track.mWheels) {
            const WheelSpec &wheel = spec.wheels[index];
            track.mInertia += wheel.inertia * Square(spec.wheels[track.mDrivenWheel].radius / wheel.radius);
        }
    }
    return settings.GetPtr();
}

Ref<VehicleControllerSettings> wheeled_settings(const Spec &spec) {
    Ref<WheeledVehicleControllerSettings> settings;
    if (spec.kind == VehicleKind::Motorcycle) {
        auto *motorcycle = new MotorcycleSettings;
        motorcycle->mMaxLeanAngle = spec.max_lean;
        settings = motorcycle;
    } else {
        settings = new CarSettings;
    }
    set_drivetrain(*settings, spec);
    settings->mDifferentialLimitedSlipRatio = spec.limited_slip;
    for (uint32 index = 0; index < spec.axle_count; ++index) {
        VehicleDifferentialSettings differential;
        differential.mLeftWheel = spec.axles[index].wheels[0];
        differential.mRightWheel = spec.axles[index].wheels[1];
        differential.mEngineTorqueRatio = spec.axles[index].torque_share;
        differential.mDifferentialRatio = 1.0f;
        differential.mLimitedSlipRatio = spec.limited_slip;
        settings->mDifferentials.push_back(differential);
    }
    // Jolt wants a driven wheel. This one is never put in gear.
    if (spec.axle_count == 0)
        settings->mDifferentials.emplace_back(), settings->mDifferentials[0].mLeftWheel = 0;
    return settings.GetPtr();
}

void drive_tracks(Vehicle &vehicle, const Drive &drive) {
    auto &controller = vehicle.controller<TrackedVehicleController>();
    engage(controller, drive);
    // Jolt gives each track the whole of the engine's torque, and none of its inertia or drag.
    const VehicleEngine &engine = controller.GetEngine();
    float throttle = drive.controls.ratio != 0.0f ? 0.5f * drive.controls.throttle : drive.controls.throttle;
    float torque = engine.GetTorque(throttle) * abs(drive.controls.ratio);
    float flywheel =
        drive.controls.rpm > engine.mMinRPM ? 0.5f * engine.mInertia * Square(drive.controls.ratio) : 0.0f;
    float mass = 1.0f / vehicle.constraint->GetVehicleBody()->GetMotionProperties()->GetInverseMass();
    for (int side = 0; side < 2; ++side) {
        VehicleTrack &track = controller.GetTracks()[side];
        float spin = drive.wheels[track.mDrivenWheel].spin, brake = 0.0f;
        float radius = vehicle.wheels[track.mDrivenWheel]->mRadius;
        for (uint index : track.mWheels)
            brake += drive.wheels[index].brake_torque * radius / vehicle.wheels[index]->mRadius;
        // Jolt's grip takes the chassis for far heavier than a track, and shakes it if it is not.
        track.mInertia = vehicle.track_inertia[side] + min(flywheel, 0.25f * mass * Square(radius));
        float drag = engine.mAngularDamping * flywheel * abs(spin);
        // Jolt takes all drive from a track under any brake, even its rolling resistance. So it gets
        // only a brake that holds the track.
        float slowing = (brake + drag) * drive.controls.dt / track.mInertia;
        bool holds = brake > torque && slowing > abs(spin);
        track.mMaxBrakeTorque = holds ? brake : 0.0f;
        track.mAngularVelocity = holds ? spin : Sign(spin) * max(0.0f, abs(spin) - slowing);
    }
    // Jolt divides by a track's ratio.
    float inner = 1.0f - 2.0f * abs(drive.controls.steering);
    inner = Sign(inner) * max(abs(inner), 0.01f);
    bool right = drive.controls.steering > 0.0f;
    controller.SetDriverInput(throttle, right ? 1.0f : inner, right ? inner : 1.0f, 1.0f);
}

void drive_wheels(Vehicle &vehicle, const Drive &drive) {
    auto &controller = vehicle.controller<WheeledVehicleController>();
    engage(controller, drive);
    if (!vehicle.is_driven)
        controller.GetTransmission().Set(0, 0.0f);
    // Each wheel gets its own angle and torque, under inputs held at their ends.
    float right = Sign(drive.controls.steering);
    controller.SetDriverInput(drive.controls.throttle, right, 1.0f, 0.0f);
    for (uint index = 0; index < vehicle.wheels.size(); ++index) {
        auto &settings = static_cast<WheelSettingsWV &>(*vehicle.wheels[index]);
        settings.mMaxSteerAngle = -right * drive.wheels[index].steering_angle;
        settings.mMaxBrakeTorque = drive.wheels[index].brake_torque;
        vehicle.constraint->GetWheel(index)->SetAngularVelocity(drive.wheels[index].spin);
    }
}

// Jolt's lean spring is in absolute units, and diverges once a step's damping exceeds the inertia.
void balance(Vehicle &vehicle, const Drive &drive) {
    float dt = drive.controls.dt;
    const MotionProperties &motion = *vehicle.constraint->GetVehicleBody()->GetMotionProperties();
    Vec3 forward = vehicle.constraint->GetLocalForward();
    float inverse = forward.Dot(motion.GetLocalSpaceInverseInertia().Multiply3x3(forward));
    float inertia = inverse > 0.0f ? 1.0f / inverse : 0.0f;
    auto &controller = vehicle.controller<Riding>();
    controller.mLean = load(drive.controls.lean);
    controller.SetLeanSpringConstant(inertia * Square(cLeanRate));
    controller.SetLeanSpringDamping(inertia * min(2.0f * cLeanRate, 0.7f / dt));
    controller.SetLeanSmoothingFactor(cLeanSmoothing / (cLeanSmoothing + dt));
}

} // namespace

namespace anyphys {
extern "C" {

void *anyphys_jolt_create_vehicle(JPH_PhysicsSystem *world, Body *chassis, const Spec *spec) {
    VehicleConstraintSettings settings;
    settings.mConstraintPriority = spec->priority;
    settings.mUp = load(spec->up);
    settings.mForward = load(spec->forward);
    settings.mController =
        spec->kind == VehicleKind::Tracked ? tracked_settings(*spec) : wheeled_settings(*spec);
    if (settings.mController == nullptr)
        return nullptr;
    for (uint32 index = 0; index < spec->wheel_count; ++index)
        settings.mWheels.push_back(wheel_settings(*spec, spec->wheels[index]));

    auto *vehicle = new Vehicle{spec->kind, spec->axle_count > 0, new VehicleConstraint(*chassis, settings),
                                new GivenGround, settings.mWheels};
    for (int side = 0; side < 2 && spec->kind == VehicleKind::Tracked; ++side)
        vehicle->track_inertia[side] =
            vehicle->controller<TrackedVehicleController>().GetTracks()[side].mInertia;
    // The World has limited the steering.
    if (spec->kind == VehicleKind::Motorcycle)
        vehicle->controller<MotorcycleController>().EnableLeanSteeringLimit(false);
    WheelDrive airborne = {};
    airborne.ground = cNone;
    vehicle->ground->mWheels.resize(spec->wheel_count, airborne);
    vehicle->constraint->SetVehicleCollisionTester(vehicle->ground);
    vehicle->constraint->SetCombineFriction(
        [vehicle](uint index, float &along, float &across, const Body &, const SubShapeID &) {
            along = vehicle->ground->mWheels[index].friction;
            across = vehicle->kind == VehicleKind::Tracked ? along * cTrackSideGrip : along;
        });
    world->physicsSystem->AddConstraint(vehicle->constraint);
    world->physicsSystem->AddStepListener(vehicle->constraint);
    return vehicle;
}

void anyphys_jolt_destroy_vehicle(JPH_PhysicsSystem *world, void *handle) {
    auto *vehicle = static_cast<Vehicle *>(handle);
    world->physicsSystem->RemoveStepListener(vehicle->constraint);
    world->physicsSystem->RemoveConstraint(vehicle->constraint);
    delete vehicle;
}

void anyphys_jolt_drive_vehicle(void *handle, const Drive *drive) {
    Vehicle &vehicle = *static_cast<Vehicle *>(handle);
    for (uint index = 0; index < vehicle.wheels.size(); ++index) {
        const WheelDrive &wheel = vehicle.ground->mWheels[index] = drive->wheels[index];
        WheelSettings &settings = *vehicle.wheels[index];
        settings.mSuspensionSpring.mStiffness = wheel.stiffness;
        settings.mSuspensionSpring.mDamping = wheel.damping;
        // Jolt's own anti-roll bars are a velocity bias, whose force depends on the step's length.
        settings.mSuspensionPreloadLength = wheel.preload / wheel.stiffness;
    }
    if (vehicle.kind == VehicleKind::Tracked)
        drive_tracks(vehicle, *drive);
    else
        drive_wheels(vehicle, *drive);
    if (vehicle.kind == VehicleKind::Motorcycle)
        balance(vehicle, *drive);
}

void anyphys_jolt_read_wheel(const void *handle, uint32 index, WheelMotion *motion) {
    const Vehicle &vehicle = *static_cast<const Vehicle *>(handle);
    const Wheel &wheel = *vehicle.constraint->GetWheel(index);
    *motion = {wheel.GetAngularVelocity(), wheel.GetSteerAngle(),
               wheel.HasContact() ? wheel.GetSuspensionLambda() : 0.0f};
    if (vehicle.kind != VehicleKind::Tracked)
        return;
    // The solver changes the speed of a track, and leaves its wheels as they were.
    for (const VehicleTrack &track : vehicle.controller<TrackedVehicleController>().GetTracks())
        if (std::find(track.mWheels.begin(), track.mWheels.end(), index) != track.mWheels.end())
            motion->spin = track.mAngularVelocity * vehicle.wheels[track.mDrivenWheel]->mRadius /
                           wheel.GetSettings()->mRadius;
}

float anyphys_jolt_read_rpm(const void *handle) {
    const Vehicle &vehicle = *static_cast<const Vehicle *>(handle);
    if (vehicle.kind == VehicleKind::Tracked)
        return vehicle.controller<TrackedVehicleController>().GetEngine().GetCurrentRPM();
    return vehicle.controller<WheeledVehicleController>().GetEngine().GetCurrentRPM();
}

} // extern "C"
} // namespace anyphys
