// Saves and restores the motion and the caches of a world. Rust first makes its objects match.
#include "bridge.h"
#include "expose.h"

#include <Jolt/Physics/Constraints/Constraint.h>
#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <cstring>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(Bodies, PhysicsSystem::mBodyManager);
ANYPHYS_EXPOSE(Invalidated, BodyManager::mBodiesCacheInvalid);

// Jolt's own recorder goes through a string stream, which takes most of its time.
class Recorder final : public StateRecorder {
public:
    // For writing.
    explicit Recorder(Array<uint8> *bytes) : mWritten(bytes) {}
    // For reading.
    Recorder(const uint8 *bytes, size_t count) : mNext(bytes), mEnd(bytes + count) {}

    void WriteBytes(const void *data, size_t count) override {
        const size_t size = mWritten->size();
        if (size + count > mWritten->capacity())
            mWritten->reserve(2 * (size + count));
        mWritten->resize(size + count);
        std::memcpy(mWritten->data() + size, data, count);
    }

    void ReadBytes(void *data, size_t count) override {
        mFailed |= count > size_t(mEnd - mNext);
        if (mFailed) {
            std::memset(data, 0, count);
            return;
        }
        std::memcpy(data, mNext, count);
        mNext += count;
    }

    bool IsEOF() const override { return mFailed; }
    bool IsFailed() const override { return mFailed; }
    bool is_spent() const { return !mFailed && mNext == mEnd; }

private:
    Array<uint8> *mWritten = nullptr;
    const uint8 *mNext = nullptr;
    const uint8 *mEnd = nullptr;
    bool mFailed = false;
};

// What of a body affects the next step, yet is not in Jolt's state.
struct Extra {
    bool cache_invalid;
};

template <class Visit> void for_each_body(const PhysicsSystem &system, Visit visit) {
    BodyIDVector ids;
    system.GetBodies(ids);
    for (const BodyID &id : ids)
        visit(*system.GetBodyLockInterfaceNoLock().TryGetBody(id));
}

// Jolt names constraints by their place in its list, which depends on what was ever removed. Each
// has a priority of its own, and that is also the order in which they are solved.
Constraints by_priority(const PhysicsSystem &system) {
    Constraints constraints = system.GetConstraints();
    std::sort(constraints.begin(), constraints.end(),
              [](const Ref<Constraint> &left, const Ref<Constraint> &right) {
                  return left->GetConstraintPriority() < right->GetConstraintPriority();
              });
    return constraints;
}

} // namespace

// The handle that Rust holds.
struct AnyphysState {
    JPH_OVERRIDE_NEW_DELETE

    Array<uint8> bytes;
};

namespace anyphys {
extern "C" {

void *anyphys_jolt_save(const JPH_PhysicsSystem *handle) {
    const PhysicsSystem &system = *handle->physicsSystem;
    auto *state = new AnyphysState;
    state->bytes.reserve(160 * size_t(system.GetNumBodies()) + 64);
    Recorder recorder(&state->bytes);
    system.SaveState(recorder, EStateRecorderState::Global | EStateRecorderState::Bodies |
                                   EStateRecorderState::Contacts);
    for (const Constraint *constraint : by_priority(system))
        constraint->SaveState(recorder);
    for_each_body(system, [&](const Body &body) { recorder.Write(Extra{body.IsCollisionCacheInvalid()}); });
    return state;
}

// False if the world's objects are not those that were saved.
bool anyphys_jolt_restore(JPH_PhysicsSystem *handle, const void *saved) {
    const auto *state = static_cast<const AnyphysState *>(saved);
    PhysicsSystem &system = *handle->physicsSystem;
    Recorder recorder(state->bytes.data(), state->bytes.size());
    if (!system.RestoreState(recorder))
        return false;
    for (Constraint *constraint : by_priority(system))
        constraint->RestoreState(recorder);
    (system.*member(Bodies()).*member(Invalidated())).clear();
    for_each_body(system, [&](Body &body) {
        Extra extra = {};
        recorder.Read(extra);
        if (body.IsCollisionCacheInvalid())
            body.ValidateContactCacheInternal();
        if (extra.cache_invalid)
            system.GetBodyInterfaceNoLock().InvalidateContactCache(body.GetID());
        // Jolt leaves an island's number on a body that the restoring put to sleep.
        if (!body.IsStatic())
            body.GetMotionProperties()->SetIslandIndexInternal(Body::cInactiveIndex);
    });
    return recorder.is_spent();
}

void anyphys_jolt_destroy_state(void *handle) {
    auto *state = static_cast<AnyphysState *>(handle);
    delete state;
}

} // extern "C"
} // namespace anyphys
