#include "missing_queries.h"

#include <initializer_list>

#include "foundation/PxMathUtils.h"
#include "geometry/PxGeometryQuery.h"

namespace anyphys {

namespace {

using Support = PxGjkQuery::Support;
using Type = PxGeometryType;

const PxTransform IDENTITY(PxIdentity);

PxVec3 furthestAlong(const Support &shape, const PxTransform &pose, const PxVec3 &direction) {
    return pose.transform(shape.supportLocal(pose.q.rotateInv(direction))) + direction * shape.getMargin();
}

PxBounds3 boundsOf(const PxGeometry &geometry, const PxTransform &pose) {
    PxBounds3 bounds;
    PxGeometryQuery::computeGeomBounds(bounds, geometry, pose);
    return bounds;
}

void moveToWorld(Touch &touch, const PxTransform &frame) {
    touch.point = frame.transform(touch.point);
    touch.normal = frame.rotate(touch.normal);
}

bool isPrimitive(const PxGeometry &geometry) {
    const Type::Enum type = geometry.getType();
    return type == Type::eSPHERE || type == Type::eCAPSULE || type == Type::eBOX;
}

// The query's shape is at the origin.
bool overlapByGjk(const Support &shape, const Support &target, const PxTransform &targetPose, Touch &touch) {
    PxVec3 onShape, onTarget, normal;
    float separation;
    if (!PxGjkQuery::proximityInfo(shape, target, IDENTITY, targetPose, 0.0f, 1.0f, onShape, onTarget, normal,
                                   separation) ||
        !(separation <= 0.0f) || !normal.isNormalized()) {
        return false;
    }
    touch.distance = -separation;
    touch.point = onTarget;
    touch.normal = normal;
    return true;
}

// The query's shape is at the origin.
bool overlapConvex(const PxGeometry &geometry, const Placed &target, Touch &touch) {
    const Convex shape(geometry), other(target.geometry);
    if (!isPrimitive(geometry) || !isPrimitive(target.geometry)) {
        return overlapByGjk(shape.support(), other.support(), target.pose, touch);
    }

    // Exact for primitives, even concentric ones, but it gives no point.
    if (!PxGeometryQuery::computePenetration(touch.normal, touch.distance, geometry, IDENTITY,
                                             target.geometry, target.pose)) {
        return false;
    }
    Touch general;
    if (target.geometry.getType() == Type::eSPHERE) {
        touch.point = furthestAlong(other.support(), target.pose, touch.normal);
    } else if (geometry.getType() != Type::eSPHERE &&
               overlapByGjk(shape.support(), other.support(), target.pose, general)) {
        touch.point = general.point;
    } else {
        touch.point = furthestAlong(shape.support(), IDENTITY, -touch.normal) + touch.normal * touch.distance;
    }
    return true;
}

// The triangle's point that is nearest to the origin.
PxVec3 closestOnTriangle(const Triangle &triangle) {
    const PxVec3 normal = triangle.normal();
    PxVec3 best = triangle.corners[0];
    bool isOverFace = true;
    for (int i = 0; i < 3; ++i) {
        const PxVec3 &from = triangle.corners[i];
        const PxVec3 edge = triangle.corners[(i + 1) % 3] - from;
        isOverFace &= edge.cross(normal).dot(from) > 0.0f;
        const PxVec3 onEdge = from + edge * PxClamp(-from.dot(edge) / edge.magnitudeSquared(), 0.0f, 1.0f);
        if (onEdge.magnitudeSquared() < best.magnitudeSquared())
            best = onEdge;
    }
    return isOverFace ? normal * normal.dot(triangle.corners[0]) : best;
}

// A point on a triangle, and the way from there to a point on a segment.
struct Nearest {
    PxVec3 point, way;
};

// The nearest points of a triangle and the segment from `-half` to `half`, unless the two cross.
Nearest nearestToSegment(const Triangle &triangle, const PxVec3 &half) {
    Nearest best = {PxVec3(0.0f), PxVec3(1e18f)};
    const auto offer = [&](const PxVec3 &point, const PxVec3 &way) {
        if (way.magnitudeSquared() < best.way.magnitudeSquared())
            best = {point, way};
    };
    for (const PxVec3 &end : {half, -half}) {
        Triangle shifted = triangle;
        for (PxVec3 &corner : shifted.corners)
            corner -= end;
        const PxVec3 offset = closestOnTriangle(shifted);
        offer(end + offset, -offset);
    }
    // What is left is an edge that passes the side of the segment: the nearest to its line.
    const PxVec3 axis = half.getNormalized();
    const auto across = [&](const PxVec3 &vector) { return vector - axis * axis.dot(vector); };
    for (int i = 0; i < 3; ++i) {
        const PxVec3 &from = triangle.corners[i];
        const PxVec3 edge = triangle.corners[(i + 1) % 3] - from;
        const float share = -from.dot(across(edge)) / PxMax(across(edge).magnitudeSquared(), 1e-30f);
        const PxVec3 point = from + edge * PxClamp(share, 0.0f, 1.0f);
        if (PxAbs(point.dot(half)) < half.magnitudeSquared())
            offer(point, -across(point));
    }
    return best;
}

bool crosses(const Triangle &triangle, const PxVec3 &half) {
    const PxVec3 normal = triangle.normal();
    if (PxAbs(normal.dot(triangle.corners[0])) >= PxAbs(normal.dot(half)))
        return false;
    int turns = 0;
    for (int i = 0; i < 3; ++i) {
        const PxVec3 &from = triangle.corners[i];
        turns += half.dot(from.cross(triangle.corners[(i + 1) % 3] - from)) > 0.0f;
    }
    return turns % 3 == 0;
}

// The query's shape is at the origin.
bool overlapTriangle(const Support &shape, const Triangle &triangle, Touch &touch) {
    // GJK finds overlaps across a gap, and loose normals, where a capsule lies along a triangle.
    const float radius = shape.getMargin();
    const PxVec3 half = radius > 0.0f ? shape.supportLocal(PxVec3(1.0f, 0.0f, 0.0f)) : PxVec3(0.0f);
    if (radius > 0.0f && !crosses(triangle, half)) {
        const Nearest nearest = nearestToSegment(triangle, half);
        const float distance = nearest.way.magnitude();
        if (distance > 0.01f * radius) {
            touch.distance = radius - distance;
            touch.point = nearest.point;
            touch.normal = nearest.way / distance;
            return distance <= radius;
        }
    }
    if (overlapByGjk(shape, triangle, IDENTITY, touch))
        return true;
    // A ball's centre or a capsule's axis in the triangle's plane leaves no volume to expand.
    if (shape.getMargin() == 0.0f || !PxGjkQuery::overlap(shape, triangle, IDENTITY, IDENTITY)) {
        return false;
    }
    touch.normal = triangle.normal();
    const PxVec3 deepest = furthestAlong(shape, IDENTITY, -touch.normal);
    touch.distance = PxMax(touch.normal.dot(triangle.corners[0] - deepest), 0.0f);
    touch.point = deepest + touch.normal * touch.distance;
    return true;
}

// Half the size of the smallest box about a geometry's origin that holds it.
PxVec3 reachOf(const PxGeometry &geometry) {
    const PxBounds3 bounds = boundsOf(geometry, IDENTITY);
    return bounds.minimum.abs().maximum(bounds.maximum.abs());
}

// A swept shape, and the radius of a ball about its origin that holds it.
struct Moving {
    const Support &support;
    float radius;
};

// The stretch of a sweep over which a ball around the moving shape is level with a target's box.
// GJK loses precision with the length of its ray, so it is given no more than this.
struct Stretch {
    Stretch(const Moving &shape, const PxVec3 &start, const PxVec3 &direction, float maxDistance,
            const PxBounds3 &target) {
        const float middle = direction.dot(target.getCenter() - start);
        const float reach = 1.01f * (direction.abs().dot(target.getExtents()) + shape.radius);
        from = PxMax(middle - reach, 0.0f);
        to = PxMin(middle + reach, maxDistance);
    }

