// Shape casts, overlaps and closest points.
#include "query.h"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

using namespace anyphys;

namespace {

// Calls `visit(body)` for each candidate whose bounds meet `box`.
template <class Visit> void for_each_body(const PhysicsSystem &system, const AABox &box, const Query &query,
                                          Visit visit, const BroadPhaseLayerFilter &layers = {}) {
    auto bodies = each<CollideShapeBodyCollector>([&](const BodyID &id, auto &) {
        const Body *body = candidate(system, id, query);
        if (body != nullptr && body->GetWorldSpaceBounds().Overlaps(box))
            visit(*body);
    });
    system.GetBroadPhaseQuery().CollideAABox(box, bodies, layers);
}

// Calls `visit(body, leaf)` for each wanted leaf shape near `box`.
template <class Visit>
void for_each_leaf_of(const Body &body, const AABox &box, const Query &query, Visit visit) {
    auto leaves =
        each<TransformedShapeCollector>([&](const TransformedShape &leaf, auto &) { visit(body, leaf); });
    body.GetTransformedShape().CollectTransformedShapes(box, leaves, ColliderFilter(body, query));
}

template <class Visit>
void for_each_leaf(const PhysicsSystem &system, const AABox &box, const Query &query, Visit visit) {
    for_each_body(system, box, query, [&](const Body &body) { for_each_leaf_of(body, box, query, visit); });
}

// A convex shape without the rounding that speeds up the simulation.
class Sharp final : public ConvexShape {
public:
    explicit Sharp(const Shape *shape) : ConvexShape(EShapeSubType::UserConvex1), mShape(shape) {}

    const Shape *get() const {
        EShapeSubType type = mShape->GetSubType();
        bool rounded = type == EShapeSubType::Box || type == EShapeSubType::Cylinder ||
                       type == EShapeSubType::ConvexHull;
        return rounded ? this : mShape;
    }

    const Support *GetSupportFunction(ESupportMode, SupportBuffer &buffer, Vec3Arg scale) const override {
        return static_cast<const ConvexShape *>(mShape)->GetSupportFunction(ESupportMode::IncludeConvexRadius,
                                                                            buffer, scale);
    }
    AABox GetLocalBounds() const override { return mShape->GetLocalBounds(); }
    float GetInnerRadius() const override { return mShape->GetInnerRadius(); }
    MassProperties GetMassProperties() const override { return mShape->GetMassProperties(); }
    Vec3 GetSurfaceNormal(const SubShapeID &id, Vec3Arg point) const override {
        return mShape->GetSurfaceNormal(id, point);
    }
    void CollideSoftBodyVertices(Mat44Arg transform, Vec3Arg scale,
                                 const CollideSoftBodyVertexIterator &vertices, uint count,
                                 int index) const override {
        mShape->CollideSoftBodyVertices(transform, scale, vertices, count, index);
    }
    Stats GetStats() const override { return mShape->GetStats(); }
    float GetVolume() const override { return mShape->GetVolume(); }

private:
    const Shape *mShape;
};

// Collides `shape`, with its centre of mass at `center`, with a leaf. Hits are relative to `center`.
void collide(const Shape *shape, Vec3Arg center, QuatArg rotation, const TransformedShape &leaf,
             CollideShapeCollector &collector, float max_gap = 0.0f) {
    CollideShapeSettings settings;
    settings.mMaxSeparationDistance = max_gap;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    CollisionDispatch::sCollideShapeVsShape(
        Sharp(shape).get(), Sharp(leaf.mShape).get(), Vec3::sOne(), Vec3::sOne(), Mat44::sRotation(rotation),
        leaf.GetCenterOfMassTransform().PostTranslated(-center), SubShapeIDCreator(), leaf.mSubShapeIDCreator,
        settings, collector);
}

// A ball or capsule as the point or segment in its middle; any other shape as itself.
struct Core {
    explicit Core(const Shape *whole)
        : radius(is_round(*whole) ? whole->GetInnerRadius() : 0.0f),
          segment(Vec3(0.0f, radius > 0.0f ? whole->GetLocalBounds().mMax.GetY() - radius : 0.0f, 0.0f),
                  0.0f),
          shape(radius > 0.0f ? &segment : whole) {
        segment.SetEmbedded();
    }

    static bool is_round(const Shape &shape) {
        return shape.GetSubType() == EShapeSubType::Sphere || shape.GetSubType() == EShapeSubType::Capsule;
    }

