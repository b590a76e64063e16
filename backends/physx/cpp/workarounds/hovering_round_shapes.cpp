// Contacts of a cylinder or cone with flat faces. Everything here is in the round shape's frame.
//
// The part of the shape that faces a plane is known in closed form: a line of its side, or a cap.
// Clipping that part to the face gives exact points with the face's own normal, so a cylinder rolls
// straight and a stack of them stands still.
//
// In `PxCustomGeometryExt::BaseConvexCallbacks::generateContacts`.
// Fails without it: `shape/every_shape_rests_on_triangles`, with the corrections off.

#include "foundation/PxPlane.h"
#include "foundation/PxSort.h"
#include "../geometry.h"
#include "geometry/PxConvexMesh.h"
#include "geometry/PxConvexMeshGeometry.h"

namespace anyphys {

namespace {

// How much deeper than the true penetration a face may seem and still be the contact, in metres.
constexpr float FACE_TOLERANCE = 5e-4f;
constexpr int CAP_POINTS = 8;

using Points = PxInlineArray<PxVec3, 24>;

// A cap as a polygon, or the line of the side, whichever lies flatter against `normal`. It always
// holds the shape's deepest point.
void facingPart(const Round &round, const PxVec3 &normal, Points &points) {
    PxVec3 down(-normal.x, 0.0f, -normal.z);
    if (down.normalize() < 1e-6f)
        down = PxVec3(1.0f, 0.0f, 0.0f);
    const PxVec3 up(0.0f, round.halfHeight, 0.0f);
    const PxVec3 sideNormal =
        (down * (2.0f * round.halfHeight) + PxVec3(0.0f, round.radius - round.topRadius(), 0.0f))
            .getNormalized();

    const float capAlignment = round.isCone ? normal.y : PxAbs(normal.y);
    if (capAlignment <= -normal.dot(sideNormal)) {
        points.pushBack(down * round.radius - up);
        points.pushBack(down * round.topRadius() + up);
        return;
    }

    const PxVec3 centre = normal.y > 0.0f ? -up : up;
    const PxVec3 across(down.z, 0.0f, -down.x);
    constexpr float D = 0.70710678f;
    constexpr float COSINE[CAP_POINTS] = {1.0f, D, 0.0f, -D, -1.0f, -D, 0.0f, D};
    for (int i = 0; i < CAP_POINTS; ++i) {
        const PxVec3 outward = down * COSINE[i] + across * COSINE[(i + 6) % CAP_POINTS];
        points.pushBack(centre + outward * round.radius);
    }
}

// Keeps the part of a polygon or segment that is behind a plane.
void clip(Points &points, const PxPlane &plane) {
    Points kept;
    const PxU32 count = points.size();
    for (PxU32 i = 0; i < count; ++i) {
        const PxVec3 &from = points[i], &to = points[(i + 1) % count];
        const float a = plane.distance(from), b = plane.distance(to);
        if (a <= 0.0f)
            kept.pushBack(from);
        const bool returnsAlongSegment = count == 2 && i == 1;
        if ((a <= 0.0f) != (b <= 0.0f) && !returnsAlongSegment) {
            kept.pushBack(from + (to - from) * (a / (a - b)));
        }
    }
    points.clear();
    for (const PxVec3 &point : kept)
        points.pushBack(point);
}

// The points of a round shape over one face.
struct Patch {
    PxPlane plane;
    Points points;

    // `corners` run counter-clockwise about the plane's normal. None means the whole plane.
    Patch(const Round &round, const PxPlane &plane, const PxVec3 *corners, PxU32 count) : plane(plane) {
        facingPart(round, plane.n, points);
        for (PxU32 i = 0; i < count && !points.empty(); ++i) {
            const PxVec3 outward = (corners[(i + 1) % count] - corners[i]).cross(plane.n);
            clip(points, PxPlane(corners[i], outward.getNormalized()));
        }
    }

    float separation() const {
        float least = PX_MAX_F32;
        for (const PxVec3 &point : points)
            least = PxMin(least, plane.distance(point));
        return least;
    }

    // Whether leaving along the face's normal is the shortest way out, given that one's length.
    bool explains(float trueSeparation) const {
        return PxAbs(separation() - trueSeparation) <= FACE_TOLERANCE;
    }

