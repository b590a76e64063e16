// Jolt has a fixed room for contacts and drops those that do not fit. This grows it: ahead of a step
// when the last one came close, and inside a step that overflows, which then finds its contacts again.
// The size of the room changes no result.
//
// In `ContactConstraintManager::AddContactConstraint`.
// Fails without it: `input/packed_boxes`.
#pragma once

#include "../scratch.h"

namespace anyphys {

class ContactRoom {
public:
    explicit ContactRoom(PhysicsSystem &system) : mSystem(system) {}

    // False if the memory for a step is refused.
    bool prepare();

    // Call when a step has found its contacts. Returns whether all fit in the end.
    // `forget` is called before each new search.
    bool make_fit(const function<void()> &forget);

    // Jolt writes its two caches in turn. This brings the one that is next up to size.
    bool grow_next_cache();

    Scratch scratch;

private:
    bool grow_inside_step(uint32 contacts);
    void find_contacts_again();

    PhysicsSystem &mSystem;
    uint32 mContacts = 1024;
    uint32 mLastFound = 0;
    uint32 mCached[2] = {};
};

} // namespace anyphys
