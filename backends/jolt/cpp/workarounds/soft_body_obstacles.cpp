// Lists the rigid bodies that a soft body meets in a step. Jolt's own list
// (`DetermineCollidingShapes`) has one friction for each body and takes a kinematic one to be at rest.
//
// Here a moving kinematic body is listed as dynamic, with infinite mass, and a body that nothing can
// push is listed once for each friction among its colliders.
//
// Fails without it: `soft_body/carried`.
#include "../soft_listener.h"

#include "../expose.h"
#include "../query.h"

#include <Jolt/Physics/Collision/CollideSoftBodyVertexIterator.h>
#include <Jolt/Physics/Collision/SimShapeFilterWrapper.h>

#include <algorithm>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(Obstacles, SoftBodyMotionProperties::mCollidingShapes);
ANYPHYS_EXPOSE(PredictedBounds, SoftBodyMotionProperties::mLocalPredictedBounds);

// A leaf shape in the soft body's frame, and its friction against that body.
struct Leaf {
    TransformedShape shape;
    float friction;
};

// The mean friction under the vertices that touch a body's leaves, or else under the nearest ones.
float mean_friction(const Array<SoftBodyVertex> &vertices, const Array<Leaf> &leaves) {
    // How much further away than the nearest a vertex may be, and still count (m).
    constexpr float cMargin = 0.01f;
    Array<float> depths(vertices.size(), -FLT_MAX);
    Array<int> nearest(vertices.size(), -1);
    Plane unused;
    const CollideSoftBodyVertexIterator first({&vertices[0].mPosition, sizeof(SoftBodyVertex)},
                                              {&vertices[0].mInvMass, sizeof(SoftBodyVertex)}, {&unused, 0},
                                              {depths.data(), sizeof(float)}, {nearest.data(), sizeof(int)});
    for (int index = 0; index < int(leaves.size()); ++index) {
        const TransformedShape &leaf = leaves[index].shape;
        leaf.mShape->CollideSoftBodyVertices(leaf.GetCenterOfMassTransform(), leaf.GetShapeScale(), first,
                                             uint(vertices.size()), index);
    }
    const float least = min(*std::max_element(depths.begin(), depths.end()), 0.0f) - cMargin;
    float sum = 0.0f, count = 0.0f;
    for (size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (nearest[vertex] >= 0 && depths[vertex] >= least) {
            sum += leaves[nearest[vertex]].friction;
            count += 1.0f;
        }
    }
    return count > 0.0f ? sum / count : leaves[0].friction;
}

// Adds an obstacle that moves as `rigid` does and has no shapes yet.
auto &add_obstacle(SoftBodyMotionProperties &motion, const Body &rigid, Vec3Arg center) {
    auto &obstacle = (motion.*member(Obstacles())).emplace_back();
    obstacle.mCenterOfMassTransform = Mat44::sRotationTranslation(rigid.GetRotation(), center);
    // No body has the empty id, so nothing is pushed back.
    obstacle.mBodyID = rigid.IsDynamic() ? rigid.GetID() : BodyID();
    obstacle.mMotionType = rigid.IsDynamic() || rigid.IsActive() ? EMotionType::Dynamic : EMotionType::Static;
    obstacle.mInvMass = rigid.IsDynamic() ? rigid.GetMotionProperties()->GetInverseMass() : 0.0f;
    obstacle.mInvInertia = rigid.IsDynamic() ? rigid.GetInverseInertia() : Mat44::sZero();
    obstacle.mLinearVelocity = obstacle.mOriginalLinearVelocity = rigid.GetLinearVelocity();
    obstacle.mAngularVelocity = obstacle.mOriginalAngularVelocity = rigid.GetAngularVelocity();
    obstacle.mUpdateVelocities = false;
    obstacle.mSoftBodyInvMassScale = 1.0f;
    return obstacle;
}

} // namespace

SoftBodyValidateResult SoftListener::OnSoftBodyContactValidate(const Body &soft, const Body &rigid,
                                                               SoftBodyContactSettings &) {
    SoftBodyMotionProperties &motion = soft_motion_of(soft);
    // A soft body never turns, so its frame differs from the world's by its position alone.
    const Vec3 center = rigid.GetCenterOfMassPosition() - soft.GetCenterOfMassPosition();
    AABox reach = motion.*member(PredictedBounds());
    reach.Encapsulate(motion.GetLocalBounds());
    reach.ExpandBy(Vec3::sReplicate(motion.GetVertexRadius()));

    SimShapeFilterWrapper filter(mSystem.GetSimShapeFilter(), &soft);
    filter.SetBody2(&rigid);
    Array<Leaf> leaves;
    auto found = each<TransformedShapeCollector>([&](const TransformedShape &leaf, auto &) {
        const Part part = part_of(rigid, leaf.mSubShapeIDCreator.GetID());
        leaves.push_back({leaf, mFriction.combine(mFriction.context, soft.GetFriction(), &part)});
    });
    rigid.GetShape()->CollectTransformedShapes(reach, center, rigid.GetRotation(), Vec3::sOne(),
                                               SubShapeIDCreator(), found, filter.GetFilter());

    // Each obstacle has a velocity of its own, so two for one dynamic body would both stop it.
    const auto differs = [&](const Leaf &leaf) { return leaf.friction != leaves[0].friction; };
    if (rigid.IsDynamic() && std::any_of(leaves.begin(), leaves.end(), differs)) {
        const float friction = mean_friction(motion.GetVertices(), leaves);
        for (Leaf &leaf : leaves)
            leaf.friction = friction;
    }

    auto &obstacles = motion.*member(Obstacles());
    const size_t first = obstacles.size();
    for (const Leaf &leaf : leaves) {
        const auto alike = std::find_if(obstacles.begin() + first, obstacles.end(),
                                        [&](const auto &known) { return known.mFriction == leaf.friction; });
        auto &obstacle = alike != obstacles.end() ? *alike : add_obstacle(motion, rigid, center);
        obstacle.mFriction = leaf.friction;
        obstacle.mRestitution = mSystem.GetCombineRestitution()(soft, SubShapeID(), rigid, SubShapeID());
        obstacle.mShapes.emplace_back(leaf.shape.GetCenterOfMassTransform(), leaf.shape.GetShapeScale(),
                                      leaf.shape.mShape);
    }
    // Jolt would list it again.
    return SoftBodyValidateResult::RejectContact;
}

void anyphys::reset_soft_obstacles(SoftBodyMotionProperties &motion) {
    for (auto &obstacle : motion.*member(Obstacles())) {
        obstacle.mLinearVelocity = obstacle.mOriginalLinearVelocity;
        obstacle.mAngularVelocity = obstacle.mOriginalAngularVelocity;
        obstacle.mUpdateVelocities = false;
    }
}
