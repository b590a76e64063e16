#include "jobs.h"

#include <Jolt/Core/JobSystemWithBarrier.h>

#include <cstring>
#include <utility>

namespace anyphys {

#ifdef JPH_PLATFORM_WASM

Jobs::~Jobs() = default;

void Jobs::use(const Helpers &) {}

void anyphys_jolt_run_job(void *) {}

#else

// The stepping thread runs whatever is ready while it waits, so busy workers cannot hold a step up.
// They may reach a job after its step, or its world, is over; so each job keeps the system alive.
class SharedJobs final : public JobSystemWithBarrier, public RefTarget<SharedJobs> {
public:
    SharedJobs() : JobSystemWithBarrier(1) {}

    static void run(void *queued) {
        Job *job = static_cast<Job *>(queued);
        job->Execute();
        job->Release();
    }

    int GetMaxConcurrency() const override { return int(helpers.count) + 1; }

    JobHandle CreateJob(const char *name, ColorArg color, const JobFunction &function,
                        uint32 dependencies) override {
        AddRef();
        JobHandle handle(new Job(name, color, this, function, dependencies));
        if (dependencies == 0)
            QueueJob(handle.GetPtr());
        return handle;
    }

    Helpers helpers = {};

private:
    void QueueJob(Job *job) override {
        job->AddRef();
        helpers.spawn(helpers.pool, job);
    }

    void QueueJobs(Job **jobs, uint count) override {
        for (uint index = 0; index < count; ++index)
            QueueJob(jobs[index]);
    }

    void FreeJob(Job *job) override {
        delete job;
        Release();
    }
};

Jobs::~Jobs() {
    if (mShared != nullptr)
        mShared->Release();
}

void Jobs::use(const Helpers &helpers) {
    mInUse = &mAlone;
    if (helpers.count == 0)
        return;
    if (mShared == nullptr) {
        mShared = new SharedJobs;
        mShared->AddRef();
    }
    mShared->helpers = helpers;
    mInUse = mShared;
}

void anyphys_jolt_run_job(void *job) { SharedJobs::run(job); }

#endif

Jobs::Jobs(JobFunction after_contacts) : mAfterContacts(std::move(after_contacts)), mAlone(cMaxPhysicsJobs) {}

JobHandle Jobs::CreateJob(const char *name, ColorArg color, const JobFunction &function,
                          uint32 dependencies) {
    // It swaps the trees, which a second search for contacts may be walking.
    if (std::strcmp(name, "UpdateBroadPhaseFinalize") == 0)
        return mSwapTrees = mInUse->CreateJob(name, color, function, dependencies + 1);
    if (std::strcmp(name, "FinalizeIslands") != 0)
        return mInUse->CreateJob(name, color, function, dependencies);
    mBuildIslands = function;
    const auto both = [this] {
        mAfterContacts();
        std::exchange(mSwapTrees, {}).RemoveDependency();
        mBuildIslands();
    };
    return mInUse->CreateJob(name, color, both, dependencies);
}

} // namespace anyphys