    void write(const PxTransform &pose, float contactDistance, PxU32 triangle,
               PxContactBuffer &contacts) const {
        for (const PxVec3 &point : points) {
            const float gap = plane.distance(point);
            if (gap <= contactDistance) {
                contacts.contact(pose.transform(point), pose.rotate(plane.n), gap, triangle);
            }
        }
    }
};

struct Proximity {
    PxVec3 onRound, onOther, normal;
    float separation;

    // False if the two are further apart than `contactDistance`.
    bool find(const Round &round, const PxGjkQuery::Support &other, const PxTransform &otherPose,
              float contactDistance) {
        return PxGjkQuery::proximityInfo(round, other, PxTransform(PxIdentity), otherPose, contactDistance,
                                         1.0f, onRound, onOther, normal, separation) &&
               separation <= contactDistance && normal.isNormalized();
    }
};

// A box's or hull's faces, in its own frame.
class Faces {
public:
    explicit Faces(const PxGeometry &geometry) {
        if (geometry.getType() == PxGeometryType::eBOX) {
            scale = static_cast<const PxBoxGeometry &>(geometry).halfExtents;
        } else {
            const auto &convex = static_cast<const PxConvexMeshGeometry &>(geometry);
            hull = convex.convexMesh;
            scale = convex.scale.scale;
        }
    }

    PxU32 count() const { return hull ? hull->getNbPolygons() : 6; }

    PxPlane plane(PxU32 face) const {
        if (!hull) {
            PxVec3 normal(0.0f);
            normal[face / 2] = face % 2 ? -1.0f : 1.0f;
            return PxPlane(normal, -scale[face / 2]);
        }
        const PxHullPolygon polygon = hullPolygon(face);
        const float *p = polygon.mPlane;
        PxPlane scaled(p[0] / scale.x, p[1] / scale.y, p[2] / scale.z, p[3]);
        scaled.normalize();
        return scaled;
    }

    void corners(PxU32 face, const PxTransform &pose, Points &out) const {
        if (hull) {
            const PxHullPolygon polygon = hullPolygon(face);
            const PxU8 *indices = hull->getIndexBuffer() + polygon.mIndexBase;
            for (PxU32 i = 0; i < polygon.mNbVerts; ++i) {
                out.pushBack(pose.transform(hull->getVertices()[indices[i]].multiply(scale)));
            }
            return;
        }
        const PxU32 axis = face / 2;
        const float sign = face % 2 ? -1.0f : 1.0f;
        constexpr float SQUARE[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
        for (const auto &corner : SQUARE) {
            PxVec3 unit;
            unit[axis] = sign;
            unit[(axis + 1) % 3] = corner[0];
            unit[(axis + 2) % 3] = corner[1] * sign;
            out.pushBack(pose.transform(unit.multiply(scale)));
        }
    }

private:
    PxHullPolygon hullPolygon(PxU32 face) const {
        PxHullPolygon polygon;
        hull->getPolygonData(face, polygon);
        return polygon;
    }

    const PxConvexMesh *hull = nullptr;
    PxVec3 scale;
};

// How far the whole shape is from a plane: a lower bound of its distance from any face in it.
float separationFromPlane(const Round &round, const PxPlane &plane) {
    return plane.distance(round.supportLocal(-plane.n));
}

// Makes room on a fine mesh: keeps the deepest contact, then always the one that is furthest from
// those kept, so that they still span the whole area of contact.
void thinOut(PxContactBuffer &contacts) {
    constexpr PxU32 KEPT = 16;
    PxContactPoint *points = contacts.contacts;
    for (PxU32 kept = 0; kept < KEPT; ++kept) {
        PxU32 best = kept;
        float bestScore = -PX_MAX_F32;
        for (PxU32 i = kept; i < contacts.count; ++i) {
            float score = kept == 0 ? -points[i].separation : PX_MAX_F32;
            for (PxU32 j = 0; j < kept; ++j) {
                score = PxMin(score, (points[i].point - points[j].point).magnitudeSquared());
            }
            if (score > bestScore) {
                bestScore = score;
                best = i;
            }
        }
        PxSwap(points[kept], points[best]);
    }
    contacts.count = KEPT;
}

// A contact with a triangle's edge or corner. It counts only if no neighbour covers that feature.
struct EdgeContact {
    Proximity proximity;
    PxU32 triangle;
    PxU32 vertices[3];
    bool touches[3];

