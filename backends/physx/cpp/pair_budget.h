// Keeps the pairs of shapes between two actors within the 16 bits in which PhysX counts them
// (`Sc::ActorPair::mRefCount`). Past that, it frees the actors' record while it is in use.
//
// A shape's filter data ends with a bound on the number of its actor's shapes, and that actor's tag.
#pragma once

#include "PxFiltering.h"
#include "foundation/PxHashMap.h"

namespace anyphys {

using namespace physx;

// PhysX calls it from one thread at a time, in an order that does not depend on the threads.
class PairBudget final : public PxSimulationFilterCallback {
public:
    // Whether a pair was turned down since this was last cleared.
    bool ranOut = false;

    // Only actors that both have many shapes pay for the counting.
    static bool concerns(const PxFilterData& first, const PxFilterData& second) {
        return PxU64(first.word2) * second.word2 > MOST_PAIRS;
    }

    PxFilterFlags pairFound(PxU32, PxFilterObjectAttributes, PxFilterData first, const PxActor*,
                            const PxShape*, PxFilterObjectAttributes, PxFilterData second,
                            const PxActor*, const PxShape*, PxPairFlags&) override {
        PxU32& count = counts[key(first, second)];
        if (count == MOST_PAIRS) {
            ranOut = true;
            return PxFilterFlag::eSUPPRESS;
        }
        ++count;
        return PxFilterFlag::eNOTIFY;
    }

    void pairLost(PxU32, PxFilterObjectAttributes, PxFilterData first, PxFilterObjectAttributes,
                  PxFilterData second, bool) override {
        const PxU64 actors = key(first, second);
        PxU32& count = counts[actors];
        if (count == 0 || --count == 0) counts.erase(actors);
    }

    bool statusChange(PxU32&, PxPairFlags&, PxFilterFlags&) override { return false; }

private:
    static constexpr PxU32 MOST_PAIRS = 65000;

    static PxU64 key(const PxFilterData& first, const PxFilterData& second) {
        return PxU64(PxMin(first.word3, second.word3)) << 32 | PxMax(first.word3, second.word3);
    }

    PxHashMap<PxU64, PxU32> counts;
};

}  // namespace anyphys
