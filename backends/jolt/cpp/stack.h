// Gives more velocity iterations to the few islands that Jolt's usual ten cannot hold up: slender
// towers, which buckle, and heavy bodies on light ones, which sink. Piles and walls keep the ten.
#pragma once

#include "bridge.h"

namespace anyphys {

class Stacks {
public:
    // After a step: sets each awake body's iterations for the next from the island that it was in.
    // A sleeping body keeps its count.
    void adapt_iterations(PhysicsSystem &system);

private:
    // An island's bodies, as a list through `mNext`.
    struct Island {
        uint32 first = cNone;
        uint32 count = 0;
    };

    Array<Island> mIslands;
    Array<uint32> mNext;
};

} // namespace anyphys
