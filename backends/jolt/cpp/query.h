// What all queries share. They only read, so they take no body locks and may run in parallel.
//
// The broad phase's order and slack depend on thread timing. So each body is tested the same way
// whatever came before it, and hits that tie with the best are handed on too.
#pragma once

#include "bridge.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace anyphys {

inline bool allows(const Query &query, const Body &body, const SubShapeID &id) {
    const Part part = part_of(body, id);
    return query.accepts == nullptr || query.accepts(query.context, &part);
}

inline void report(const Query &query, const Body &body, const SubShapeID &id, float distance, Vec3Arg point,
                   Vec3Arg normal) {
    const Hit hit = {part_of(body, id), triangle_of(*body.GetShape(), id), distance, store(point),
                     store(normal)};
    query.found(query.context, &hit);
}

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
inline const Body *candidate(const PhysicsSystem &system, const BodyID &id, const Query &query) {
    const Body *body = system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    if (body == nullptr || (flags_of(*body) & cRigid) == 0)
        return nullptr;
    return (flags_of(*body) & cCompound) || anyphys::allows(query, *body, SubShapeID()) ? body : nullptr;
}

// Asks about each collider of a candidate that has several.
class ColliderFilter : public ShapeFilter {
public:
    ColliderFilter(const Body &body, const Query &query) : mBody(body), mQuery(query) {}

    bool ShouldCollide(const Shape *shape, const SubShapeID &id) const override {
        return (flags_of(mBody) & cCompound) == 0 || !is_leaf(shape) || anyphys::allows(mQuery, mBody, id);
    }

    bool ShouldCollide(const Shape *, const SubShapeID &, const Shape *shape,
                       const SubShapeID &id) const override {
        return ShouldCollide(shape, id);
    }

protected:
    const Body &mBody;
    const Query &mQuery;
};

// The leaf that `id` names, placed relative to the body's centre of mass. `id` becomes what is left of
// it, which names a triangle.
inline TransformedShape leaf_of(const Body &body, SubShapeID &id) {
    TransformedShape level(Vec3::sZero(), body.GetRotation(), body.GetShape(), body.GetID());
    while (!is_leaf(level.mShape))
        level = level.mShape->GetSubShapeTransformedShape(SubShapeID(id), level.mShapePositionCOM,
                                                          level.mShapeRotation, Vec3::sOne(), id);
    return level;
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

} // namespace anyphys
