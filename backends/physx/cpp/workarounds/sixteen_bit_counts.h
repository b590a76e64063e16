// Keeps three counts within the 16 bits that PhysX has for them, and does not check:
// - the pairs of shapes between two actors (`Sc::ActorPair::mRefCount`), or it frees a record in use;
// - the contacts of one dynamic body (`DyConstraintPartition.cpp`), or it writes past an array;
// - the bodies in its CCD pass (`PxsCCDContext::updateCCD`), or it never ends.
//
// Fails without it: `two_bodies_with_too_many_touching_pairs_drop_some_and_say_so`.
#pragma once

#include "PxFiltering.h"
#include "../border.h"
#include "foundation/PxArray.h"
#include "foundation/PxHashMap.h"

namespace anyphys {

using namespace physx;

// A shape's filter data is its tag, these, a bound on the number of its actor's shapes, and that
// actor's tag.
constexpr PxU32 WANTS_REPORTS = PxU32(Wants::Reports);
constexpr PxU32 WANTS_MODIFICATION = PxU32(Wants::Modification);
constexpr PxU32 WANTS_CCD = PxU32(Wants::Ccd);
constexpr PxU32 WANTS_SCREENING = PxU32(Wants::Screening);
constexpr PxU32 WANTS_COUNTING = PxU32(Wants::Counting);

// PhysX calls it from one thread at a time, in an order that does not depend on the threads.
class PairBudget final : public PxSimulationFilterCallback {
public:
    // Whether a pair was turned down since this was last cleared.
    bool ranOut = false;

    // Only pairs that could overflow a count pay for the counting.
    static bool concerns(const PxFilterData &first, const PxFilterData &second) {
        return hasManyParts(first, second) || (first.word1 | second.word1) & (WANTS_CCD | WANTS_COUNTING);
    }

    PxFilterFlags pairFound(PxU32 id, PxFilterObjectAttributes, PxFilterData first, const PxActor *,
                            const PxShape *, PxFilterObjectAttributes, PxFilterData second, const PxActor *,
                            const PxShape *, PxPairFlags &flags) override {
        Pair pair = {};
        if (hasManyParts(first, second)) {
            pair.limited[0] =
                PxU64(PxMin(first.word3, second.word3)) << 32 | PxMax(first.word3, second.word3);
        }
        if (first.word1 & WANTS_COUNTING)
            pair.limited[1] = first.word3;
        if (second.word1 & WANTS_COUNTING)
            pair.limited[2] = second.word3;
        for (PxU64 key : pair.limited) {
            const auto *counted = key ? pairCounts.find(key) : nullptr;
            if (counted && counted->second >= MOST) {
                ranOut = true;
                return PxFilterFlag::eSUPPRESS;
            }
        }
        if (flags & PxPairFlag::eDETECT_CCD_CONTACT) {
            if (sweptActors.size() < MOST) {
                pair.swept[0] = first.word3;
                pair.swept[1] = second.word3;
            } else {
                ranOut = true;
                flags.clear(PxPairFlag::eDETECT_CCD_CONTACT);
            }
        }
        if (id >= pairs.size())
            pairs.resize(2 * id + 1, Pair{});
        count(pairs[id], -1);
        count(pairs[id] = pair, 1);
        return PxFilterFlag::eNOTIFY;
    }

    void pairLost(PxU32 id, PxFilterObjectAttributes, PxFilterData, PxFilterObjectAttributes, PxFilterData,
                  bool) override {
        if (id >= pairs.size())
            return;
        count(pairs[id], -1);
        pairs[id] = {};
    }

    bool statusChange(PxU32 &, PxPairFlags &, PxFilterFlags &) override { return false; }

private:
    // With some room for joints.
    static constexpr PxU32 MOST = 65000;

    using Counts = PxHashMap<PxU64, PxU32>;

    // The keys under which a pair is counted. No actor's tag is zero.
    struct Pair {
        PxU64 limited[3];
        PxU32 swept[2];
    };

    static bool hasManyParts(const PxFilterData &first, const PxFilterData &second) {
        return PxU64(first.word2) * second.word2 > MOST;
    }

    void count(const Pair &pair, int change) {
        const auto add = [&](Counts &counts, PxU64 key) {
            if (key && (counts[key] += change) == 0)
                counts.erase(key);
        };
        for (PxU64 key : pair.limited)
            add(pairCounts, key);
        for (PxU32 actor : pair.swept)
            add(sweptActors, actor);
    }

    // By PhysX's number for the pair.
    PxArray<Pair> pairs;
    Counts pairCounts;
    Counts sweptActors;
};

} // namespace anyphys
