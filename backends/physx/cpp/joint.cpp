// Connects the rows of joint_rows.h to a PxConstraint, and reads its force back.
#include "joint_rows.h"

#include "PxConstraint.h"
#include "PxPhysics.h"
#include "PxRigidBody.h"
#include "PxScene.h"
#include "extensions/PxConstraintExt.h"
#include "solver/PxSolverDefs.h"

using namespace anyphys;

namespace {

// How the last step solved a constraint, without which its torque cannot be read.
struct Solved {
    bool happened = false;
    bool in_batch = false;
    // From each centre of mass to where the linear rows acted.
    PxVec3 arms[2];
    PxQuat mass_rotations[2];
    PxQuat first_frame;
    PxVec3 anchor_offset;
    PxVec3 locked_rotations[3];
    PxU32 locked_count = 0;
};

// What PhysX copies and hands to `prepare`.
struct Block {
    // From each centre of mass; for a static actor or the world, in world space.
    PxTransform frames[2];
    ConstraintSpec constraint;
    bool temporal;
    Solved *solved;
};

// Both solvers pass the first member of their descriptor. TGS clears the length before it prepares
// a constraint alone, but not before it prepares four together.
bool is_batched(const PxConstraintInvMassScale &scales) {
    return reinterpret_cast<const PxTGSSolverConstraintPrepDescBase &>(scales).desc->constraintLengthOver16 !=
           0;
}

PxU32 prepare(Px1DConstraint *rows, PxVec3p &, PxU32, PxConstraintInvMassScale &scales, const void *data,
              const PxTransform &second_mass, const PxTransform &first_mass, bool, PxVec3p &second_point,
              PxVec3p &first_point) {
    const Block &block = *static_cast<const Block *>(data);
    const PxTransform masses[2] = {first_mass, second_mass};
    const PxTransform frames[2] = {first_mass * block.frames[0], second_mass * block.frames[1]};
    RowWriter writer(rows, masses, frames);
    const PxU32 count = writer.write(block.constraint);
    first_point = writer.point(0);
    second_point = writer.point(1);

    Solved &solved = *block.solved;
    solved.happened = count > 0;
    solved.in_batch = block.temporal && is_batched(scales);
    solved.first_frame = frames[0].q;
    solved.anchor_offset = frames[1].p - second_mass.p;
    for (int side = 0; side < 2; ++side) {
        solved.arms[side] = writer.point(side) - masses[side].p;
        solved.mass_rotations[side] = masses[side].q;
    }
    solved.locked_count = 0;
    for (const Px1DConstraint *row = rows; row < rows + count; ++row)
        if (row->solveHint == PxConstraintSolveHint::eEQUALITY &&
            (row->flags & Px1DConstraintFlag::eANGULAR_CONSTRAINT) && solved.locked_count < 3)
            solved.locked_rotations[solved.locked_count++] = row->angular0;
    return count;
}

PxRigidBody *body_of(PxRigidActor *actor) { return actor ? actor->is<PxRigidBody>() : nullptr; }

class Joint final : public PxConstraintConnector {
public:
    Joint(PxRigidActor *first, PxRigidActor *second, bool temporal, float damping_share)
        : actors{first, second}, damping_share(damping_share) {
        block.temporal = temporal;
        block.solved = &solved;
    }

    void set(const JointSpec &next) {
        spec = next;
        block.constraint = spec.constraint;
        for (PxU32 index = 0; index < 6; ++index) {
            AxisSpec &axis = block.constraint.axes[index];
            axis.drive_gains.damping *= damping_share;
            axis.limit_gains.damping *= damping_share;
        }
        for (int side = 0; side < 2; ++side) {
            const PxTransform &frame = spec.frames[side];
            if (PxRigidBody *body = body_of(actors[side]))
                block.frames[side] = body->getCMassLocalPose().transformInv(frame);
            else
                block.frames[side] = actors[side] ? actors[side]->getGlobalPose() * frame : frame;
        }
        if (!constraint)
            return;
        PxConstraintFlags flags =
            PxConstraintFlag::eCOLLISION_ENABLED | PxConstraintFlag::eDRIVE_LIMITS_ARE_FORCES;
        if (spec.may_be_redundant)
            flags |= PxConstraintFlag::eDISABLE_PREPROCESSING;
        constraint->setFlags(flags);
        constraint->markDirty();
    }

    // The impulse of the last solve over the length of the scene's last step.
    void reaction(PxVec3 &force, PxVec3 &torque) const {
        force = torque = PxVec3(0.0f);
        if (!solved.happened)
            return;
        constraint->getForce(force, torque);
        // First the torque about the centre of mass, which is what PGS and links report. TGS leaves
        // the moment of the linear rows out: once in a batch, twice alone.
        const PxVec3 moment = solved.arms[1].cross(force);
        if (block.temporal && has_link())
            torque += moment;
        else if (block.temporal)
            torque += moment * (solved.in_batch ? 1.0f : 2.0f) - folded_torque(force);
        torque -= solved.anchor_offset.cross(force);
    }

