// Creates, drives and reads soft bodies. Rust has checked every index and every length.
#include "soft_listener.h"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

using namespace anyphys;

namespace {

SoftBodyMotionProperties &motion_of(Body *body) { return soft_motion_of(*body); }

BodyInterface &bodies(JPH_PhysicsSystem *system) { return system->physicsSystem->GetBodyInterfaceNoLock(); }

Ref<SoftBodySharedSettings> shared_settings(const Blueprint &blueprint) {
    Ref<SoftBodySharedSettings> shared = new SoftBodySharedSettings;
    for (const Float3 &position : blueprint.rest_positions)
        shared->mVertices.emplace_back(position);
    for (const Corners &face : blueprint.faces)
        shared->mFaces.emplace_back(face.vertices[0], face.vertices[1], face.vertices[2]);
    for (const Element<2> &edge : blueprint.edges) {
        shared->mEdgeConstraints.emplace_back(edge.vertices[0], edge.vertices[1], edge.compliance);
        shared->mEdgeConstraints.back().mRestLength = edge.rest;
    }
    for (const Element<4> &bend : blueprint.bends) {
        const uint32 *at = bend.vertices;
        shared->mDihedralBendConstraints.emplace_back(at[0], at[1], at[2], at[3], bend.compliance);
    }
    for (const Element<4> &volume : blueprint.volumes) {
        const uint32 *at = volume.vertices;
        shared->mVolumeConstraints.emplace_back(at[0], at[1], at[2], at[3], volume.compliance);
        shared->mVolumeConstraints.back().mSixRestVolume = volume.rest;
    }
    // Jolt measures rest angles itself, with the approximate arc cosine that it also solves with.
    shared->CalculateBendConstraintConstants();
    // It orders the constraints outward from the pins.
    for (size_t index = 0; index < shared->mVertices.size(); ++index)
        shared->mVertices[index].mInvMass = blueprint.inverse_masses[index];
    shared->Optimize();
    for (size_t index = 0; index < shared->mVertices.size(); ++index)
        shared->mVertices[index].mPosition = blueprint.positions[index];
    // With a pin, Jolt does not work out an inertia, which nothing here needs and a straight rope lacks.
    shared->mVertices[0].mInvMass = 0.0f;
    return shared;
}

void set_inverse_masses(Body *body, const float *inverse_masses) {
    for (SoftBodyVertex &vertex : motion_of(body).GetVertices())
        vertex.mInvMass = *inverse_masses++;
}

} // namespace

namespace anyphys {
extern "C" {

// Adds the body, awake and at rest. Null when the id is taken or out of range.
Body *anyphys_jolt_create_soft_body(JPH_PhysicsSystem *system, uint32 id, const Blueprint *blueprint) {
    const Ref<SoftBodySharedSettings> shared = shared_settings(*blueprint);
    SoftBodyCreationSettings settings(shared, load(blueprint->origin), Quat::sIdentity(), blueprint->layer);
    settings.mUserData = blueprint->user_data;
    settings.mFriction = blueprint->friction;
    settings.mVertexRadius = blueprint->radius;
    settings.mGravityFactor = blueprint->gravity_scale;
    settings.mAllowSleeping = blueprint->can_sleep;
    settings.mFacesDoubleSided = true;
    Body *body = bodies(system).CreateSoftBodyWithID(BodyID(id), settings);
    if (body == nullptr)
        return nullptr;
    set_inverse_masses(body, blueprint->inverse_masses);
    bodies(system).AddBody(body->GetID(), EActivation::Activate);
    return body;
}

void anyphys_jolt_destroy_soft_body(JPH_PhysicsSystem *system, Body *body) {
    const BodyID id = body->GetID();
    bodies(system).RemoveBody(id);
    bodies(system).DestroyBody(id);
}

void anyphys_jolt_wake_soft_body(JPH_PhysicsSystem *system, Body *body) {
    bodies(system).ActivateBody(body->GetID());
    body->ResetSleepTimer();
}

bool anyphys_jolt_is_soft_body_awake(const Body *body) { return body->IsActive(); }

void anyphys_jolt_shift_soft_body(JPH_PhysicsSystem *system, Body *body, const Float3 *offset) {
    bodies(system).SetPosition(body->GetID(), body->GetPosition() - load(*offset), EActivation::DontActivate);
}

void anyphys_jolt_set_soft_inverse_masses(Body *body, const float *inverse_masses) {
    set_inverse_masses(body, inverse_masses);
}

void anyphys_jolt_set_soft_velocities(Body *body, const Float3 *velocities) {
    for (SoftBodyVertex &vertex : motion_of(body).GetVertices())
        vertex.mVelocity = load(*velocities++);
}

// Jolt has no force on a single vertex.
void anyphys_jolt_push_soft_body(Body *body, const Float3 *forces, float dt) {
    // Gravity comes iteration by iteration, and moves a vertex less far than a kick at the start does.
    const float ahead = 0.5f * dt * (1.0f - 1.0f / motion_of(body).GetNumIterations());
    for (SoftBodyVertex &vertex : motion_of(body).GetVertices()) {
        const Vec3 gain = load(*forces++) * (vertex.mInvMass * dt);
        vertex.mVelocity += gain;
        vertex.mPosition -= gain * ahead;
    }
}

void anyphys_jolt_aim_soft_vertex(Body *body, uint32 index, const Float3 *target, float dt) {
    SoftBodyVertex &vertex = motion_of(body).GetVertex(index);
    vertex.mVelocity = (load(*target) - body->GetPosition() - vertex.mPosition) / dt;
}

void anyphys_jolt_drive_soft_body(Body *body, const SoftDrive *drive) {
    SoftBodyMotionProperties &motion = motion_of(body);
    motion.SetNumIterations(drive->iterations);
    motion.SetLinearDamping(drive->damping);
    motion.SetPressure(drive->pressure);
    remember_soft_start(motion);
    if (!body->IsActive())
        return;
    // Jolt compares a squared speed with its threshold, and so would stop bodies at 0.17 m/s.
    for (const SoftBodyVertex &vertex : motion.GetVertices())
        if (vertex.mVelocity.LengthSq() > Square(drive->sleep_speed))
            return body->ResetSleepTimer();
}

void anyphys_jolt_read_soft_body(Body *body, Float3 *positions, Float3 *velocities) {
    const Vec3 origin = body->GetPosition();
    for (const SoftBodyVertex &vertex : motion_of(body).GetVertices()) {
        *positions++ = store(origin + vertex.mPosition);
        *velocities++ = store(vertex.mVelocity);
    }
}

} // extern "C"
} // namespace anyphys
