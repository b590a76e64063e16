// What the contact, CCD and query code share: cylinders and cones, and a mesh's triangles.
#pragma once

#include "extensions/PxGjkQueryExt.h"
#include "foundation/PxBounds3.h"
#include "foundation/PxInlineArray.h"
#include "geometry/PxBoxGeometry.h"
#include "geometry/PxCustomGeometry.h"
#include "geometry/PxHeightFieldGeometry.h"
#include "geometry/PxMeshQuery.h"
#include "geometry/PxTriangle.h"
#include "geometry/PxTriangleMesh.h"
#include "geometry/PxTriangleMeshGeometry.h"
#include "geomutils/PxContactBuffer.h"

namespace physx {
class PxPhysics;
}

namespace anyphys {

using namespace physx;

constexpr PxU32 NO_TRIANGLE = 0xffffffffu;

// A cylinder or cone along Y, centred on half its height. A cone's tip is up.
struct Round final : PxGjkQuery::Support {
    Round(float radius, float halfHeight, bool isCone)
        : radius(radius), halfHeight(halfHeight), isCone(isCone) {}

    float radius;
    float halfHeight;
    bool isCone;

    float topRadius() const { return isCone ? 0.0f : radius; }
    PxVec3 halfExtents() const { return PxVec3(radius, halfHeight, radius); }

    PxReal getMargin() const override { return 0.0f; }
    PxVec3 supportLocal(const PxVec3 &direction) const override;

    // The point of the solid nearest to `point`, both in the shape's frame.
    PxVec3 closestPoint(const PxVec3 &point) const;
};

// The cylinder or cone behind a geometry, or null for any other.
const Round *asRound(const PxGeometry &geometry);

// Each is called once, before any shape or scene is made.
void registerRoundTypes();
bool completeSweepTable(PxPhysics &physics);

// Contacts of a cylinder or cone with a triangle mesh or height field.
void collideRoundWithTriangles(const Round &round, const PxTransform &pose, const PxGeometry &mesh,
                               const PxTransform &meshPose, float contactDistance, PxContactBuffer &contacts);

// Contacts of a cylinder or cone with a plane, or with one face of a box or hull. False if the two
// meet otherwise than on a face.
bool collideRoundWithFace(const Round &round, const PxTransform &pose, const PxGeometry &other,
                          const PxTransform &otherPose, float contactDistance, PxContactBuffer &contacts);

inline bool hasTriangles(const PxGeometry &geometry) {
    return geometry.getType() == PxGeometryType::eTRIANGLEMESH ||
           geometry.getType() == PxGeometryType::eHEIGHTFIELD;
}

// The caller's number for a triangle of a mesh, which cooking reordered.
inline PxU32 sourceTriangle(const PxGeometry &geometry, PxU32 face) {
    if (geometry.getType() != PxGeometryType::eTRIANGLEMESH)
        return NO_TRIANGLE;
    const PxTriangleMesh &mesh = *static_cast<const PxTriangleMeshGeometry &>(geometry).triangleMesh;
    if (face >= mesh.getNbTriangles())
        return NO_TRIANGLE;
    const PxU32 *remap = mesh.getTrianglesRemap();
    return remap ? remap[face] : face;
}

// Any convex geometry, for PxGjkQuery.
class Convex {
public:
    explicit Convex(const PxGeometry &geometry) : builtIn(geometry), round(asRound(geometry)) {}

    const PxGjkQuery::Support &support() const {
        return round ? static_cast<const PxGjkQuery::Support &>(*round) : builtIn;
    }

private:
    PxGjkQueryExt::ConvexGeomSupport builtIn;
    const Round *round;
};

// A triangle of a mesh or height field, counter-clockwise seen from the front.
struct Triangle final : PxGjkQuery::Support {
    PxVec3 corners[3];
    PxU32 vertices[3];
    PxU32 index;

    PxVec3 normal() const { return (corners[1] - corners[0]).cross(corners[2] - corners[0]).getNormalized(); }

    PxReal getMargin() const override { return 0.0f; }

    PxVec3 supportLocal(const PxVec3 &direction) const override {
        const float a = direction.dot(corners[0]);
        const float b = direction.dot(corners[1]);
        const float c = direction.dot(corners[2]);
        return corners[a >= b && a >= c ? 0 : b >= c ? 1 : 2];
    }
};

// Calls `visit` with each triangle that meets a box. Corners are given in the box's frame, which
// keeps them precise far from the origin.
template <typename Visit> void forEachTriangle(const PxGeometry &mesh, const PxTransform &meshPose,
                                               const PxVec3 &halfExtents, const PxTransform &boxPose,
                                               Visit visit) {
    const bool isMesh = mesh.getType() == PxGeometryType::eTRIANGLEMESH;
    const auto &asMesh = static_cast<const PxTriangleMeshGeometry &>(mesh);
    const auto &asField = static_cast<const PxHeightFieldGeometry &>(mesh);
    const PxBoxGeometry box(halfExtents);
    const PxTransform meshInBox = boxPose.transformInv(meshPose);

    // Resuming a search repeats it from the start, so a full buffer is grown, not paged through.
    PxInlineArray<PxU32, 128> indices;
    PxU32 count = 0;
    bool overflow = true;
    for (PxU32 room = 128; overflow; room *= 4) {
        indices.resizeUninitialized(room);
        count = isMesh ? PxMeshQuery::findOverlapTriangleMesh(box, boxPose, asMesh, meshPose, indices.begin(),
                                                              room, 0, overflow)
                       : PxMeshQuery::findOverlapHeightField(box, boxPose, asField, meshPose, indices.begin(),
                                                             room, 0, overflow);
    }

    for (PxU32 i = 0; i < count; ++i) {
        Triangle triangle;
        PxTrianglePadded found;
        triangle.index = indices[i];
        if (isMesh) {
            PxMeshQuery::getTriangle(asMesh, meshInBox, indices[i], found, triangle.vertices);
        } else {
            PxMeshQuery::getTriangle(asField, meshInBox, indices[i], found, triangle.vertices);
        }
        for (int corner = 0; corner < 3; ++corner)
            triangle.corners[corner] = found.verts[corner];
        visit(triangle);
    }
}

} // namespace anyphys
