// Steps a world: asks Rust about the contacts that need it, and gathers what happened.
#include "bridge.h"
#include "workarounds/dropped_contacts.h"
#include "expose.h"
#include "jobs.h"
#include "workarounds/self_driving_ball.h"
#include "screen.h"
#include "soft_listener.h"
#include "workarounds/ccd_between_fast_bodies.h"

#include <Jolt/Core/Mutex.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

using namespace anyphys;

namespace {

// The solver leaves its impulses in the contact cache, which has no accessor.
ANYPHYS_EXPOSE(Manager, PhysicsSystem::mContactManager);
ANYPHYS_EXPOSE(Caches, ContactConstraintManager::mCache);
ANYPHYS_EXPOSE(WriteIndex, ContactConstraintManager::mCacheWriteIdx);

struct Record : Manifold {
    SubShapeIDPair key;
};

float approach_speed(const Body &first, const Body &second, Vec3Arg point, Vec3Arg normal) {
    return (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(normal);
}

float inverse_mass_along(const Body &body, Vec3Arg point, Vec3Arg normal) {
    if (!body.IsDynamic())
        return 0.0f;
    Vec3 arm = (point - body.GetCenterOfMassPosition()).Cross(normal);
    return body.GetMotionProperties()->GetInverseMass() + arm.Dot(body.GetInverseInertia().Multiply3x3(arm));
}

class Stepper final : public SimShapeFilter, public ContactListener, public BodyActivationListener {
public:
    JPH_OVERRIDE_NEW_DELETE

    Stepper(PhysicsSystem &system, const Settings &settings)
        : room(system), mSystem(system), mCorrects(settings.corrects),
          mJobs([this] { mAllFit = room.make_fit([this] { forget_records(); }); }) {}

    ContactRoom room;

    // False, with nothing changed, if the memory for it is refused.
    bool step(float dt, const Helpers &helpers, const Rules &rules, const Needs &needs, Outcome &outcome) {
        if (!room.prepare())
            return false;
        mJobs.use(helpers);
        mRules = rules;
        mDeltaTime = dt;
        mAllFit = true;
        mFellAsleep.clear();
        forget_records();

        mSweeps.clear();
        if (needs.sweeps)
            mSweeps.widen(mSystem, dt);

        if (mCorrects)
            renew_rolling_contacts(mSystem, dt);
        if (needs.listener)
            keep_velocities();

        // A listener makes Jolt rebuild every cached manifold, so plain worlds go without.
        mSystem.SetContactListener(needs.listener ? this : nullptr);
        SoftListener soft_listener(mSystem, {rules.context, rules.soft_friction}, dt);
        mSystem.SetSoftBodyContactListener(&soft_listener);
        mSystem.SetSimShapeFilter(this);
        mSystem.SetSimCollideBodyVsBody([this](auto &&...arguments) { collide(arguments...); });
        mSystem.SetBodyActivationListener(this);
        mSystem.Update(dt, 1, &room.scratch, &mJobs);
        outcome.contacts_dropped = !mAllFit;
        mSystem.SetBodyActivationListener(nullptr);
        mSystem.SetSimCollideBodyVsBody(&PhysicsSystem::sDefaultSimCollideBodyVsBody);
        mSystem.SetSimShapeFilter(nullptr);
        mSystem.SetSoftBodyContactListener(nullptr);
        mSystem.SetContactListener(nullptr);

        gather_motions();
        gather_manifolds();
        outcome.motions = mMotions.data();
        outcome.motion_count = uint32(mMotions.size());
        outcome.manifolds = mManifolds.data();
        outcome.manifold_count = uint32(mManifolds.size());
        return true;
    }

private:
    void forget_records() {
        for (Shard &shard : mShards)
            shard.records.clear();
    }

    bool ShouldCollide(const Body &first, const Shape *first_shape, const SubShapeID &first_id,
                       const Body &second, const Shape *second_shape,
                       const SubShapeID &second_id) const override {
        return !mSweeps.takes_over(first, second) &&
               allows(first, first_shape, first_id, second, second_shape, second_id);
    }

    void collide(const Body &first, const Body &second, Mat44Arg first_transform, Mat44Arg second_transform,
                 CollideShapeSettings &settings, CollideShapeCollector &hits,
                 const ShapeFilter &usual) const {
        if (((flags_of(first) | flags_of(second)) & cScreened) == 0)
            return find_hits(first, second, first_transform, second_transform, settings, hits, usual);
        Screened screened(hits, {mRules.context, mRules.drops}, first, second);
        find_hits(first, second, first_transform, second_transform, settings, screened, usual);
    }

    void find_hits(const Body &first, const Body &second, Mat44Arg first_transform, Mat44Arg second_transform,
                   CollideShapeSettings &settings, CollideShapeCollector &hits,
                   const ShapeFilter &usual) const {
        if (!mSweeps.takes_over(first, second))
            return PhysicsSystem::sDefaultSimCollideBodyVsBody(first, second, first_transform,
                                                               second_transform, settings, hits, usual);
        const PairFilter filter(*this, first, second);
        PhysicsSystem::sDefaultSimCollideBodyVsBody(first, second, first_transform, second_transform,
                                                    settings, hits, filter);
        Sweeps::anticipate(first, second, first_transform, second_transform, mDeltaTime, hits, filter);
    }

    // The rules alone, for a pair that the filter above hides from Jolt's sweep.
    struct PairFilter final : ShapeFilter {
        PairFilter(const Stepper &stepper, const Body &first, const Body &second)
            : stepper(stepper), first(first), second(second) {}

        using ShapeFilter::ShouldCollide;
        bool ShouldCollide(const Shape *first_shape, const SubShapeID &first_id, const Shape *second_shape,
                           const SubShapeID &second_id) const override {
            return stepper.allows(first, first_shape, first_id, second, second_shape, second_id);
        }

        const Stepper &stepper;
        const Body &first;
        const Body &second;
    };

    bool allows(const Body &first, const Shape *first_shape, const SubShapeID &first_id, const Body &second,
                const Shape *second_shape, const SubShapeID &second_id) const {
        const uint32 mask = cRigid | cFiltered;
        if ((flags_of(first) & mask) == cRigid && (flags_of(second) & mask) == cRigid)
            return true;
        if (!is_leaf(first_shape) || !is_leaf(second_shape))
            return true;
        Part parts[2] = {part_of(first, first_id), part_of(second, second_id)};
        return mRules.allows(mRules.context, &parts[0], &parts[1]);
    }

    // Refusing here, and not only later, lets a sweep go on to what lies behind a one-way collider.
    ValidateResult OnContactValidate(const Body &first, const Body &second, RVec3Arg base,
                                     const CollideShapeResult &hit) override {
        if (((flags_of(first) | flags_of(second)) & cOneWay) == 0)
            return ValidateResult::AcceptAllContactsForThisBodyPair;
        Response response;
        return respond(first, hit.mSubShapeID1, second, hit.mSubShapeID2, base + hit.mContactPointOn1,
                       hit.mPenetrationAxis.NormalizedOr(Vec3::sZero()), hit.mPenetrationDepth, response)
                   ? ValidateResult::AcceptContact
                   : ValidateResult::RejectContact;
    }

    void OnContactAdded(const Body &first, const Body &second, const ContactManifold &manifold,
                        ContactSettings &settings) override {
        if (((flags_of(first) | flags_of(second)) & (cCustomMaterial | cOneWay | cReportsContacts)) == 0 ||
            (flags_of(first) & flags_of(second) & cRigid) == 0)
            return;
        Response response;
        if (!respond(first, manifold.mSubShapeID1, second, manifold.mSubShapeID2,
                     manifold.GetWorldSpaceContactPointOn1(0), manifold.mWorldSpaceNormal,
                     manifold.mPenetrationDepth, response)) {
            settings.mIsSensor = true;
            return;
        }
        settings.mCombinedFriction = response.friction;
        settings.mCombinedRestitution = response.restitution;
        settings.mRelativeLinearSurfaceVelocity = load(response.surface_velocity);
        if (response.report)
            record(first, second, manifold, response.restitution);
    }

    void OnContactPersisted(const Body &first, const Body &second, const ContactManifold &manifold,
                            ContactSettings &settings) override {
        OnContactAdded(first, second, manifold, settings);
    }

    void OnBodyActivated(const BodyID &, uint64) override {}

    // Jolt holds the lock of its list of active bodies around this.
    void OnBodyDeactivated(const BodyID &id, uint64) override { mFellAsleep.push_back(id); }

    bool respond(const Body &first, const SubShapeID &first_id, const Body &second,
                 const SubShapeID &second_id, Vec3Arg point, Vec3Arg normal, float depth,
                 Response &response) const {
        Probe probe = {{part_of(first, first_id), part_of(second, second_id)},
                       {store(first.GetRotation()), store(second.GetRotation())},
                       store(normal),
                       -depth,
                       approach_speed(first, second, point, normal) * mDeltaTime,
                       store(earlier_velocity(first, point) - earlier_velocity(second, point))};
        return mRules.respond(mRules.context, &probe, &response);
    }

    // Jolt adds gravity before it finds contacts, and then a body at rest on a slope seems to slide.
    void keep_velocities() {
        const BodyID *active = mSystem.GetActiveBodiesUnsafe(EBodyType::RigidBody);
        mVelocities.resize(mSystem.GetNumActiveBodies(EBodyType::RigidBody));
        for (Velocity &velocity : mVelocities) {
            const Body &body = *mSystem.GetBodyLockInterfaceNoLock().TryGetBody(*active++);
            velocity = {body.GetLinearVelocity(), body.GetAngularVelocity()};
        }
    }

    // Until contacts are solved, the list of active bodies only grows, by those that were at rest.
    Vec3 earlier_velocity(const Body &body, Vec3Arg point) const {
        const uint32 index = body.GetIndexInActiveBodiesInternal();
        if (index >= mVelocities.size())
            return Vec3::sZero();
        return mVelocities[index].linear +
               mVelocities[index].angular.Cross(point - body.GetCenterOfMassPosition());
    }

    void record(const Body &first, const Body &second, const ContactManifold &manifold, float restitution) {
        const Vec3 normal = manifold.mWorldSpaceNormal;
        Record record;
        record.key = {first.GetID(), manifold.mSubShapeID1, second.GetID(), manifold.mSubShapeID2};
        record.parts[0] = part_of(first, manifold.mSubShapeID1);
        record.parts[1] = part_of(second, manifold.mSubShapeID2);
        record.triangles[0] = triangle_of(*first.GetShape(), manifold.mSubShapeID1);
        record.triangles[1] = triangle_of(*second.GetShape(), manifold.mSubShapeID2);
        record.normal = store(normal);

        // Only the manifold of a sweep can have more points than a record holds.
        const uint32 found = manifold.mRelativeContactPointsOn1.size();
        record.point_count = min<uint32>(found, std::size(record.points));
        Vec3 center = Vec3::sZero();
        for (uint32 index = 0; index < record.point_count; ++index) {
            Vec3 on_first = manifold.mRelativeContactPointsOn1[index * found / record.point_count];
            Vec3 on_second = manifold.mRelativeContactPointsOn2[index * found / record.point_count];
            Vec3 position = manifold.mBaseOffset + 0.5f * (on_first + on_second);
            record.points[index] = {store(position), (on_second - on_first).Dot(normal), 0.0f};
            center += position / float(record.point_count);
        }

        // Jolt keeps no impulse of a sweep, which it resolves alone, by this formula.
        if (is_swept(first) || is_swept(second)) {
            float speed = max(approach_speed(first, second, center, normal), 0.0f);
            if (speed > mSystem.GetPhysicsSettings().mMinVelocityForRestitution)
                speed *= 1.0f + restitution;
            float inverse_mass =
                inverse_mass_along(first, center, normal) + inverse_mass_along(second, center, normal);
            if (inverse_mass > 0.0f)
                for (uint32 index = 0; index < record.point_count; ++index)
                    record.points[index].impulse = speed / (inverse_mass * float(record.point_count));
        }

        Shard &shard = mShards[(first.GetID().GetIndex() ^ second.GetID().GetIndex()) % cShards];
        std::lock_guard lock(shard.mutex);
        shard.records.push_back(record);
    }

    void gather_motions() {
        const BodyLockInterfaceNoLock &bodies = mSystem.GetBodyLockInterfaceNoLock();
        auto gather = [&](const BodyID &id, bool sleeping) {
            const Body &body = *bodies.TryGetBody(id);
            // One that fell asleep and was woken again is among the active ones.
            if ((flags_of(body) & cRigid) && body.IsActive() != sleeping)
                mMotions.push_back({uint32(body.GetUserData()),
                                    {store(body.GetPosition()), store(body.GetRotation())},
                                    store(body.GetLinearVelocity()),
                                    store(body.GetAngularVelocity()),
                                    sleeping});
        };
        mMotions.clear();
        const BodyID *active = mSystem.GetActiveBodiesUnsafe(EBodyType::RigidBody);
        for (uint32 index = 0, count = mSystem.GetNumActiveBodies(EBodyType::RigidBody); index < count;
             ++index)
            gather(active[index], false);
        for (const BodyID &id : mFellAsleep)
            gather(id, true);
    }

    // In an order that does not depend on which thread found what.
    void gather_manifolds() {
        const ContactConstraintManager &manager = mSystem.*member(Manager());
        const auto &cache = (manager.*member(Caches()))[manager.*member(WriteIndex()) ^ 1];
        mManifolds.clear();
        for (Shard &shard : mShards) {
            const size_t start = mManifolds.size();
            for (Record &record : shard.records)
                mManifolds.push_back(&record);
            auto record_at = [&](size_t index) { return static_cast<Record *>(mManifolds[index]); };
            // A sweep may repeat the key of an ordinary contact, and is always recorded later.
            std::sort(mManifolds.begin() + start, mManifolds.end(), [](Manifold *left, Manifold *right) {
                const SubShapeIDPair &a = static_cast<Record *>(left)->key;
                const SubShapeIDPair &b = static_cast<Record *>(right)->key;
                return a == b ? left < right : a < b;
            });
            for (size_t index = start; index < mManifolds.size(); ++index) {
                Record &record = *record_at(index);
                if (index > start && record_at(index - 1)->key == record.key)
                    continue;
                const auto *entry = cache.Find(record.key, record.key.GetHash());
                if (entry == nullptr || entry->GetValue().mNumContactPoints != record.point_count)
                    continue;
                const auto *solved = &entry->GetValue().mContactPoints[0];
                for (uint32 point = 0; point < record.point_count; ++point)
                    record.points[point].impulse = solved[point].mNonPenetrationLambda;
            }
        }
    }

    // Several lists, so that workers seldom wait for each other.
    static constexpr uint32 cShards = 16;
    struct Shard {
        Mutex mutex;
        Array<Record> records;
    };

    struct Velocity {
        Vec3 linear;
        Vec3 angular;
    };

    PhysicsSystem &mSystem;
    bool mCorrects;
    Jobs mJobs;
    bool mAllFit = true;
    Rules mRules = {};
    float mDeltaTime = 0.0f;
    Sweeps mSweeps;
    Shard mShards[cShards];
    // In the order of the active bodies when the step began.
    Array<Velocity> mVelocities;
    Array<BodyID> mFellAsleep;
    Array<Motion> mMotions;
    Array<Manifold *> mManifolds;
};

} // namespace

// The handle that Rust holds.

namespace anyphys {
extern "C" {

// Whether this code and the library agree on the features that change Jolt's classes.
bool anyphys_jolt_is_built_alike() { return VerifyJoltVersionID(); }

bool anyphys_jolt_can_allocate(uint64 bytes) { return can_allocate(bytes); }

void *anyphys_jolt_create_stepper(JPH_PhysicsSystem *handle, const Settings *wanted) {
    PhysicsSystem &system = *handle->physicsSystem;
    PhysicsSettings settings;
    settings.mNumVelocitySteps = wanted->velocity_iterations;
    settings.mNumPositionSteps = wanted->position_iterations;
    settings.mMinVelocityForRestitution = wanted->bounce_threshold;
    settings.mPenetrationSlop = wanted->penetration_slop;
    settings.mConstraintWarmStart = wanted->warm_start;
    settings.mAllowSleeping = wanted->can_sleep;
    system.SetPhysicsSettings(settings);
    system.SetCombineFriction(
        [](const Body &first, const SubShapeID &, const Body &second, const SubShapeID &) {
            return (first.GetFriction() + second.GetFriction()) * 0.5f;
        });
    system.SetCombineRestitution(
        [](const Body &first, const SubShapeID &, const Body &second, const SubShapeID &) {
            return (first.GetRestitution() + second.GetRestitution()) * 0.5f;
        });
    return new Stepper(system, *wanted);
}

void anyphys_jolt_destroy_stepper(void *stepper) { delete static_cast<Stepper *>(stepper); }

bool anyphys_jolt_step(void *stepper, float dt, const Helpers *helpers, const Rules *rules,
                       const Needs *needs, Outcome *outcome) {
    return static_cast<Stepper *>(stepper)->step(dt, *helpers, *rules, *needs, *outcome);
}

bool anyphys_jolt_prepare_to_restore(void *stepper) {
    return static_cast<Stepper *>(stepper)->room.grow_next_cache();
}

} // extern "C"
} // namespace anyphys
