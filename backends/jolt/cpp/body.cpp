// Creates and changes rigid bodies. Rust holds the world exclusively, so nothing here locks.
#include "bridge.h"
#include "expose.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(Bodies, PhysicsSystem::mBodyManager);
ANYPHYS_EXPOSE(FreeAxes, MotionProperties::mAllowedDOFs);
ANYPHYS_EXPOSE(FirstFree, BodyManager::mBodyIDFreeListStart);

BodyInterface &bodies(JPH_PhysicsSystem *system) { return system->physicsSystem->GetBodyInterfaceNoLock(); }

MassProperties unit_mass() {
    MassProperties mass;
    mass.mMass = 1.0f;
    mass.mInertia = Mat44::sIdentity();
    return mass;
}

// Manifold reduction merges the contacts of different colliders under one sub shape id.
bool reduces_manifolds(const Traits &traits) { return ((traits.user_data >> 32) & cManySolids) == 0; }

// Jolt's usual treatment of inner edges fixes a contact's normal but not its points, which trips a
// rolling ball. The thorough one costs more, so only pairs with triangles get it.
bool has_triangles(const Shape &shape) {
    if (shape.GetType() == EShapeType::Decorated)
        return has_triangles(*static_cast<const DecoratedShape &>(shape).GetInnerShape());
    if (shape.GetType() == EShapeType::Compound)
        for (const CompoundShape::SubShape &child : static_cast<const CompoundShape &>(shape).GetSubShapes())
            if (has_triangles(*child.mShape))
                return true;
    return shape.GetType() == EShapeType::Mesh || shape.GetType() == EShapeType::HeightField;
}

} // namespace

