#include "dropped_contacts.h"
#include "../expose.h"

#include <Jolt/Physics/PhysicsUpdateContext.h>

#include <utility>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(Manager, PhysicsSystem::mContactManager);
ANYPHYS_EXPOSE(ProcessPair, PhysicsSystem::ProcessBodyPair);
ANYPHYS_EXPOSE(Caches, ContactConstraintManager::mCache);
ANYPHYS_EXPOSE(WriteIndex, ContactConstraintManager::mCacheWriteIdx);
ANYPHYS_EXPOSE(Room, ContactConstraintManager::mMaxConstraints);
ANYPHYS_EXPOSE(Rows, ContactConstraintManager::mConstraints);
ANYPHYS_EXPOSE(Offsets, ContactConstraintManager::mConstraintIdxToOffset);
ANYPHYS_EXPOSE(Taken, ContactConstraintManager::mNumConstraintsAndNextConstraintOffset);
ANYPHYS_EXPOSE(Context, ContactConstraintManager::mUpdateContext);
ANYPHYS_EXPOSE(Links, IslandBuilder::mContactLinks);
ANYPHYS_EXPOSE(LinkRoom, IslandBuilder::mMaxContacts);

// Jolt works out its sizes in 32 bits.
constexpr uint32 cMostContacts = sizeof(size_t) == 4 ? 1 << 20 : 1 << 22;
// Pairs whose bounds overlap are cached whether they touch or not.
constexpr uint32 cPairsPerContact = 2;

// Bytes for each contact, and for each awake body.
constexpr uint32 cManifoldSize = 176;
constexpr uint32 cCacheSize = cManifoldSize + 64 * cPairsPerContact;
constexpr uint32 cScratchSize = ContactConstraintManager::cMaxConstraintSize + 4 * sizeof(uint32);
constexpr uint32 cBodyScratchSize = 48;

} // namespace

bool ContactRoom::prepare() {
    const uint32 awake = mSystem.GetNumActiveBodies(EBodyType::RigidBody);
    const uint32 expected = min(max(awake, mLastFound + mLastFound / 8), cMostContacts);
    if (expected > mContacts) {
        const uint32 wanted = min(2 * expected, cMostContacts);
        if (can_allocate(uint64(wanted) * (cScratchSize + 2 * cCacheSize)))
            mContacts = wanted;
    }
    (mSystem.*member(Manager())).*member(Room()) = mContacts;
    return grow_next_cache() &&
           scratch.reserve((256 << 10) + size_t(mContacts) * cScratchSize + size_t(awake) * cBodyScratchSize);
}

bool ContactRoom::grow_next_cache() {
    ContactConstraintManager &manager = mSystem.*member(Manager());
    const int index = manager.*member(WriteIndex());
    if (mCached[index] == mContacts)
        return true;
    if (!can_allocate(uint64(mContacts) * cCacheSize))
        return false;
    auto *cache = &(manager.*member(Caches()))[index];
    using Cache = std::remove_reference_t<decltype(*cache)>;
    cache->~Cache();
    ::new (cache) Cache;
    cache->Init(cPairsPerContact * mContacts, mContacts, cManifoldSize * mContacts);
    mCached[index] = mContacts;
    return true;
}

bool ContactRoom::make_fit(const function<void()> &forget) {
    ContactConstraintManager &manager = mSystem.*member(Manager());
    const PhysicsUpdateContext &context = *(manager.*member(Context()));
    while (context.mErrors != 0 && mContacts < cMostContacts) {
        // Jolt goes on counting the pairs that touch when it has no room for them.
        const uint32 counted = uint32(manager.*member(Taken()));
        if (!grow_inside_step(min(max(3 * mContacts, counted), cMostContacts)))
            break;
        forget();
        find_contacts_again();
    }
    mLastFound = max(manager.GetNumConstraints(), context.mSteps[0].mNumBodyPairs / cPairsPerContact);
    return context.mErrors == 0;
}

bool ContactRoom::grow_inside_step(uint32 contacts) {
    if (!can_allocate(uint64(contacts) * (cScratchSize + 2 * cCacheSize)))
        return false;
    const uint32 before = std::exchange(mContacts, contacts);
    if (!grow_next_cache()) {
        mContacts = before;
        return false;
    }
    ContactConstraintManager &manager = mSystem.*member(Manager());
    IslandBuilder &islands = *(manager.*member(Context()))->mIslandBuilder;
    scratch.replace(manager.*member(Rows()), size_t(contacts) * ContactConstraintManager::cMaxConstraintSize);
    scratch.replace(manager.*member(Offsets()), contacts * sizeof(uint32));
    scratch.replace(islands.*member(Links()), contacts * sizeof(uint32));
    manager.*member(Room()) = islands.*member(LinkRoom()) = contacts;
    return true;
}

// The bodies that the first search woke and linked stay so, as this one finds their contacts too.
void ContactRoom::find_contacts_again() {
    JPH_IF_ENABLE_ASSERTS(const BodyManager::GrantActiveBodiesAccess may_wake(true, false);)
    ContactConstraintManager &manager = mSystem.*member(Manager());
    manager.*member(Taken()) = 0;

    struct Pairs final : BodyPairCollector {
        Pairs(PhysicsSystem &system, ContactConstraintManager &manager)
            : system(system), allocator(manager.GetContactAllocator()) {}

        void AddHit(const BodyPair &pair) override { (system.*member(ProcessPair()))(allocator, pair); }

        PhysicsSystem &system;
        ContactConstraintManager::ContactAllocator allocator;
    } pairs(mSystem, manager);

    // The list grows as contacts wake bodies.
    const auto &broad_phase = static_cast<const BroadPhase &>(mSystem.GetBroadPhaseQuery());
    for (uint32 index = 0; index < mSystem.GetNumActiveBodies(EBodyType::RigidBody); ++index) {
        BodyID id = mSystem.GetActiveBodiesUnsafe(EBodyType::RigidBody)[index];
        broad_phase.FindCollidingPairs(&id, 1, mSystem.GetPhysicsSettings().mSpeculativeContactDistance,
                                       mSystem.GetObjectVsBroadPhaseLayerFilter(),
                                       mSystem.GetObjectLayerPairFilter(), pairs);
    }

    PhysicsUpdateContext &context = *(manager.*member(Context()));
    context.mSteps[0].mNumBodyPairs = pairs.allocator.mNumBodyPairs;
    context.mSteps[0].mNumManifolds = pairs.allocator.mNumManifolds;
    context.mErrors = uint32(pairs.allocator.mErrors);
}