    float radius;
    BoxShape segment;
    const Shape *shape;
};

bool contains(const TransformedShape &leaf, Vec3Arg point) {
    bool inside = false;
    auto hits = each<CollidePointCollector>([&](const CollidePointResult &, auto &) { inside = true; });
    leaf.CollidePoint(point, hits);
    return inside;
}

// How far two convex shapes overlap along a unit `axis` from the first to the second. The true depth
// is the least of these.
float depth_along(Vec3Arg axis, const Shape *shape, Vec3Arg center, QuatArg rotation,
                  const TransformedShape &leaf) {
    auto extent = [](const Shape *convex, Vec3Arg direction) {
        ConvexShape::SupportBuffer buffer;
        const auto *support = static_cast<const ConvexShape *>(convex)->GetSupportFunction(
            ConvexShape::ESupportMode::IncludeConvexRadius, buffer, Vec3::sOne());
        return support->GetSupport(direction).Dot(direction);
    };
    return extent(shape, rotation.InverseRotate(axis)) +
           extent(leaf.mShape, leaf.mShapeRotation.InverseRotate(-axis)) -
           (leaf.mShapePositionCOM - center).Dot(axis);
}

// Searches again from a pose beside the true one, and takes that answer if it is clearly shallower.
CollideShapeResult checked(CollideShapeResult hit, const Shape *shape, Vec3Arg center, QuatArg rotation,
                           const TransformedShape &leaf, float margin) {
    if (shape->GetType() != EShapeType::Convex || leaf.mShape->GetType() != EShapeType::Convex)
        return hit;
    const Vec3 nudge = margin * Vec3(0.03f, 0.05f, 0.07f);
    TransformedShape beside = leaf;
    beside.mShapePositionCOM += nudge;
    auto others = each<CollideShapeCollector>([&](const CollideShapeResult &other, auto &) {
        const Vec3 axis = other.mPenetrationAxis.NormalizedOr(Vec3::sAxisY());
        const float depth = depth_along(axis, shape, center, rotation, leaf);
        if (depth < 0.99f * hit.mPenetrationDepth - 1.0e-5f) {
            hit.mPenetrationAxis = axis;
            hit.mPenetrationDepth = depth;
            hit.mContactPointOn2 = other.mContactPointOn2 - nudge;
        }
    });
    collide(shape, center, rotation, beside, others, margin);
    return hit;
}

void overlap_leaf(const Shape *shape, Vec3Arg center, QuatArg rotation, const Body &body,
                  const TransformedShape &leaf, const Query &query) {
    // Between sharp shapes that barely touch, Jolt's search for the depth (`GetPenetrationDepthStepEPA`)
    // starts on the rim of their difference and can end on its far side. A margin makes that rare, and
    // a second search mends the rest.
    constexpr float cMargin = 0.01f, cTouching = 1.0e-6f;
    const float margin = Core::is_round(*shape) || Core::is_round(*leaf.mShape) ? 0.0f : cMargin;
    float own_radius = 0.0f, leaf_radius = 0.0f;
    bool found = false;
    auto hits = each<CollideShapeCollector>([&](const CollideShapeResult &first, auto &) {
        const bool is_suspect = margin > 0.0f && first.mPenetrationDepth >= cTouching;
        const CollideShapeResult hit =
            is_suspect ? checked(first, shape, center, rotation, leaf, margin) : first;
        if (margin > 0.0f && hit.mPenetrationDepth < cTouching)
            return;
        found = true;
        const Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(-Vec3::sAxisY());
        anyphys::report(query, body, hit.mSubShapeID2,
                        max(hit.mPenetrationDepth, 0.0f) + own_radius + leaf_radius,
                        center + hit.mContactPointOn2 + leaf_radius * normal, normal);
    });
    collide(shape, center, rotation, leaf, hits, margin);

    // Jolt's search for the depth can fail between like shapes in one place, and then reports a miss.
    if (!found && leaf.mShape->GetType() == EShapeType::Convex && contains(leaf, center)) {
        for (float nudge : {1.0f, -2.0f, 3.0f}) {
            TransformedShape beside = leaf;
            beside.mShapePositionCOM += nudge * Vec3(3e-5f, 5e-5f, 7e-5f);
            if (!found)
                collide(shape, center, rotation, beside, hits, margin);
        }
    }

    // When the middle of a round shape is inside the other, Jolt may stop short of the full depth.
    // That of the middle alone it gets right, and the World keeps the deeper.
    if (leaf.mShape->GetType() != EShapeType::Convex ||
        Core::is_round(*shape) == Core::is_round(*leaf.mShape))
        return;
    const Core own(shape), other(leaf.mShape);
    own_radius = own.radius;
    leaf_radius = other.radius;
    TransformedShape middle = leaf;
    middle.mShape = other.shape;
    collide(own.shape, center, rotation, middle, hits);
}

// The normal of a cast's hit, in the world's axes. Between sharp shapes Jolt gives the direction of
// its last step but one, which can be 15 degrees off. `center` is where the cast shape's centre of
// mass ends, and like the hit's point it is relative to that of the body.
Vec3 normal_of_cast(const ConvexShape &shape, Vec3Arg center, QuatArg rotation, Vec3Arg direction,
                    const Body &body, const ShapeCastResult &hit) {
    Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(direction);
    if (hit.mFraction == 0.0f || Core::is_round(shape))
        return normal;

    // The collider's own normal is the answer if the shape lies wholly on its side.
    const Quat turn = body.GetRotation();
    Vec3 face =
        turn * body.GetShape()->GetSurfaceNormal(hit.mSubShapeID2, turn.InverseRotate(hit.mContactPointOn2));
    if (face.Dot(direction) > 0.0f)
        face = -face;
    ConvexShape::SupportBuffer buffer;
    const auto *support =
        shape.GetSupportFunction(ConvexShape::ESupportMode::IncludeConvexRadius, buffer, Vec3::sOne());
    const Vec3 lowest = center + rotation * support->GetSupport(rotation.InverseRotate(-face));
    if (abs(face.Dot(lowest - hit.mContactPointOn2)) < 2.0f * cDefaultCollisionTolerance)
        return face;

    // It met an edge or a corner: take the nearest points from just before.
    constexpr float cBack = 0.002f;
    SubShapeID rest = hit.mSubShapeID2;
    const TransformedShape leaf = leaf_of(body, rest);
    auto nearest = each<CollideShapeCollector>([&](const CollideShapeResult &near, auto &) {
        if (near.mSubShapeID2 == rest)
            normal = -near.mPenetrationAxis.NormalizedOr(-normal);
    });
    collide(&shape, center + cBack * normal, rotation, leaf, nearest, 2.0f * cBack);
    return normal;
}

// Reports the leaf's nearest point if it lies within `reach`, and then shortens `reach` to it.
bool nearest_on_leaf(const Body &body, const TransformedShape &leaf, Vec3Arg point, float &reach,
                     const Query &query) {
    bool found = false;
    auto offer = [&](const SubShapeID &id, Vec3Arg offset) {
        float distance = offset.Length();
        if (distance <= reach) {
            reach = distance;
            found = true;
            anyphys::report(query, body, id, distance, point + offset, -offset.NormalizedOr(Vec3::sAxisY()));
        }
    };
    const Shape &shape = *leaf.mShape;
    const SubShapeID id = leaf.mSubShapeIDCreator.GetID();
    if (shape.GetSubType() == EShapeSubType::Box) {
        // GJK takes a gap under 1/3,000 of a shape's size for none, which shows on large floors.
        Vec3 local = leaf.mShapeRotation.InverseRotate(point - leaf.mShapePositionCOM);
        offer(id, leaf.mShapeRotation * (shape.GetLocalBounds().GetClosestPoint(local) - local));
        return found;
    }
    if (shape.GetType() == EShapeType::Convex || shape.GetType() == EShapeType::Plane) {
        auto inside = each<CollidePointCollector>([&](const auto &, auto &) { offer(id, Vec3::sZero()); });
        leaf.CollidePoint(point, inside);
        if (found)
            return true;
    }
    auto hits = each<CollideShapeCollector>(
        [&](const CollideShapeResult &hit, auto &) { offer(hit.mSubShapeID2, hit.mContactPointOn2); });
    SphereShape ball(reach * 1.001f + 1.0e-3f);
    collide(&ball, point, Quat::sIdentity(), leaf, hits);
    return found;
}

} // namespace

