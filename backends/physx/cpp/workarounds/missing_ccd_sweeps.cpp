// Continuous collision detection for cylinders, cones and planes.
//
// PhysX picks a CCD sweep from a table by the two geometry types, and its entries for custom
// geometry and planes find nothing. They are filled in here, once. A cylinder or cone sweeps as an
// inscribed hull; the next step's contacts use the true shape again.
//
// In `Gu::SweepShapeShape`.
// Fails without it: `no_fast_shape_passes_any_floor`.

#include <initializer_list>

#include "PxPhysics.h"
#include "cooking/PxCooking.h"
#include "../geometry.h"
#include "geometry/PxConvexMeshGeometry.h"
// Last, as it relies on the public headers.
#include "GuCCDSweepConvexMesh.h"

namespace physx {
namespace Gu {
using SweepMethod = PxReal (*)(GU_SWEEP_METHOD_ARGS);
extern SweepMethod g_SweepMethodTable[][PxGeometryType::eGEOMETRY_COUNT];
} // namespace Gu

struct PxsShapeCore;
struct PxsMaterialInfo;
class PxcNpThreadContext;
using MaterialMethod = void (*)(const PxsShapeCore *, PxU32, PxcNpThreadContext &, PxsMaterialInfo *);
extern MaterialMethod g_GetSingleMaterialMethodTable[PxGeometryType::eGEOMETRY_COUNT];
} // namespace physx

namespace anyphys {

namespace {

constexpr int SIDES = 32;
// PhysX sweeps a shape once it moves this share of its inner radius in a step.
constexpr float FAST_SHARE = 0.75f;

PxConvexMesh *unitCylinder = nullptr;
PxConvexMesh *unitCone = nullptr;

PxConvexMesh *cookUnitHull(PxPhysics &physics, bool isCone) {
    PxVec3 points[2 * SIDES];
    for (int i = 0; i < SIDES; ++i) {
        const float angle = PxTwoPi * float(i) / float(SIDES);
        points[i] = PxVec3(PxCos(angle), -1.0f, PxSin(angle));
        points[SIDES + i] = isCone ? PxVec3(0.0f, 1.0f, 0.0f) : PxVec3(points[i].x, 1.0f, points[i].z);
    }
    PxConvexMeshDesc desc;
    desc.points.data = points;
    desc.points.stride = sizeof(PxVec3);
    desc.points.count = isCone ? SIDES + 1 : 2 * SIDES;
    desc.flags = PxConvexFlag::eCOMPUTE_CONVEX;
    const PxCookingParams parameters(physics.getTolerancesScale());
    return PxCreateConvexMesh(parameters, desc, physics.getPhysicsInsertionCallback());
}

// A CCD shape in which a hull stands in for a cylinder or cone.
struct StandIn {
    explicit StandIn(const Gu::CCDShape &original) : shape(original) {
        const Round *round = asRound(*original.mGeometry);
        if (!round)
            return;
        hull =
            PxConvexMeshGeometry(round->isCone ? unitCone : unitCylinder, PxMeshScale(round->halfExtents()));
        shape.mGeometry = &hull;
        shape.mFastMovingThreshold =
            FAST_SHARE * (round->isCone ? 0.4f : 1.0f) * PxMin(round->radius, round->halfHeight);
    }

    Gu::CCDShape shape;
    PxConvexMeshGeometry hull;
};

// The second shape is custom geometry, whose own threshold PhysX takes as zero.
PxReal sweepWithStandIns(GU_SWEEP_METHOD_ARGS) {
    const StandIn first(shape0), second(shape1);
    const float threshold = fastMovingThreshold + second.shape.mFastMovingThreshold;
    PxReal time;
    if (hasTriangles(*shape0.mGeometry)) {
        time = Gu::SweepShapeShape(second.shape, first.shape, transform1, transform0, lastTm1, lastTm0,
                                   restDistance, worldNormal, worldPoint, toiEstimate, outCCDFaceIndex,
                                   threshold);
        worldNormal = -worldNormal;
    } else {
        time = Gu::SweepShapeShape(first.shape, second.shape, transform0, transform1, lastTm0, lastTm1,
                                   restDistance, worldNormal, worldPoint, toiEstimate, outCCDFaceIndex,
                                   threshold);
    }
    const PxVec3 motion = (transform0.p - lastTm0.p) - (transform1.p - lastTm1.p);
    return time < 1.0f && -motion.dot(worldNormal) >= threshold ? time : PX_MAX_REAL;
}

// Normals point from the second shape to the first.
PxReal sweepPlane(GU_SWEEP_METHOD_ARGS) {
    const bool planeIsFirst = shape0.mGeometry->getType() == PxGeometryType::ePLANE;
    const PxTransform &planeFrom = planeIsFirst ? lastTm0 : lastTm1,
                      &planeTo = planeIsFirst ? transform0 : transform1,
                      &from = planeIsFirst ? lastTm1 : lastTm0, &to = planeIsFirst ? transform1 : transform0;
    const Convex convex(*(planeIsFirst ? shape1 : shape0).mGeometry);
    const PxGjkQuery::Support &support = convex.support();

    const PxVec3 normal = planeTo.q.getBasisVector0();
    const PxVec3 deepest =
        from.p + to.q.rotate(support.supportLocal(to.q.rotateInv(-normal))) - normal * support.getMargin();
    const float gap = normal.dot(deepest - planeFrom.p) - restDistance;
    const float approach = normal.dot((planeTo.p - planeFrom.p) - (to.p - from.p));
    if (approach <= 0.0f || approach <= gap)
        return PX_MAX_REAL;

    const float time = PxMax(gap, 0.0f) / approach;
    worldNormal = planeIsFirst ? -normal : normal;
    worldPoint = deepest + (to.p - from.p) * time;
    return time;
}

} // namespace

bool completeSweepTable(PxPhysics &physics) {
    using Type = PxGeometryType;
    unitCylinder = cookUnitHull(physics, false);
    unitCone = cookUnitHull(physics, true);
    if (!unitCylinder || !unitCone)
        return false;

    for (Type::Enum type : {Type::eSPHERE, Type::eCAPSULE, Type::eBOX, Type::eCONVEXMESH, Type::eTRIANGLEMESH,
                            Type::eHEIGHTFIELD, Type::eCUSTOM}) {
        Gu::g_SweepMethodTable[type][Type::eCUSTOM] = sweepWithStandIns;
    }
    // Triangles come first in such a pair, and PhysX reads their materials only if they come second.
    // Every shape here has one material, which it can read as a ball's.
    for (Type::Enum type : {Type::eTRIANGLEMESH, Type::eHEIGHTFIELD}) {
        g_GetSingleMaterialMethodTable[type] = g_GetSingleMaterialMethodTable[Type::eSPHERE];
    }
    Gu::g_SweepMethodTable[Type::eSPHERE][Type::ePLANE] = sweepPlane;
    for (Type::Enum type : {Type::eCAPSULE, Type::eBOX, Type::eCONVEXMESH, Type::eCUSTOM}) {
        Gu::g_SweepMethodTable[Type::ePLANE][type] = sweepPlane;
    }
    return true;
}

} // namespace anyphys