    bool operator<(const EdgeContact &other) const {
        return proximity.separation < other.proximity.separation;
    }
};

} // namespace

bool collideRoundWithFace(const Round &round, const PxTransform &pose, const PxGeometry &other,
                          const PxTransform &otherPose, float contactDistance, PxContactBuffer &contacts) {
    const PxTransform relative = pose.transformInv(otherPose);
    if (other.getType() == PxGeometryType::ePLANE) {
        const PxPlane plane(relative.p, relative.q.getBasisVector0());
        Patch(round, plane, nullptr, 0).write(pose, contactDistance, NO_TRIANGLE, contacts);
        return true;
    }
    if (other.getType() != PxGeometryType::eBOX && other.getType() != PxGeometryType::eCONVEXMESH) {
        return false;
    }

    const Faces faces(other);
    PxU32 best = 0;
    float bound = -PX_MAX_F32;
    for (PxU32 face = 0; face < faces.count(); ++face) {
        const float separation = separationFromPlane(round, faces.plane(face).transform(relative));
        if (separation > contactDistance)
            return true;
        if (separation > bound) {
            bound = separation;
            best = face;
        }
    }

    Points corners;
    faces.corners(best, relative, corners);
    const Patch patch(round, faces.plane(best).transform(relative), corners.begin(), corners.size());
    // While the shape only just reaches the plane there, no other way out can be much shorter.
    const bool isShallow = patch.explains(bound) && bound > -10.0f * FACE_TOLERANCE;
    if (!isShallow) {
        Proximity proximity;
        if (!proximity.find(round, Convex(other).support(), relative, contactDistance))
            return true;
        if (!patch.explains(proximity.separation))
            return false;
    }
    patch.write(pose, contactDistance, NO_TRIANGLE, contacts);
    return true;
}

void collideRoundWithTriangles(const Round &round, const PxTransform &pose, const PxGeometry &mesh,
                               const PxTransform &meshPose, float contactDistance,
                               PxContactBuffer &contacts) {
    PxInlineArray<PxU32, 96> covered;
    PxInlineArray<EdgeContact, 16> edges;
    const PxVec3 reach = round.halfExtents() + PxVec3(contactDistance);

    forEachTriangle(mesh, meshPose, reach, pose, [&](const Triangle &triangle) {
        const PxPlane plane(triangle.corners[0], triangle.normal());
        const bool isBehind = plane.d < 0.0f;
        const float bound = separationFromPlane(round, plane);
        if (isBehind || bound > contactDistance)
            return;

        const Patch patch(round, plane, triangle.corners, 3);
        Proximity proximity;
        bool onFace = patch.explains(bound) && bound > -10.0f * FACE_TOLERANCE;
        if (!onFace) {
            if (!proximity.find(round, triangle, PxTransform(PxIdentity), contactDistance))
                return;
            // Sunk into the face, the shape must leave by the front whatever way is shortest.
            onFace = patch.explains(proximity.separation) ||
                     (patch.explains(bound) && proximity.normal.dot(plane.n) < 0.0f);
        }
        if (onFace) {
            patch.write(pose, contactDistance, triangle.index, contacts);
            if (contacts.count > PxContactBuffer::MAX_CONTACTS / 2)
                thinOut(contacts);
            for (PxU32 vertex : triangle.vertices)
                covered.pushBack(vertex);
            return;
        }

        EdgeContact edge = {proximity, triangle.index, {}, {}};
        const float outermost = proximity.normal.dot(triangle.supportLocal(proximity.normal));
        for (int i = 0; i < 3; ++i) {
            edge.vertices[i] = triangle.vertices[i];
            edge.touches[i] = outermost - proximity.normal.dot(triangle.corners[i]) < FACE_TOLERANCE;
        }
        edges.pushBack(edge);
    });

    if (edges.size() > 1)
        PxSort(edges.begin(), edges.size());
    for (const EdgeContact &edge : edges) {
        bool isCovered = true;
        for (int i = 0; i < 3; ++i) {
            isCovered &= !edge.touches[i] || covered.find(edge.vertices[i]) != covered.end();
        }
        if (isCovered)
            continue;
        const Proximity &proximity = edge.proximity;
        contacts.contact(pose.transform(proximity.onRound), pose.rotate(proximity.normal),
                         proximity.separation, edge.triangle);
        for (int i = 0; i < 3; ++i) {
            if (edge.touches[i])
                covered.pushBack(edge.vertices[i]);
        }
    }
}

} // namespace anyphys
