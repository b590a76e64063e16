#include "stack.h"

using namespace anyphys;

namespace {

// Larger islands would pay too much.
constexpr uint32 cMostBodies = 64;
constexpr float cMostIterations = 160.0f;

using Members = StaticArray<Body *, cMostBodies>;

// The body with the largest `value`; of equals the one with the lowest id, whatever their order.
template <class Value> const Body &largest(const Members &bodies, Value value) {
    const Body *best = bodies[0];
    for (const Body *body : bodies)
        if (value(*body) > value(*best) || (value(*body) == value(*best) && body->GetID() < best->GetID()))
            best = body;
    return *best;
}

float span(const Members &bodies, Vec3Arg axis) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (const Body *body : bodies) {
        const AABox &bounds = body->GetWorldSpaceBounds();
        const float middle = bounds.GetCenter().Dot(axis), half = bounds.GetExtent().Dot(axis.Abs());
        low = min(low, middle - half);
        high = max(high, middle + half);
    }
    return high - low;
}

float inverse_mass(const Body &body) { return body.GetMotionProperties()->GetInverseMass(); }

// Asking for contacts leaves out chains and ragdolls, which joints hold together.
float iterations_needed(const PhysicsSystem &system, const Members &bodies, Vec3Arg up, float usual) {
    auto height = [&](const Body &body) { return body.GetCenterOfMassPosition().Dot(up); };
    auto rests_on = [&](const Body &upper, const Body &lower) {
        return height(upper) > height(lower) && system.WereBodiesInContact(upper.GetID(), lower.GetID());
    };
    const Vec3 across = up.GetNormalizedPerpendicular();
    const float width = max(span(bodies, across), span(bodies, up.Cross(across)));
    const float layers = min(span(bodies, up) / width, float(bodies.size()));
    // An iteration passes a load on by about one layer, and only part of it.
    const float for_tower = layers * layers / 3.0f;

    const Body &top = largest(bodies, height);
    const Body &heaviest = largest(bodies, [](const Body &body) { return -inverse_mass(body); });
    float needed = 0.0f;
    for (const Body *body : bodies) {
        if (for_tower > max(usual, needed) && rests_on(top, *body))
            needed = for_tower;
        // An iteration hands the heavy body a share of its support that is the ratio of the masses.
        const float for_load = inverse_mass(heaviest) > 0.0f ? inverse_mass(*body) / inverse_mass(heaviest) : 0.0f;
        if (for_load > max(usual, needed) && rests_on(heaviest, *body))
            needed = for_load;
    }
    return min(needed, cMostIterations);
}

} // namespace

void Stacks::adapt_iterations(PhysicsSystem &system) {
    const BodyID *active = system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    const uint32 count = system.GetNumActiveBodies(EBodyType::RigidBody);
    auto body_at = [&](uint32 index) { return system.GetBodyLockInterfaceNoLock().TryGetBody(active[index]); };
    mIslands.clear();
    mNext.resize(count);
    for (uint32 index = 0; index < count; ++index) {
        Body &body = *body_at(index);
        const uint32 island = body.GetMotionProperties()->GetIslandIndexInternal();
        // One that was woken late in the step is in no island.
        if (!body.IsDynamic() || island == Body::cInactiveIndex)
            continue;
        // Zero stands for the world's count.
        body.GetMotionProperties()->SetNumVelocityStepsOverride(0);
        while (island >= mIslands.size())
            mIslands.push_back({});
        mNext[index] = mIslands[island].first;
        mIslands[island] = {index, mIslands[island].count + 1};
    }

    if (system.GetGravity().IsNearZero())
        return;
    const Vec3 up = -system.GetGravity().Normalized();
    const float usual = float(system.GetPhysicsSettings().mNumVelocitySteps);
    for (const Island &island : mIslands) {
        if (island.count < 2 || island.count > cMostBodies)
            continue;
        Members bodies;
        for (uint32 index = island.first; index != cNone; index = mNext[index])
            bodies.push_back(body_at(index));
        if (const float needed = iterations_needed(system, bodies, up, usual); needed > usual)
            for (Body *body : bodies)
                body->GetMotionProperties()->SetNumVelocityStepsOverride(uint(needed));
    }
}
