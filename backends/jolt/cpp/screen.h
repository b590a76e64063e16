// Drops the contacts that a collider's screen calls false, before Jolt makes manifolds of them.
#pragma once

#include "bridge.h"

#include <Jolt/Physics/Collision/CollideShape.h>

namespace anyphys {

// Called from Jolt's worker threads.
struct Screen {
    const void *context;
    bool (*drops)(const void *context, const Touch *touch);
};

// Hands on the hits of a pair that no screen drops.
class Screened final : public CollideShapeCollector {
public:
    Screened(CollideShapeCollector &kept, const Screen &screen, const Body &first, const Body &second)
        : CollideShapeCollector(kept), mKept(kept), mScreen(screen), mFirst(first), mSecond(second) {}

    void AddHit(const CollideShapeResult &result) override {
        // Jolt collides a pair about the first body's centre of mass.
        const Vec3 base = mFirst.GetCenterOfMassPosition();
        const Touch touch = {
            {part_of(mFirst, result.mSubShapeID1), part_of(mSecond, result.mSubShapeID2)},
            {store(base + result.mContactPointOn1), store(base + result.mContactPointOn2)},
            store(result.mPenetrationAxis.NormalizedOr(Vec3::sZero())),
            {store(base), store(mSecond.GetCenterOfMassPosition())},
            {radius_of(mFirst, result.mSubShapeID1), radius_of(mSecond, result.mSubShapeID2)},
            {mFirst.IsDynamic(), mSecond.IsDynamic()}};
        if (mScreen.drops(mScreen.context, &touch))
            return;
        mKept.AddHit(result);
        if (mKept.ShouldEarlyOut())
            ForceEarlyOut();
    }

private:
    static float radius_of(const Body &body, const SubShapeID &id) {
        SubShapeID rest;
        const Shape *leaf = body.GetShape()->GetLeafShape(id, rest);
        return leaf != nullptr && leaf->GetType() == EShapeType::Convex ? leaf->GetInnerRadius() : FLT_MAX;
    }

    CollideShapeCollector &mKept;
    Screen mScreen;
    const Body &mFirst;
    const Body &mSecond;
};

} // namespace anyphys