    void *prepareData() override { return &block; }
    const void *getConstantBlock() const override { return &block; }
    PxConstraintSolverPrep getPrep() const override { return prepare; }
    void onConstraintRelease() override { delete this; }
    void onComShift(PxU32) override { set(spec); }

    void onOriginShift(const PxVec3 &shift) override {
        if (!actors[0])
            spec.frames[0].p -= shift;
        for (auto &point : spec.constraint.points)
            for (PxU32 axis = 0; axis < 3; ++axis)
                point[axis] -= shift[axis];
        set(spec);
    }

    void *getExternalReference(PxU32 &type) override {
        type = PxConstraintExtIDs::eNEXT_FREE_ID;
        return this;
    }

    PxBase *getSerializable() override { return nullptr; }
    void updateOmniPvdProperties() const override {}

    bool updatePvdProperties(pvdsdk::PvdDataStream &, const PxConstraint *,
                             PxPvdUpdateType::Enum) const override {
        return false;
    }

    PxConstraint *constraint = nullptr;

private:
    bool has_link() const {
        for (PxRigidActor *actor : actors)
            if (actor && actor->getType() == PxActorType::eARTICULATION_LINK)
                return true;
        return false;
    }

    PxMat33 inverse_inertia(int side) const {
        const PxRigidBody *body = body_of(actors[side]);
        if (!body || body->getRigidBodyFlags().isSet(PxRigidBodyFlag::eKINEMATIC))
            return PxMat33(PxZero);
        const PxMat33 axes(solved.mass_rotations[side]);
        return axes * PxMat33::createDiagonal(body->getMassSpaceInvInertiaTensor()) * axes.getTranspose();
    }

    // TGS folds into each hard linear row the torque that keeps the locked rotations still, and
    // reports none of it.
    PxVec3 folded_torque(PxVec3 force) const {
        if (spec.may_be_redundant)
            return PxVec3(0.0f);
        for (PxU32 index = 0; index < 3; ++index)
            if (block.constraint.axes[index].is_driven()) {
                const PxVec3 axis = PxMat33(solved.first_frame)[index];
                force -= axis * axis.dot(force);
            }
        const PxMat33 first = inverse_inertia(0), second = inverse_inertia(1), both = first + second;
        const PxVec3 spin = first * solved.arms[0].cross(force) + second * solved.arms[1].cross(force);
        PxVec3 axes[3], torque(0.0f);
        float responses[3];
        for (PxU32 index = 0; index < solved.locked_count; ++index) {
            PxVec3 &axis = axes[index] = solved.locked_rotations[index];
            for (PxU32 earlier = 0; earlier < index; ++earlier)
                if (responses[earlier] > 0.0f)
                    axis -= axes[earlier] * (axis.dot(both * axes[earlier]) / responses[earlier]);
            responses[index] = axis.dot(both * axis);
            if (responses[index] > 0.0f)
                torque += axis * (axis.dot(spin) / responses[index]);
        }
        return torque;
    }

    PxRigidActor *actors[2];
    float damping_share;
    JointSpec spec;
    Block block;
    Solved solved;
};

} // namespace

namespace anyphys {
extern "C" {

// A null `first` is the world. Null when PhysX refuses.
void *anyphys_physx_create_joint(PxScene *scene, PxRigidActor *first, PxRigidActor *second,
                                 const JointSpec *spec, float damping_share) {
    static const PxConstraintShaderTable shaders = {prepare, nullptr, nullptr, PxConstraintFlag::Enum(0)};
    Joint *joint = new Joint(first, second, scene->getSolverType() == PxSolverType::eTGS, damping_share);
    joint->set(*spec);
    joint->constraint = scene->getPhysics().createConstraint(second, first, *joint, shaders, sizeof(Block));
    if (!joint->constraint) {
        delete joint;
        return nullptr;
    }
    joint->set(*spec);
    return joint;
}

void anyphys_physx_update_joint(void *handle, const JointSpec *spec) {
    auto *joint = static_cast<Joint *>(handle);
    joint->set(*spec);
}

void anyphys_physx_destroy_joint(void *handle) {
    auto *joint = static_cast<Joint *>(handle);
    joint->constraint->release();
}

void anyphys_physx_joint_reaction(void *handle, PxVec3 *force, PxVec3 *torque) {
    const auto *joint = static_cast<const Joint *>(handle);
    joint->reaction(*force, *torque);
}

} // extern "C"
} // namespace anyphys
