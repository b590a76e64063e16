// Queries. They only read, so they take no body locks and may run on many threads at once.
//
// The broad phase's order and slack depend on thread timing. So each body is tested the same way
// whatever came before it, and hits that tie with the best are handed on too.
#include "bridge.h"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

using namespace anyphys;

namespace {

enum class Search : uint32 { Closest, Any, All };

struct Hit {
    Part part;
    uint32 triangle;
    // For an overlap, its depth.
    float distance;
    Float3 point;
    Float3 normal;
};

struct Query {
    void *context;
    // Null accepts all.
    Accepts accepts;
    void (*found)(void *context, const Hit *hit);

    bool allows(const Body &body, const SubShapeID &id) const {
        Part part = part_of(body, id);
        return accepts == nullptr || accepts(context, &part);
    }

    void report(const Body &body, const SubShapeID &id, float distance, Vec3Arg point,
                Vec3Arg normal) const {
        Hit hit = {part_of(body, id), triangle_of(*body.GetShape(), id), distance, store(point),
                   store(normal)};
        found(context, &hit);
    }
};

// Further than anything in a world can be from anything else (m).
constexpr float cFarthest = 1.0e7f;

// Hands each hit to a lambda, with the collector for narrowing the search.
template <class Base, class Function> class Each final : public Base {
public:
    explicit Each(Function function) : mFunction(function) {}
    void AddHit(const typename Base::ResultType &result) override { mFunction(result, *this); }

private:
    Function mFunction;
};

template <class Base, class Function> Each<Base, Function> each(Function function) {
    return Each<Base, Function>(function);
}

// The body, unless it is a guest, or has one collider that the query does not want.
const Body *candidate(const PhysicsSystem &system, const BodyID &id, const Query &query) {
    const Body *body = system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    if (body == nullptr || (flags_of(*body) & cRigid) == 0)
        return nullptr;
    return (flags_of(*body) & cCompound) || query.allows(*body, SubShapeID()) ? body : nullptr;
}

// Asks about each collider of a candidate that has several.
class ColliderFilter final : public ShapeFilter {
public:
    ColliderFilter(const Body &body, const Query &query) : mBody(body), mQuery(query) {}

    bool ShouldCollide(const Shape *shape, const SubShapeID &id) const override {
        return (flags_of(mBody) & cCompound) == 0 || !is_leaf(shape) || mQuery.allows(mBody, id);
    }

    bool ShouldCollide(const Shape *, const SubShapeID &, const Shape *shape,
                       const SubShapeID &id) const override {
        return ShouldCollide(shape, id);
    }

private:
    const Body &mBody;
    const Query &mQuery;
};

// Calls `visit(body, leaf)` for each wanted leaf shape near `box`.
template <class Visit>
void for_each_leaf(const PhysicsSystem &system, const AABox &box, const Query &query, Visit visit) {
    auto bodies = each<CollideShapeBodyCollector>([&](const BodyID &id, auto &) {
        const Body *body = candidate(system, id, query);
        if (body == nullptr || !body->GetWorldSpaceBounds().Overlaps(box))
            return;
        auto leaves = each<TransformedShapeCollector>(
            [&](const TransformedShape &leaf, auto &) { visit(*body, leaf); });
        body->GetTransformedShape().CollectTransformedShapes(box, leaves, ColliderFilter(*body, query));
    });
    system.GetBroadPhaseQuery().CollideAABox(box, bodies);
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
        return static_cast<const ConvexShape *>(mShape)->GetSupportFunction(
            ESupportMode::IncludeConvexRadius, buffer, scale);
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
             CollideShapeCollector &collector) {
    CollideShapeSettings settings;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    CollisionDispatch::sCollideShapeVsShape(
        Sharp(shape).get(), Sharp(leaf.mShape).get(), Vec3::sOne(), Vec3::sOne(),
        Mat44::sRotation(rotation), leaf.GetCenterOfMassTransform().PostTranslated(-center),
        SubShapeIDCreator(), leaf.mSubShapeIDCreator, settings, collector);
}

// How far a cast still looks.
class Reach {
public:
    Reach(float max_distance, Search search) : mLimit(min(max_distance, cFarthest)), mSearch(search) {}

    // With room for rounding, so that ties and hits at the very end are not lost.
    float padded() const { return mLimit * 1.0001f + 1.0e-4f; }

    bool done() const { return mDone; }

    // Whether a hit at `distance` counts.
    bool take(float distance) {
        if (mDone || !(distance <= mLimit))
            return false;
        if (mSearch == Search::Closest)
            mLimit = distance;
        mDone = mSearch == Search::Any;
        return true;
    }

    // Tells a collector whose fraction 0 lies at `start` and 1 at `start + length`.
    template <class Collector> void narrow(Collector &collector, float start, float length) const {
        if (mDone)
            collector.ForceEarlyOut();
        else
            collector.ResetEarlyOutFraction(fraction(start, length));
    }