namespace anyphys {
extern "C" {

// The body is not yet in the broad phase. Null when the id is taken or out of range.
Body *anyphys_jolt_create_body(JPH_PhysicsSystem *system, uint32 id, uint32 motion_type, const Shape *shape,
                               const Pose *pose, const Traits *traits) {
    BodyCreationSettings settings(shape, load(pose->position), load(pose->rotation), EMotionType(motion_type),
                                  traits->layer);
    settings.mUserData = traits->user_data;
    settings.mFriction = traits->friction;
    settings.mRestitution = traits->restitution;
    settings.mUseManifoldReduction = reduces_manifolds(*traits);
    settings.mEnhancedInternalEdgeRemoval = has_triangles(*shape);
    settings.mLinearDamping = settings.mAngularDamping = 0.0f;
    settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = unit_mass();
    // A kinematic body keeps these: it has no caps, and a slow one must not be taken for resting.
    settings.mMaxLinearVelocity = settings.mMaxAngularVelocity = cLargeFloat;
    settings.mAllowSleeping = false;
    return bodies(system).CreateBodyWithID(BodyID(id), settings);
}

// Jolt searches its list of free places for the id of a new body. This puts `ids` at its head, in
// their order, and the other places behind them in theirs.
void anyphys_jolt_expect_ids(JPH_PhysicsSystem *system, const BodyID *ids, uint32 count) {
    BodyManager &manager = system->physicsSystem->*member(Bodies());
    BodyVector &places = manager.GetBodies();
    // A free place holds the next one's index, shifted and made odd. All ones ends the list.
    Body *const unlisted = reinterpret_cast<Body *>(~uintptr_t(2));
    for (Body *&place : places)
        if (!BodyManager::sIsValidBodyPointer(place))
            place = unlisted;
    uintptr_t &first = manager.*member(FirstFree()) = ~uintptr_t(0);
    Body **last = nullptr;
    const auto append = [&](size_t index) {
        if (index >= places.size() || places[index] != unlisted)
            return;
        if (last == nullptr)
            first = index << 1 | 1;
        else
            *last = reinterpret_cast<Body *>(index << 1 | 1);
        last = &places[index];
        *last = reinterpret_cast<Body *>(~uintptr_t(0));
    };
    for (const BodyID *id = ids; id < ids + count; ++id)
        append(id->GetIndex());
    for (size_t index = 0; index < places.size(); ++index)
        append(index);
}

// Reorders `ids`. The bodies start asleep.
void anyphys_jolt_add_bodies(JPH_PhysicsSystem *system, BodyID *ids, uint32 count) {
    BodyInterface::AddState state = bodies(system).AddBodiesPrepare(ids, int(count));
    bodies(system).AddBodiesFinalize(ids, int(count), state, EActivation::DontActivate);
}

// Reorders `ids`.
void anyphys_jolt_remove_bodies(JPH_PhysicsSystem *system, BodyID *ids, uint32 count) {
    bodies(system).RemoveBodies(ids, int(count));
}

void anyphys_jolt_destroy_body(JPH_PhysicsSystem *system, Body *body) {
    // A copy, since the body's own id dies before Jolt is done with it.
    const BodyID id = body->GetID();
    bodies(system).DestroyBody(id);
}

void anyphys_jolt_set_dynamics(JPH_PhysicsSystem *system, Body *body, const Dynamics *dynamics) {
    if (!body->IsDynamic())
        return;
    MotionProperties &motion = *body->GetMotionProperties();
    // `SetMassProperties` would take any inertia under 1e-6 kg m^2 for that of a ball of radius 1 m, and
    // cannot lock all axes, though Jolt's rows do pass over a mass that is infinite.
    motion.SetInverseMass(0.0f);
    motion.SetInverseInertia(Vec3::sZero(), Quat::sIdentity());
    motion.*member(FreeAxes()) = EAllowedDOFs(dynamics->free_axes);
    if (dynamics->free_axes & 0b000111)
        motion.SetInverseMass(1.0f / dynamics->mass);
    if (dynamics->free_axes & 0b111000)
        motion.SetInverseInertia(load(dynamics->moments).Reciprocal(), load(dynamics->inertia_frame));
    motion.SetGravityFactor(dynamics->gravity_scale);
    motion.SetMaxLinearVelocity(dynamics->max_linear_speed);
    motion.SetMaxAngularVelocity(dynamics->max_angular_speed);
    motion.SetLinearVelocityClamped(motion.GetLinearVelocity());
    motion.SetAngularVelocityClamped(motion.GetAngularVelocity());
    body->SetApplyGyroscopicForce(dynamics->gyroscopic);
    if (body->GetAllowSleeping() != dynamics->can_sleep)
        body->SetAllowSleeping(dynamics->can_sleep);
    // A body without colliders has nothing to sweep.
    const bool sweeps = dynamics->ccd && body->GetShape()->GetInnerRadius() > 0.0f;
    bodies(system).SetMotionQuality(body->GetID(),
                                    sweeps ? EMotionQuality::LinearCast : EMotionQuality::Discrete);
}

void anyphys_jolt_set_traits(JPH_PhysicsSystem *system, Body *body, const Traits *traits) {
    body->SetUserData(traits->user_data);
    body->SetFriction(traits->friction);
    body->SetRestitution(traits->restitution);
    body->SetUseManifoldReduction(reduces_manifolds(*traits));
    bodies(system).SetObjectLayer(body->GetID(), traits->layer);
    // Pairs that have not moved would skip the filter.
    bodies(system).InvalidateContactCache(body->GetID());
}

// Keeps the body's origin, and writes how far its centre of mass moved in its own frame.
void anyphys_jolt_set_shape(JPH_PhysicsSystem *system, Body *body, const Shape *shape, Float3 *moved) {
    *moved = store(shape->GetCenterOfMass() - body->GetShape()->GetCenterOfMass());
    body->SetEnhancedInternalEdgeRemoval(has_triangles(*shape));
    bodies(system).SetShape(body->GetID(), shape, false, EActivation::DontActivate);
}

void anyphys_jolt_set_pose(JPH_PhysicsSystem *system, Body *body, const Pose *pose) {
    bodies(system).SetPositionAndRotation(body->GetID(), load(pose->position), load(pose->rotation),
                                          EActivation::DontActivate);
}

void anyphys_jolt_get_pose(const Body *body, Pose *pose) {
    *pose = {store(body->GetPosition()), store(body->GetRotation())};
}

void anyphys_jolt_set_velocity(JPH_PhysicsSystem *system, Body *body, const Float3 *linear,
                               const Float3 *angular) {
    if (body->IsStatic())
        return;
    body->SetLinearVelocityClamped(load(*linear));
    body->SetAngularVelocityClamped(load(*angular));
    const bool moves = load(*linear) != Vec3::sZero() || load(*angular) != Vec3::sZero();
    if (moves && !body->IsActive())
        bodies(system).ActivateBody(body->GetID());
    else if (!moves && body->IsKinematic())
        bodies(system).DeactivateBody(body->GetID());
}

void anyphys_jolt_add_load(Body *body, const Float3 *force, const Float3 *torque) {
    if (body->IsDynamic() && body->IsActive()) {
        body->AddForce(load(*force));
        body->AddTorque(load(*torque));
    }
}

void anyphys_jolt_set_awake(JPH_PhysicsSystem *system, Body *body, bool awake) {
    if (!body->IsDynamic())
        return;
    if (awake) {
        bodies(system).ActivateBody(body->GetID());
        body->ResetSleepTimer();
    } else {
        bodies(system).DeactivateBody(body->GetID());
        body->ResetMotion();
    }
}

} // extern "C"
} // namespace anyphys
