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

// Writes into a body's state, which has room for all that Jolt saves of a rigid body.
class BodyRecorder final : public StateRecorder {
public:
    explicit BodyRecorder(BodyState &state) : mState(state) {}

    void WriteBytes(const void *data, size_t count) override {
        JPH_ASSERT(mSize + count <= sizeof(mState.bytes));
        count = std::min(count, sizeof(mState.bytes) - mSize);
        std::memcpy(mState.bytes + mSize, data, count);
        mSize += count;
    }

    void ReadBytes(void *, size_t) override {}
    bool IsEOF() const override { return false; }
    bool IsFailed() const override { return false; }

private:
    BodyState &mState;
    size_t mSize = 0;
};

Body *find(const PhysicsSystem &system, BodyID id) {
    return system.GetBodyLockInterfaceNoLock().TryGetBody(id);
}

void restore(PhysicsSystem &system, Body &body, Recorder &recorder) {
    system.RestoreBodyState(body, recorder);
    // Jolt leaves an island's number on a body that the restoring put to sleep.
    if (!body.IsStatic())
        body.GetMotionProperties()->SetIslandIndexInternal(Body::cInactiveIndex);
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

// Writes the slots of as many as there is room for, and counts all.
uint32 anyphys_jolt_awake_bodies(const JPH_PhysicsSystem *handle, uint32 *slots, uint32 room) {
    const PhysicsSystem &system = *handle->physicsSystem;
    const uint32 count = system.GetNumActiveBodies(EBodyType::RigidBody);
    const BodyID *ids = system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32 index = 0; index < std::min(count, room); ++index)
        slots[index] = uint32(find(system, ids[index])->GetUserData());
    return count;
}

void anyphys_jolt_save_body(const JPH_PhysicsSystem *handle, const Body *body, BodyState *state) {
    BodyRecorder recorder(*state);
    handle->physicsSystem->SaveBodyState(*body, recorder);
}

void anyphys_jolt_restore_body(JPH_PhysicsSystem *handle, Body *body, const BodyState *state) {
    Recorder recorder(state->bytes, sizeof(state->bytes));
    restore(*handle->physicsSystem, *body, recorder);
}

// All but the rigid bodies.
void *anyphys_jolt_save(const JPH_PhysicsSystem *handle, const uint32 *soft_ids, uint32 count) {
    const PhysicsSystem &system = *handle->physicsSystem;
    auto *state = new AnyphysState;
    Recorder recorder(&state->bytes);
    recorder.Write(count);
    for (const uint32 *id = soft_ids; id < soft_ids + count; ++id) {
        recorder.Write(BodyID(*id));
        system.SaveBodyState(*find(system, BodyID(*id)), recorder);
    }
    system.SaveState(recorder, EStateRecorderState::Global | EStateRecorderState::Contacts);
    for (const Constraint *constraint : by_priority(system))
        constraint->SaveState(recorder);
    // Which bodies may not reuse their contacts affects the next step, yet is not in Jolt's state.
    recorder.Write(system.*member(Bodies()).*member(Invalidated()));
    return state;
}

// False if the world's objects are not those that were saved.
bool anyphys_jolt_restore(JPH_PhysicsSystem *handle, const void *saved) {
    const auto *state = static_cast<const AnyphysState *>(saved);
    PhysicsSystem &system = *handle->physicsSystem;
    Recorder recorder(state->bytes.data(), state->bytes.size());
    uint32 count = 0;
    for (recorder.Read(count); count > 0; --count) {
        BodyID id;
        recorder.Read(id);
        Body *body = find(system, id);
        if (body == nullptr)
            return false;
        restore(system, *body, recorder);
    }
    if (!system.RestoreState(recorder))
        return false;
    for (Constraint *constraint : by_priority(system))
        constraint->RestoreState(recorder);

    BodyManager &manager = system.*member(Bodies());
    BodyIDVector &invalidated = manager.*member(Invalidated());
    // An id is there twice if its body was removed and brought back.
    for (BodyID id : invalidated)
        if (Body *body = find(system, id); body != nullptr && body->IsCollisionCacheInvalid())
            body->ValidateContactCacheInternal();
    invalidated.clear();
    BodyIDVector ids;
    recorder.Read(ids);
    for (BodyID id : ids)
        if (Body *body = find(system, id))
            manager.InvalidateContactCacheForBody(*body);
    return recorder.is_spent();
}

void anyphys_jolt_destroy_state(void *handle) {
    auto *state = static_cast<AnyphysState *>(handle);
    delete state;
}

} // extern "C"
} // namespace anyphys
