#include "ccd_between_fast_bodies.h"

#include "../expose.h"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(Bounds, Body::mBounds);

// The backend leaves the distances that are read from here as they are.
constexpr PhysicsSettings cUsual;

// Whether ordinary contacts could come too late for a body.
bool is_fast(const Body &body, Vec3Arg travel) {
    const float length = travel.Length();
    return length > cUsual.mSpeculativeContactDistance && length < cLargeFloat &&
           length > cUsual.mLinearCastThreshold * body.GetShape()->GetInnerRadius();
}

class FindSwept final : public CollideShapeBodyCollector {
public:
    FindSwept(const PhysicsSystem &system, const AABox &box) : mSystem(system), mBox(box) {
        system.GetBroadPhaseQuery().CollideAABox(box, *this);
    }

    bool found() const { return ShouldEarlyOut(); }

private:
    void AddHit(const BodyID &id) override {
        const Body &body = *mSystem.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (is_swept(body) && body.GetWorldSpaceBounds().Overlaps(mBox))
            ForceEarlyOut();
    }

    const PhysicsSystem &mSystem;
    AABox mBox;
};

// The earliest hit that is too far off to be an ordinary contact.
struct FirstAcrossGap final : CastShapeCollector {
    explicit FirstAcrossGap(Vec3Arg travel) : travel(travel) {}

    void AddHit(const ShapeCastResult &result) override {
        const float found =
            result.mFraction * travel.Dot(result.mPenetrationAxis.NormalizedOr(Vec3::sZero()));
        if (found > cUsual.mSpeculativeContactDistance && result.mFraction < GetEarlyOutFraction()) {
            hit = result;
            gap = found;
            UpdateEarlyOutFraction(result.mFraction);
        }
    }

    Vec3 travel;
    ShapeCastResult hit;
    float gap = 0.0f;
};

} // namespace

void Sweeps::widen(PhysicsSystem &system, float dt) {
    mMovers.clear();
    const BodyID *active = system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32 index = 0, count = system.GetNumActiveBodies(EBodyType::RigidBody); index < count; ++index) {
        Body &body = *system.GetBodyLockInterfaceNoLock().TryGetBody(active[index]);
        const Vec3 travel = body.GetLinearVelocity() * dt;
        if (!is_fast(body, travel) || body.GetWorldSpaceBounds().mMin.IsNaN())
            continue;
        AABox path = body.GetWorldSpaceBounds();
        path.Translate(travel);
        path.Encapsulate(body.GetWorldSpaceBounds());
        mMovers.push_back({&body, travel, path, !is_swept(body) && FindSwept(system, path).found()});
    }

    // Only those that meet are widened: the paths of a volley all overlap, and would fill the pairs.
    std::sort(mMovers.begin(), mMovers.end(), [](const Mover &left, const Mover &right) {
        return left.path.mMin.GetX() < right.path.mMin.GetX();
    });
    for (Mover *first = mMovers.begin(); first != mMovers.end(); ++first)
        for (Mover *second = first + 1;
             second != mMovers.end() && second->path.mMin.GetX() <= first->path.mMax.GetX(); ++second) {
            if (!first->path.Overlaps(second->path) || !(is_swept(*first->body) || is_swept(*second->body)))
                continue;
            // Always from the lower id, so that rounding cannot depend on the order of the list.
            const bool ordered = first->body->GetID() < second->body->GetID();
            const Mover &from = ordered ? *first : *second, &to = ordered ? *second : *first;
            AABox target = to.body->GetWorldSpaceBounds();
            target.ExpandBy(from.body->GetWorldSpaceBounds().GetExtent());
            if (RayAABox(from.body->GetWorldSpaceBounds().GetCenter(),
                         RayInvDirection(from.travel - to.travel), target.mMin, target.mMax) <= 1.0f)
                first->meets = second->meets = true;
        }

    auto &broad_phase = static_cast<BroadPhase &>(const_cast<BroadPhaseQuery &>(system.GetBroadPhaseQuery()));
    for (const Mover &mover : mMovers)
        if (mover.meets) {
            mover.body->*member(Bounds()) = mover.path;
            BodyID id = mover.body->GetID();
            broad_phase.NotifyBodiesAABBChanged(&id, 1);
            if (!is_swept(*mover.body))
                mUnswept.push_back(id);
        }
    std::sort(mUnswept.begin(), mUnswept.end());
}

void Sweeps::anticipate(const Body &first, const Body &second, Mat44Arg first_transform,
                        Mat44Arg second_transform, float dt, CollideShapeCollector &contacts,
                        const ShapeFilter &filter) {
    const Vec3 travel = (first.GetLinearVelocity() - second.GetLinearVelocity()) * dt;
    if (!(travel.Length() > cUsual.mSpeculativeContactDistance))
        return;
    ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mCollectFacesMode = ECollectFacesMode::CollectFaces;
    settings.mActiveEdgeMovementDirection = travel;
    FirstAcrossGap earliest(travel);
    CollisionDispatch::sCastShapeVsShapeWorldSpace(
        ShapeCast(first.GetShape(), Vec3::sOne(), first_transform, travel), settings, second.GetShape(),
        Vec3::sOne(), filter, second_transform, SubShapeIDCreator(), SubShapeIDCreator(), earliest);
    if (earliest.gap == 0.0f)
        return;

    // The middle of the patch: a push on one corner would turn a box, not stop it.
    const ShapeCastResult &hit = earliest.hit;
    ContactPoints on_first, on_second;
    ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis,
                            cUsual.mManifoldTolerance, hit.mShape1Face, hit.mShape2Face, on_first, on_second);
    Vec3 point = Vec3::sZero();
    for (const Vec3 &corner : on_second)
        point += corner / float(on_second.size());
    const Vec3 across = hit.mPenetrationAxis.Normalized() * earliest.gap;
    const Vec3 start = point - (is_swept(first) ? hit.mFraction * travel : across);
    contacts.AddHit(CollideShapeResult(start, start + across, across, -earliest.gap, hit.mSubShapeID1,
                                       hit.mSubShapeID2, second.GetID()));
}
