// Builds and changes articulations in reduced coordinates.
#include "border.h"

#include "PxArticulationJointReducedCoordinate.h"
#include "PxArticulationLink.h"
#include "PxArticulationReducedCoordinate.h"
#include "PxArticulationTendon.h"
#include "PxPhysics.h"
#include "PxScene.h"
#include "PxShape.h"

using namespace anyphys;
using namespace physx;

namespace {

using Articulation = PxArticulationReducedCoordinate;

// An axis cannot become limited inside a scene, so a free one has these limits.
constexpr float cNoLimit = 1e9f;

PxArticulationAxis::Enum axis_of(const PxArticulationJointReducedCoordinate &joint) {
    return joint.getJointType() == PxArticulationJointType::ePRISMATIC ? PxArticulationAxis::eX
                                                                       : PxArticulationAxis::eTWIST;
}

// Null for the root and for a fixed link.
PxArticulationJointReducedCoordinate *moving_joint(PxArticulationLink *link) {
    PxArticulationJointReducedCoordinate *joint = link->getInboundJoint();
    return joint && joint->getJointType() != PxArticulationJointType::eFIX ? joint : nullptr;
}

} // namespace

namespace anyphys {
extern "C" {

Articulation *anyphys_physx_create_articulation(PxPhysics *physics, bool fixed_base,
                                                PxU32 position_iterations, PxU32 velocity_iterations) {
    Articulation *articulation = physics->createArticulationReducedCoordinate();
    if (articulation) {
        articulation->setArticulationFlag(PxArticulationFlag::eFIX_BASE, fixed_base);
        articulation->setArticulationFlag(PxArticulationFlag::eDRIVE_LIMITS_ARE_FORCES, true);
        articulation->setSolverIterationCounts(position_iterations, velocity_iterations);
    }
    return articulation;
}

// Call it once both links have their centres of mass.
void anyphys_physx_join_link(PxArticulationLink *link, const PxTransform (*both)[2], LinkMotion motion) {
    const PxTransform *frames = *both;
    PxArticulationJointReducedCoordinate &joint = *link->getInboundJoint();
    joint.setParentPose(frames[0]);
    joint.setChildPose(frames[1]);
    joint.setFrictionCoefficient(0.0f);
    joint.setMaxJointVelocity(1e5f);
    joint.setJointType(motion == LinkMotion::Fixed   ? PxArticulationJointType::eFIX
                       : motion == LinkMotion::Hinge ? PxArticulationJointType::eREVOLUTE_UNWRAPPED
                                                     : PxArticulationJointType::ePRISMATIC);
    if (motion != LinkMotion::Fixed)
        joint.setMotion(axis_of(joint), PxArticulationMotion::eLIMITED);
}

// A link's drive acts in every iteration; `share` is that of those which move the bodies.
void anyphys_physx_set_link_axis(PxArticulationLink *link, const AxisSpec *spec, float share) {
    PxArticulationJointReducedCoordinate *joint = moving_joint(link);
    if (!joint)
        return;
    const PxArticulationAxis::Enum axis = axis_of(*joint);
    const bool limited = spec->travel == Travel::Limited;
    joint->setLimitParams(axis, {limited ? spec->min : -cNoLimit, limited ? spec->max : cNoLimit});
    const auto type = !spec->is_driven()  ? PxArticulationDriveType::eNONE
                      : spec->is_sprung() ? PxArticulationDriveType::eFORCE
                                          : PxArticulationDriveType::eVELOCITY;
    // PhysX adds the damping to the stiffness. It skips a slider's drive whose gains are both zero,
    // even of the type that ignores them.
    const float damping = spec->is_sprung() ? spec->drive_gains.damping * share : 1.0f;
    const float stiffness = spec->is_sprung() ? spec->drive_gains.stiffness * share - damping : 0.0f;
    joint->setDriveParams(axis, {stiffness, damping, spec->max_effort, type});
    joint->setDriveTarget(axis, spec->position, false);
    joint->setDriveVelocity(axis, spec->velocity, false);
}

// `parents` are indices among the tendon's own links, or `count` for its base; each comes earlier.
void anyphys_physx_add_tendon(PxArticulationLink *base, PxArticulationLink *const *links,
                              const PxU32 *parents, const float *weights, PxU32 count, float rest_length,
                              const Gains *gains) {
    PxArticulationFixedTendon *tendon = base->getArticulation().createFixedTendon();
    tendon->setStiffness(gains->stiffness);
    tendon->setDamping(gains->damping);
    tendon->setRestLength(rest_length);
    PxArticulationTendonJoint *joints[33];
    joints[count] = tendon->createTendonJoint(nullptr, PxArticulationAxis::eTWIST, 0.0f, 0.0f, base);
    for (PxU32 index = 0; index < count; ++index) {
        // PhysX pulls between each link and the base, which loads the joints on the way too, and it
        // divides the force by the number of joints.
        float pull = weights[index];
        for (PxU32 other = index + 1; other < count; ++other)
            if (parents[other] == index)
                pull -= weights[other];
        joints[index] =
            tendon->createTendonJoint(joints[parents[index]], axis_of(*links[index]->getInboundJoint()),
                                      weights[index], pull * float(count), links[index]);
    }
}

// `links` starts with the root; the other lists leave it out. `velocity` is linear, then angular.
void anyphys_physx_set_articulation_state(PxArticulationLink *const *links, PxU32 count,
                                          const PxTransform *pose, const PxVec3 (*velocities)[2],
                                          const float *positions, const float *speeds) {
    const PxVec3 *velocity = *velocities;
    Articulation &articulation = links[0]->getArticulation();
    articulation.setRootGlobalPose(*pose, false);
    if (!articulation.getArticulationFlags().isSet(PxArticulationFlag::eFIX_BASE)) {
        articulation.setRootLinearVelocity(velocity[0], false);
        articulation.setRootAngularVelocity(velocity[1], false);
    }
    for (PxU32 index = 1; index < count; ++index)
        if (PxArticulationJointReducedCoordinate *joint = moving_joint(links[index])) {
            joint->setJointPosition(axis_of(*joint), positions[index - 1]);
            joint->setJointVelocity(axis_of(*joint), speeds[index - 1]);
        }
    articulation.updateKinematic(PxArticulationKinematicFlag::ePOSITION |
                                 PxArticulationKinematicFlag::eVELOCITY);

    // That moved the links, but not their shapes in the tree that queries search.
    for (PxU32 index = 0; index < count; ++index)
        for (PxU32 place = 0; place < links[index]->getNbShapes(); ++place) {
            PxShape *shape;
            links[index]->getShapes(&shape, 1, place);
            shape->setLocalPose(shape->getLocalPose());
        }
}

} // extern "C"
} // namespace anyphys