    float fraction(float start, float length) const {
        return Clamp((padded() - start) / length, FLT_MIN, 1.0f);
    }

private:
    float mLimit;
    Search mSearch;
    bool mDone = false;
};

// The stretch of a cast that can meet a body. Jolt's tests lose precision with the square of the
// distance from where they start, so they start here.
struct Stretch {
    Stretch(const Body &body, Vec3Arg origin, Vec3Arg direction, float own_radius) {
        const AABox &bounds = body.GetWorldSpaceBounds();
        float middle = (bounds.GetCenter() - origin).Dot(direction);
        float radius = bounds.GetExtent().Length() + own_radius + 0.01f + 1.0e-5f * abs(middle);
        start = max(middle - radius, 0.0f);
        length = 2.0f * radius;
        offset = origin - body.GetCenterOfMassPosition() + direction * start;
    }

    float start;
    float length;
    // Where it starts, from the body's centre of mass.
    Vec3 offset;
};

void cast_ray_at(const Body &body, Vec3Arg origin, Vec3Arg direction, Reach &reach, const Query &query) {
    const Stretch stretch(body, origin, direction, 0.0f);
    const Quat rotation = body.GetRotation();
    const RayCast ray(rotation.InverseRotate(stretch.offset),
                      rotation.InverseRotate(direction) * stretch.length);
    const Shape &shape = *body.GetShape();
    auto report = [&](const RayCastResult &hit) {
        float distance = stretch.start + hit.mFraction * stretch.length;
        if (!reach.take(distance))
            return;
        Vec3 normal = rotation * shape.GetSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
        query.report(body, hit.mSubShapeID2, distance, origin + direction * distance,
                     normal.IsNaN() ? -direction : normal);
    };

    if ((flags_of(body) & cCompound) == 0) {
        RayCastResult hit;
        hit.mFraction = reach.fraction(stretch.start, stretch.length);
        if (shape.CastRay(ray, SubShapeIDCreator(), hit))
            report(hit);
        return;
    }
    RayCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    auto hits = each<CastRayCollector>([&](const RayCastResult &hit, auto &self) {
        report(hit);
        reach.narrow(self, stretch.start, stretch.length);
    });
    reach.narrow(hits, stretch.start, stretch.length);
    shape.CastRay(ray, settings, SubShapeIDCreator(), hits, ColliderFilter(body, query));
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
            query.report(body, id, distance, point + offset, -offset.NormalizedOr(Vec3::sAxisY()));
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

extern "C" {

void anyphys_jolt_cast_ray(const JPH_PhysicsSystem *handle, const Float3 *from, const Float3 *along,
                           float max_distance, Search search, const Query *query) {
    const PhysicsSystem &system = *handle->physicsSystem;
    const Vec3 origin = load(*from), direction = load(*along);
    Reach reach(max_distance, search);
    const float length = reach.padded();
    auto bodies = each<RayCastBodyCollector>([&](const BroadPhaseCastResult &near, auto &self) {
        if (const Body *body = candidate(system, near.mBodyID, *query)) {
            cast_ray_at(*body, origin, direction, reach, *query);
            reach.narrow(self, 0.0f, length);
        }
    });
    system.GetBroadPhaseQuery().CastRay(RayCast(origin, direction * length), bodies);
}

void anyphys_jolt_cast_shape(const JPH_PhysicsSystem *handle, const Shape *shape, const Pose *pose,
                             const Float3 *along, float max_distance, Search search,
                             const Query *query) {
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
                query->report(*body, hit.mSubShapeID2, distance,
                              body->GetCenterOfMassPosition() + hit.mContactPointOn2,
                              -hit.mPenetrationAxis.NormalizedOr(direction));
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
    const AABox box =
        shape->GetWorldSpaceBounds(Mat44::sRotationTranslation(rotation, center), Vec3::sOne());
    for_each_leaf(*handle->physicsSystem, box, *query, [&](const Body &body, const TransformedShape &leaf) {
        auto hits = each<CollideShapeCollector>([&](const CollideShapeResult &hit, auto &) {
            query->report(body, hit.mSubShapeID2, max(hit.mPenetrationDepth, 0.0f),
                          center + hit.mContactPointOn2,
                          -hit.mPenetrationAxis.NormalizedOr(-Vec3::sAxisY()));
        });
        collide(shape, center, rotation, leaf, hits);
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

void anyphys_jolt_colliders_near(const JPH_PhysicsSystem *handle, const Float3 *low, const Float3 *high,
                                 const Query *query) {
    for_each_leaf(*handle->physicsSystem, AABox(load(*low), load(*high)), *query,
                  [&](const Body &body, const TransformedShape &leaf) {
                      Hit hit = {part_of(body, leaf.mSubShapeIDCreator.GetID()), cNone, 0.0f, *low, *low};
                      query->found(query->context, &hit);
                  });
}

} // extern "C"
