// True cylinders and cones, as PhysX custom geometry.
//
// PxCustomGeometryExt supplies sweeps, overlaps and contacts with curved shapes. Its contacts with
// meshes hover 1 cm above them, stop at 64 triangles and ignore which side is the front, and its
// rays are iterative, so those are replaced.

#include "border.h"
#include "extensions/PxCustomGeometryExt.h"
#include "foundation/PxUserAllocated.h"
#include "foundation/PxVec2.h"
#include "geometry.h"

namespace anyphys {

namespace {

PxVec3 radialDirection(const PxVec3 &vector) {
    const float length = PxSqrt(vector.x * vector.x + vector.z * vector.z);
    return length > 1e-20f ? PxVec3(vector.x / length, 0.0f, vector.z / length) : PxVec3(0.0f);
}

PxVec2 closestOnSegment(const PxVec2 &point, const PxVec2 &from, const PxVec2 &to) {
    const PxVec2 edge = to - from;
    const float squaredLength = edge.magnitudeSquared();
    if (squaredLength == 0.0f)
        return from;
    return from + edge * PxClamp((point - from).dot(edge) / squaredLength, 0.0f, 1.0f);
}

// Where a ray in the shape's frame enters it. The side is a quadratic, solved in doubles because
// it cancels badly for a distant origin.
bool castRay(const Round &round, const PxVec3 &origin, const PxVec3 &direction, float maxDistance,
             float &distance, PxVec3 &normal) {
    const double h = round.halfHeight;
    const double slope = (round.topRadius() - round.radius) / (2.0 * h);
    const double ox = origin.x, oy = origin.y, oz = origin.z;
    const double dx = direction.x, dy = direction.y, dz = direction.z;
    // The shape's radius at the ray's height is `radius + t * growth`.
    const double radius = round.radius + slope * (oy + h);
    const double growth = slope * dy;
    const double a = dx * dx + dz * dz - growth * growth;
    const double b = ox * dx + oz * dz - radius * growth;
    const double c = ox * ox + oz * oz - radius * radius;
    const auto withinSide = [&](double t) { return (a * t + 2.0 * b) * t + c <= 0.0; };

    if (PxAbs(oy) <= h && c <= 0.0) {
        distance = 0.0f;
        normal = -direction;
        return true;
    }

    if (PxAbs(oy) > h) {
        if (oy * dy >= 0.0)
            return false;
        const double t = (PxAbs(oy) - h) / PxAbs(dy);
        if (withinSide(t)) {
            distance = float(t);
            normal = PxVec3(0.0f, oy > 0.0 ? 1.0f : -1.0f, 0.0f);
            return distance <= maxDistance;
        }
    }

    const double discriminant = b * b - a * c;
    if (discriminant < 0.0)
        return false;
    // The root at which the quadratic falls, in the form that does not cancel.
    const double root = PxSqrt(discriminant);
    const double numerator = b <= 0.0 ? c : -b - root;
    const double denominator = b <= 0.0 ? root - b : a;
    if (denominator == 0.0)
        return false;
    const double t = numerator / denominator;
    if (t < 0.0 || t > maxDistance || PxAbs(oy + t * dy) > h)
        return false;
    distance = float(t);
    const PxVec3 outward = radialDirection(PxVec3(float(ox + t * dx), 0.0f, float(oz + t * dz)));
    normal = PxVec3(outward.x, float(-slope), outward.z).getNormalized();
    return true;
}

template <typename Base> struct Callbacks final : Base, PxUserAllocated {
    explicit Callbacks(const Round &round)
        : Base(2.0f * round.halfHeight, round.radius, 1, 0.0f), round(round), geometry(*this) {}

    Round round;
    PxCustomGeometry geometry;

    PxVec3 supportLocal(const PxVec3 &direction) const override { return round.supportLocal(direction); }

    PxBounds3 getLocalBounds(const PxGeometry &) const override {
        return PxBounds3(-round.halfExtents(), round.halfExtents());
    }

    bool usePersistentContactManifold(const PxGeometry &, PxReal &breakingThreshold) const override {
        // Against meshes PhysX keeps a manifold regardless, and never refreshes its depths.
        breakingThreshold = 0.0f;
        return false;
    }

    bool generateContacts(const PxGeometry &self, const PxGeometry &other, const PxTransform &pose,
                          const PxTransform &otherPose, const PxReal contactDistance,
                          const PxReal meshContactMargin, const PxReal toleranceLength,
                          PxContactBuffer &contacts) const override {
        if (hasTriangles(other)) {
            collideRoundWithTriangles(round, pose, other, otherPose, contactDistance, contacts);
        } else if (!collideRoundWithFace(round, pose, other, otherPose, contactDistance, contacts)) {
            Base::generateContacts(self, other, pose, otherPose, contactDistance, meshContactMargin,
                                   toleranceLength, contacts);
        }
        return contacts.count > 0;
    }

    PxU32 raycast(const PxVec3 &origin, const PxVec3 &direction, const PxGeometry &, const PxTransform &pose,
                  PxReal maxDistance, PxHitFlags, PxU32, PxGeomRaycastHit *hit, PxU32,
                  PxRaycastThreadContext *) const override {
        float distance;
        PxVec3 normal;
        if (!castRay(round, pose.transformInv(origin), pose.rotateInv(direction), maxDistance, distance,
                     normal)) {
            return 0;
        }
        hit->distance = distance;
        hit->position = origin + direction * distance;
        hit->normal = pose.rotate(normal);
        hit->faceIndex = NO_TRIANGLE;
        hit->flags = PxHitFlag::ePOSITION | PxHitFlag::eNORMAL;
        return 1;
    }
};

using Cylinder = Callbacks<PxCustomGeometryExt::CylinderCallbacks>;
using Cone = Callbacks<PxCustomGeometryExt::ConeCallbacks>;

} // namespace

PxVec3 Round::supportLocal(const PxVec3 &direction) const {
    const PxVec3 outward = radialDirection(direction);
    const PxVec3 top = outward * topRadius() + PxVec3(0.0f, halfHeight, 0.0f);
    const PxVec3 bottom = outward * radius - PxVec3(0.0f, halfHeight, 0.0f);
    return top.dot(direction) > bottom.dot(direction) ? top : bottom;
}

PxVec3 Round::closestPoint(const PxVec3 &point) const {
    // In the half plane through the axis and the point, the shape is a rectangle or a triangle.
    const PxVec3 outward = radialDirection(point);
    const PxVec2 flat(outward.dot(point), point.y);
    const float radiusHere = radius + (topRadius() - radius) * (point.y + halfHeight) / (2.0f * halfHeight);
    if (PxAbs(point.y) <= halfHeight && flat.x <= radiusHere)
        return point;

    const PxVec2 outline[] = {
        {0.0f, -halfHeight}, {radius, -halfHeight}, {topRadius(), halfHeight}, {0.0f, halfHeight}};
    PxVec2 best = outline[0];
    for (int edge = 0; edge < 3; ++edge) {
        const PxVec2 candidate = closestOnSegment(flat, outline[edge], outline[edge + 1]);
        if ((candidate - flat).magnitudeSquared() <= (best - flat).magnitudeSquared()) {
            best = candidate;
        }
    }
    return outward * best.x + PxVec3(0.0f, best.y, 0.0f);
}

const Round *asRound(const PxGeometry &geometry) {
    if (geometry.getType() != PxGeometryType::eCUSTOM)
        return nullptr;
    const auto &custom = static_cast<const PxCustomGeometry &>(geometry);
    if (custom.getCustomType() == Cylinder::TYPE()) {
        return &static_cast<const Cylinder *>(custom.callbacks)->round;
    }
    if (custom.getCustomType() == Cone::TYPE()) {
        return &static_cast<const Cone *>(custom.callbacks)->round;
    }
    return nullptr;
}

// Numbers the two types. PhysX's counter for that is not safe to race on.
void registerRoundTypes() {
    Cylinder::TYPE();
    Cone::TYPE();
}

extern "C" const PxGeometry *anyphys_round_create(float radius, float halfHeight, bool isCone) {
    const Round round(radius, halfHeight, isCone);
    if (isCone)
        return &(PX_NEW(Cone)(round))->geometry;
    return &(PX_NEW(Cylinder)(round))->geometry;
}

extern "C" void anyphys_round_release(const PxGeometry *geometry) {
    delete static_cast<const PxCustomGeometry *>(geometry)->callbacks;
}

} // namespace anyphys