namespace anyphys {
extern "C" {

void anyphys_jolt_cast_shape(const JPH_PhysicsSystem *handle, const Shape *convex, const Pose *pose,
                             const Float3 *along, float max_distance, Search search, const Query *query) {
    const auto *shape = static_cast<const ConvexShape *>(convex);
    const PhysicsSystem &system = *handle->physicsSystem;
    const Quat rotation = load(pose->rotation);
    const Vec3 origin = load(pose->position) + rotation * shape->GetCenterOfMass();
    const Vec3 direction = load(*along);
    const AABox local = shape->GetLocalBounds();
    const float radius = Vec3::sMax(local.mMin.Abs(), local.mMax.Abs()).Length();

    ShapeCastSettings settings;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    // For convex shapes a back face hit is a cast that starts in overlap and moves out.
    settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
    settings.mReturnDeepestPoint = true;

    Reach reach(max_distance, search);
    const float length = reach.padded();
    auto bodies = each<CastShapeBodyCollector>([&](const BroadPhaseCastResult &near, auto &self) {
        const Body *body = candidate(system, near.mBodyID, *query);
        if (body == nullptr)
            return;
        const Stretch stretch(*body, origin, direction, radius);
        auto hits = each<CastShapeCollector>([&](const ShapeCastResult &hit, auto &narrow) {
            float distance = stretch.start + hit.mFraction * stretch.length;
            if (reach.take(distance))
                anyphys::report(*query, *body, hit.mSubShapeID2, distance,
                                body->GetCenterOfMassPosition() + hit.mContactPointOn2,
                                normal_of_cast(*shape,
                                               stretch.offset + direction * (hit.mFraction * stretch.length),
                                               rotation, direction, *body, hit));
            reach.narrow(narrow, stretch.start, stretch.length);
        });
        reach.narrow(hits, stretch.start, stretch.length);
        const ShapeCast cast(shape, Vec3::sOne(), Mat44::sRotationTranslation(rotation, stretch.offset),
                             direction * stretch.length);
        CollisionDispatch::sCastShapeVsShapeWorldSpace(
            cast, settings, body->GetShape(), Vec3::sOne(), ColliderFilter(*body, *query),
            Mat44::sRotation(body->GetRotation()), SubShapeIDCreator(), SubShapeIDCreator(), hits);
        reach.narrow(self, 0.0f, length);
    });
    const AABox bounds =
        shape->GetWorldSpaceBounds(Mat44::sRotationTranslation(rotation, origin), Vec3::sOne());
    system.GetBroadPhaseQuery().CastAABox({bounds, direction * length}, bodies);
}

void anyphys_jolt_overlap(const JPH_PhysicsSystem *handle, const Shape *shape, const Pose *pose,
                          const Query *query) {
    const Quat rotation = load(pose->rotation);
    const Vec3 center = load(pose->position) + rotation * shape->GetCenterOfMass();
    const AABox box = shape->GetWorldSpaceBounds(Mat44::sRotationTranslation(rotation, center), Vec3::sOne());
    for_each_leaf(*handle->physicsSystem, box, *query, [&](const Body &body, const TransformedShape &leaf) {
        overlap_leaf(shape, center, rotation, body, leaf, *query);
    });
}

// Jolt has no such query, so this looks in ever larger balls.
void anyphys_jolt_closest_point(const JPH_PhysicsSystem *handle, const Float3 *from, float max_distance,
                                const Query *query) {
    const Vec3 point = load(*from);
    const float limit = min(max_distance, cFarthest);
    bool found = false;
    for (float radius = 0.5f;; radius *= 2.0f) {
        float reach = min(radius, limit);
        for_each_leaf(*handle->physicsSystem, AABox(point, reach + 1.0e-3f), *query,
                      [&](const Body &body, const TransformedShape &leaf) {
                          found |= nearest_on_leaf(body, leaf, point, reach, *query);
                      });
        if (found || !(radius < limit))
            return;
    }
}

// `layer` is the one tree to search, or cNone for all.
void anyphys_jolt_colliders_near(const JPH_PhysicsSystem *handle, const Float3 *low, const Float3 *high,
                                 uint32 layer, const Body *except, const Query *query) {
    const auto report = [&](const Body &body, const SubShapeID &id) {
        Hit hit = {part_of(body, id), cNone, 0.0f, *low, *low};
        query->found(query->context, &hit);
    };
    const AABox box(load(*low), load(*high));
    const auto visit = [&](const Body &body) {
        if (&body == except)
            return;
        // Placing the shape of a body's only collider would tell nothing more.
        if ((flags_of(body) & cCompound) == 0)
            return report(body, SubShapeID());
        for_each_leaf_of(body, box, *query, [&](const Body &, const TransformedShape &leaf) {
            report(body, leaf.mSubShapeIDCreator.GetID());
        });
    };
    const BroadPhaseLayerFilter all;
    const SpecifiedBroadPhaseLayerFilter one{BroadPhaseLayer(uint8(layer))};
    for_each_body(*handle->physicsSystem, box, *query, visit, layer == cNone ? all : one);
}

} // extern "C"
} // namespace anyphys
