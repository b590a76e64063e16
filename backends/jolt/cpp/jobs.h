// Runs a step's jobs on the calling thread, and on the workers that Rust lends.
#pragma once

#include "bridge.h"

#include <Jolt/Core/JobSystemSingleThreaded.h>

namespace anyphys {

class SharedJobs;

class Jobs final : public JobSystem {
public:
    // `after_contacts` runs alone, when a step has found its contacts and not yet built its islands.
    explicit Jobs(JobFunction after_contacts);
    ~Jobs() override;

    // For the next step.
    void use(const Helpers &helpers);

    int GetMaxConcurrency() const override { return mInUse->GetMaxConcurrency(); }
    JobHandle CreateJob(const char *name, ColorArg color, const JobFunction &function,
                        uint32 dependencies) override;
    Barrier *CreateBarrier() override { return mInUse->CreateBarrier(); }
    void DestroyBarrier(Barrier *barrier) override { mInUse->DestroyBarrier(barrier); }
    void WaitForJobs(Barrier *barrier) override { mInUse->WaitForJobs(barrier); }

private:
    // A job calls these on the system that made it, which is never this one.
    void QueueJob(Job *) override {}
    void QueueJobs(Job **, uint) override {}
    void FreeJob(Job *) override {}

    JobFunction mAfterContacts;
    JobFunction mBuildIslands;
    JobHandle mSwapTrees;
    JobSystemSingleThreaded mAlone;
    SharedJobs *mShared = nullptr;
    JobSystem *mInUse = &mAlone;
};

} // namespace anyphys
