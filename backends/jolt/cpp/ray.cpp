// Ray casts.
#include "query.h"
#include "workarounds/ray_between_triangles.h"

using namespace anyphys;

namespace {

// One ray against one body. Jolt walks the compounds, and this filter takes over at each leaf.
class BodyCast final : ColliderFilter {
public:
    BodyCast(const Body &body, Vec3Arg origin, Vec3Arg direction, float max_distance, Reach &reach,
             const Query &query)
        : ColliderFilter(body, query), mOrigin(origin), mDirection(direction),
          mStretch(body, origin, direction, 0.0f), mSpan(min(max_distance, mStretch.length)), mReach(reach) {}

    void run() {
        const Shape &root = *mBody.GetShape();
        if (is_leaf(&root))
            return visit(root, SubShapeID(), Vec3::sZero(), mBody.GetRotation());
        auto walk = each<CastRayCollector>([](const RayCastResult &, auto &) {});
        mWalk = &walk;
        mReach.narrow(walk, mStretch.start, mStretch.length);
        root.CastRay(seen_from(Vec3::sZero(), mBody.GetRotation()), RayCastSettings(), SubShapeIDCreator(),
                     walk, *this);
    }

private:
    using ColliderFilter::ShouldCollide;

    bool ShouldCollide(const Shape *shape, const SubShapeID &id) const override {
        if (!is_leaf(shape))
            return true;
        if (ColliderFilter::ShouldCollide(shape, id)) {
            SubShapeID rest = id;
            const TransformedShape leaf = leaf_of(mBody, rest);
            visit(*shape, id, leaf.mShapePositionCOM, leaf.mShapeRotation);
            mReach.narrow(*mWalk, mStretch.start, mStretch.length);
        }
        return false;
    }

    // The ray in a frame that is given relative to the body's centre of mass.
    RayCast seen_from(Vec3Arg position, QuatArg rotation) const {
        return {rotation.InverseRotate(mStretch.offset - position),
                rotation.InverseRotate(mDirection) * mStretch.length};
    }

    void visit(const Shape &leaf, const SubShapeID &id, Vec3Arg position, QuatArg rotation) const {
        const float farthest = mReach.fraction(mStretch.start, mStretch.length);
        LeafHit hit = {farthest};
        cast_at_leaf(leaf, seen_from(position, rotation), mSpan, hit);
        const float distance = mStretch.start + hit.fraction * mStretch.length;
        if (!(hit.fraction < farthest) || !mReach.take(distance))
            return;
        // From inside a shape there may be no normal.
        const Vec3 normal = hit.normal.IsNaN() ? Vec3::sZero() : rotation * hit.normal;
        const Hit found = {part_of(mBody, id), hit.triangle, distance, store(mOrigin + mDirection * distance),
                           store(normal.NormalizedOr(-mDirection))};
        mQuery.found(mQuery.context, &found);
    }

    Vec3 mOrigin;
    Vec3 mDirection;
    Stretch mStretch;
    float mSpan;
    Reach &mReach;
    CastRayCollector *mWalk = nullptr;
};

} // namespace

void anyphys::anyphys_jolt_cast_ray(const JPH_PhysicsSystem *handle, const Float3 *from, const Float3 *along,
                                    float max_distance, Search search, const Query *query) {
    const PhysicsSystem &system = *handle->physicsSystem;
    const Vec3 origin = load(*from), direction = load(*along);
    Reach reach(max_distance, search);
    const float length = reach.padded();
    auto bodies = each<RayCastBodyCollector>([&](const BroadPhaseCastResult &near, auto &self) {
        if (const Body *body = candidate(system, near.mBodyID, *query)) {
            BodyCast(*body, origin, direction, max_distance, reach, *query).run();
            reach.narrow(self, 0.0f, length);
        }
    });
    system.GetBroadPhaseQuery().CastRay(RayCast(origin, direction * length), bodies);
}
