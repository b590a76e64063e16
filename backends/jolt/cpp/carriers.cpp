#include "carriers.h"

#include "expose.h"
#include "query.h"

#include <Jolt/Physics/Collision/SimShapeFilterWrapper.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

using namespace anyphys;

namespace {

struct Obstacles {
    friend auto member(Obstacles);
};
struct PredictedBounds {
    friend auto member(PredictedBounds);
};
template struct Expose<Obstacles, &SoftBodyMotionProperties::mCollidingShapes>;
template struct Expose<PredictedBounds, &SoftBodyMotionProperties::mLocalPredictedBounds>;

} // namespace

SoftBodyValidateResult Carriers::OnSoftBodyContactValidate(const Body &soft, const Body &rigid,
                                                           SoftBodyContactSettings &) {
    if (!rigid.IsKinematic() || !rigid.IsActive())
        return SoftBodyValidateResult::AcceptContact;

    auto &motion = *static_cast<SoftBodyMotionProperties *>(const_cast<Body &>(soft).GetMotionProperties());
    // A soft body never turns, so its frame differs from the world's by its position alone.
    const Vec3 center = rigid.GetCenterOfMassPosition() - soft.GetCenterOfMassPosition();
    auto &carrier = (motion.*member(Obstacles())).emplace_back();
    carrier.mCenterOfMassTransform = Mat44::sRotationTranslation(rigid.GetRotation(), center);
    // No body has this id, so nothing is pushed back.
    carrier.mBodyID = BodyID();
    carrier.mMotionType = EMotionType::Dynamic;
    carrier.mInvMass = 0.0f;
    carrier.mInvInertia = Mat44::sZero();
    carrier.mLinearVelocity = carrier.mOriginalLinearVelocity = rigid.GetLinearVelocity();
    carrier.mAngularVelocity = carrier.mOriginalAngularVelocity = rigid.GetAngularVelocity();
    carrier.mUpdateVelocities = false;
    carrier.mSoftBodyInvMassScale = 1.0f;
    carrier.mFriction = mSystem.GetCombineFriction()(soft, SubShapeID(), rigid, SubShapeID());
    carrier.mRestitution = mSystem.GetCombineRestitution()(soft, SubShapeID(), rigid, SubShapeID());

    AABox reach = motion.*member(PredictedBounds());
    reach.Encapsulate(motion.GetLocalBounds());
    reach.ExpandBy(Vec3::sReplicate(motion.GetVertexRadius()));
    SimShapeFilterWrapper filter(mSystem.GetSimShapeFilter(), &soft);
    filter.SetBody2(&rigid);
    auto leaves = each<TransformedShapeCollector>([&](const TransformedShape &leaf, auto &) {
        carrier.mShapes.emplace_back(leaf.GetCenterOfMassTransform(), leaf.GetShapeScale(), leaf.mShape);
    });
    rigid.GetShape()->CollectTransformedShapes(reach, center, rigid.GetRotation(), Vec3::sOne(),
                                               SubShapeIDCreator(), leaves, filter.GetFilter());
    // Jolt would list it again, at rest.
    return SoftBodyValidateResult::RejectContact;
}