    float from, to;
};

bool sweepByGjk(const Moving &shape, const PxTransform &pose, const PxVec3 &direction, float maxDistance,
                const Support &target, const PxTransform &targetPose, const PxBounds3 &targetBounds,
                Touch &touch) {
    const Stretch stretch(shape, pose.p, direction, maxDistance, targetBounds);
    if (stretch.from > stretch.to)
        return false;
    const PxTransform start(pose.p + direction * stretch.from, pose.q);
    if (stretch.from == 0.0f && PxGjkQuery::overlap(target, shape.support, targetPose, start)) {
        touch.distance = 0.0f;
        return true;
    }
    float distance;
    PxVec3 normal, point;
    if (stretch.from == stretch.to ||
        !PxGjkQuery::sweep(target, shape.support, targetPose, start, direction, stretch.to - stretch.from,
                           distance, normal, point)) {
        return false;
    }
    touch.distance = stretch.from + distance;
    touch.normal = normal;
    touch.point = point;
    return true;
}

// GJK's normal is loose where a flat side lands across an edge. If the shape stops at the
// triangle's plane, the triangle's own normal is the exact one.
void preferFaceNormal(const Support &shape, const PxTransform &pose, const Triangle &triangle, Touch &touch) {
    constexpr float TOLERANCE = 2e-4f;
    PxVec3 normal = triangle.normal();
    if (normal.dot(touch.normal) < 0.0f)
        normal = -normal;
    const float gap = normal.dot(furthestAlong(shape, pose, -normal) - triangle.corners[0]);
    if (shape.getMargin() == 0.0f && gap > -TOLERANCE)
        touch.normal = normal;
}

bool sweepTriangles(const Moving &shape, const PxTransform &pose, const PxVec3 &direction, float maxDistance,
                    const Placed &target, Touch &touch) {
    const Stretch whole(shape, pose.p, direction, maxDistance, boundsOf(target.geometry, target.pose));
    const float radius = shape.radius;
    const PxVec3 forward(1.0f, 0.0f, 0.0f);
    const PxQuat heading = PxShortestRotation(forward, direction);

    // In pieces of growing length, so that an early hit spares the triangles behind it.
    float length = PxMax(8.0f * radius, (whole.to - whole.from) / 1024.0f);
    for (float from = whole.from; from <= whole.to; from += length, length *= 2.0f) {
        const float half = 0.5f * PxMin(length, whole.to - from);
        const PxTransform box(pose.p + direction * (from + half), heading);
        const PxTransform start(-forward * half, heading.getConjugate() * pose.q);
        float nearest = 2.0f * half;
        bool found = false;
        forEachTriangle(
            target.geometry, target.pose, PxVec3(half + radius, radius, radius), box,
            [&](const Triangle &triangle) {
                PxBounds3 bounds = PxBounds3::boundsOfPoints(triangle.corners[0], triangle.corners[1]);
                bounds.include(triangle.corners[2]);
                if (sweepByGjk(shape, start, forward, nearest, triangle, IDENTITY, bounds, touch)) {
                    const PxTransform end(start.p + forward * touch.distance, start.q);
                    preferFaceNormal(shape.support, end, triangle, touch);
                    nearest = touch.distance;
                    touch.triangle = triangle.index;
                    found = true;
                }
            });
        if (found) {
            moveToWorld(touch, box);
            touch.distance += from;
            return true;
        }
    }
    return false;
}

} // namespace

bool findOverlap(const Placed &convex, const Placed &target, Touch &touch) {
    const Convex shape(convex.geometry);
    if (target.geometry.getType() == Type::ePLANE) {
        const PxPlane plane = planeOf(target.pose);
        const PxVec3 deepest = furthestAlong(shape.support(), convex.pose, -plane.n);
        touch.distance = -plane.distance(deepest);
        touch.point = plane.project(deepest);
        touch.normal = plane.n;
        return touch.distance >= 0.0f;
    }

    bool found = false;
    if (hasTriangles(target.geometry)) {
        forEachTriangle(target.geometry, target.pose, reachOf(convex.geometry), convex.pose,
                        [&](const Triangle &triangle) {
                            Touch candidate;
                            candidate.triangle = triangle.index;
                            if (overlapTriangle(shape.support(), triangle, candidate) &&
                                (!found || candidate.distance > touch.distance)) {
                                touch = candidate;
                                found = true;
                            }
                        });
    } else {
        const Placed relative = {target.geometry, convex.pose.transformInv(target.pose)};
        found = overlapConvex(convex.geometry, relative, touch);
    }
    if (found)
        moveToWorld(touch, convex.pose);
    return found;
}

bool sweepConvex(const Placed &convex, const PxVec3 &direction, float maxDistance, const Placed &target,
                 Touch &touch) {
    const Convex swept(convex.geometry);
    const Moving shape = {swept.support(), reachOf(convex.geometry).magnitude()};
    const PxTransform &pose = convex.pose;
    if (target.geometry.getType() == Type::ePLANE) {
        const PxPlane plane = planeOf(target.pose);
        const PxVec3 deepest = furthestAlong(shape.support, pose, -plane.n);
        const float gap = plane.distance(deepest), approach = -plane.n.dot(direction);
        if (gap > 0.0f && gap > approach * maxDistance)
            return false;
        touch.distance = gap > 0.0f ? gap / approach : 0.0f;
        touch.point = deepest + direction * touch.distance;
        touch.normal = plane.n;
        return true;
    }
    if (hasTriangles(target.geometry)) {
        return sweepTriangles(shape, pose, direction, maxDistance, target, touch);
    }
    return sweepByGjk(shape, pose, direction, maxDistance, Convex(target.geometry).support(), target.pose,
                      boundsOf(target.geometry, target.pose), touch);
}

bool findClosestPoint(const PxVec3 &point, float maxDistance, const Placed &target, Touch &touch) {
    touch.point = point;
    if (target.geometry.getType() == Type::ePLANE) {
        const PxPlane plane = planeOf(target.pose);
        if (plane.distance(point) > 0.0f)
            touch.point = plane.project(point);
    } else if (const Round *round = asRound(target.geometry)) {
        const PxVec3 local = target.pose.transformInv(point);
        touch.point += target.pose.rotate(round->closestPoint(local) - local);
    } else if (target.geometry.getType() == Type::eHEIGHTFIELD) {
        PxVec3 nearest(1e18f);
        forEachTriangle(target.geometry, target.pose, PxVec3(maxDistance + 1e-3f), PxTransform(point),
                        [&](const Triangle &triangle) {
                            const PxVec3 candidate = closestOnTriangle(triangle);
                            if (candidate.magnitudeSquared() < nearest.magnitudeSquared())
                                nearest = candidate;
                        });
        touch.point += nearest;
    } else {
        PxVec3 nearest;
        const float squaredDistance =
            PxGeometryQuery::pointDistance(point, target.geometry, target.pose, &nearest, &touch.triangle);
        if (squaredDistance < 0.0f)
            return false;
        if (squaredDistance > 0.0f)
            touch.point = nearest;
    }
    touch.distance = (touch.point - point).magnitude();
    return touch.distance <= maxDistance;
}

} // namespace anyphys
