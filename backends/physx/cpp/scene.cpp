// A scene with its callbacks and its choice of threads.

#include "border.h"
#include "PxContact.h"
#include "PxContactModifyCallback.h"
#include "PxPhysics.h"
#include "PxRigidDynamic.h"
#include "PxScene.h"
#include "PxSceneDesc.h"
#include "PxShape.h"
#include "PxSimulationEventCallback.h"
#include "foundation/PxUserAllocated.h"
#include "geometry.h"
#include "workarounds/held_back_bodies.h"
#include "workarounds/sixteen_bit_counts.h"
#include "task/PxCpuDispatcher.h"
#include "task/PxTask.h"

namespace anyphys {

extern "C" void anyphys_run_task(PxBaseTask *task) {
    task->run();
    task->release();
}

using AssertionReport = void (*)(const char *expression, const char *file, PxU32 line);

namespace {

// PhysX's own handler aborts. A build with debug info has the assertions.
struct AssertHandler final : PxAssertHandler {
    AssertionReport report = nullptr;

    void operator()(const char *expression, const char *file, int line, bool &) override {
        report(expression, file, PxU32(line));
    }
};

// Metres of travel in one step above which even a large shape, or one that meets a plane, is swept.
constexpr float CCD_THRESHOLD = 0.25f;

PxU32 tagOf(const PxShape *shape) { return PxU32(reinterpret_cast<uintptr_t>(shape->userData)); }

// Hands a step's tasks to the shared pool, or keeps them for the stepping thread.
class Dispatcher final : public PxCpuDispatcher {
public:
    Helpers helpers = {};

    void submitTask(PxBaseTask &task) override {
        if (helpers.count) {
            helpers.spawn(helpers.pool, &task);
        } else {
            kept.pushBack(&task);
        }
    }

    uint32_t getWorkerCount() const override { return helpers.count; }

    void runKept() {
        while (!kept.empty())
            anyphys_run_task(kept.popBack());
    }

private:
    PxArray<PxBaseTask *> kept;
};

} // namespace

struct Scene final : PxSimulationEventCallback,
                     PxContactModifyCallback,
                     PxCCDContactModifyCallback,
                     PxUserAllocated {
    PxScene *scene = nullptr;
    Dispatcher dispatcher;
    PairBudget budget;
    HeldBack heldBack;
    // Set only while a step runs.
    const Hooks *hooks = nullptr;

    void onContactModify(PxContactModifyPair *const pairs, PxU32 count) override {
        for (PxU32 i = 0; i < count; ++i)
            modify(pairs[i]);
    }

    void onCCDContactModify(PxContactModifyPair *const pairs, PxU32 count) override {
        onContactModify(pairs, count);
        for (PxU32 i = 0; i < count; ++i)
            heldBack.note(pairs[i]);
    }

    void onContact(const PxContactPairHeader &, const PxContactPair *pairs, PxU32 count) override {
        const PxContactPairFlags removed =
            PxContactPairFlag::eREMOVED_SHAPE_0 | PxContactPairFlag::eREMOVED_SHAPE_1;
        for (PxU32 i = 0; i < count; ++i) {
            if (hooks && pairs[i].contactCount && !(pairs[i].flags & removed))
                report(pairs[i]);
        }
    }

    void onConstraintBreak(PxConstraintInfo *, PxU32) override {}
    void onWake(PxActor **, PxU32) override {}
    void onSleep(PxActor **, PxU32) override {}
    void onTrigger(PxTriggerPair *, PxU32) override {}
    void onAdvance(const PxRigidBody *const *, const PxTransform *, const PxU32) override {}

private:
    void modify(PxContactModifyPair &pair) const {
        PxContactSet &contacts = pair.contacts;
        Probe probe;
        for (int side = 0; side < 2; ++side) {
            probe.tags[side] = tagOf(pair.shape[side]);
            // Actors cannot be read during a step.
            probe.body_poses[side] = pair.transform[side] * pair.shape[side]->getLocalPose().getInverse();
        }
        const PxU32 wants =
            pair.shape[0]->getSimulationFilterData().word1 | pair.shape[1]->getSimulationFilterData().word1;
        if (wants & WANTS_SCREENING)
            screen(probe, contacts);
        if (wants & WANTS_MODIFICATION)
            respond(probe, contacts);
    }

    void screen(Probe probe, PxContactSet &contacts) const {
        for (PxU32 i = 0; i < contacts.size(); ++i) {
            probe.point = contacts.getPoint(i);
            probe.normal = -contacts.getNormal(i);
            probe.separation = contacts.getSeparation(i);
            if (hooks->drops(hooks->rules, &probe))
                contacts.ignore(i);
        }
    }

    void respond(Probe probe, PxContactSet &contacts) const {
        probe.separation = PX_MAX_F32;
        for (PxU32 i = 0; i < contacts.size(); ++i) {
            probe.separation = PxMin(probe.separation, contacts.getSeparation(i));
        }

        Response response;
        for (PxU32 i = 0; i < contacts.size(); ++i) {
            if (i == 0 || contacts.getNormal(i) != contacts.getNormal(i - 1)) {
                probe.point = contacts.getPoint(i);
                probe.normal = -contacts.getNormal(i);
                hooks->respond(hooks->rules, &probe, &response);
            }
            if (!response.blocks) {
                contacts.ignore(i);
                continue;
            }
            if (!response.surface_velocity.isZero()) {
                contacts.setTargetVelocity(i, response.surface_velocity);
            }
            // Left to itself, TGS lets go as soon as one unconverged iteration asks for too much.
            const float atRest = contacts.getStaticFriction(i);
            const float sliding = contacts.getDynamicFriction(i);
            if (atRest != sliding) {
                contacts.setStaticFriction(i, response.slides ? sliding : atRest);
                contacts.setDynamicFriction(i, response.slides ? sliding : atRest);
            }
        }
    }

    void report(const PxContactPair &pair) const {
        const bool hasImpulses = pair.flags & PxContactPairFlag::eINTERNAL_HAS_IMPULSES;
        // Normals point at the first shape, unless the report lists the two the other way round.
        const float sign = pair.flags & PxContactPairFlag::eINTERNAL_CONTACTS_ARE_FLIPPED ? 1 : -1;
        const PxGeometry *geometries[2] = {&pair.shapes[0]->getGeometry(), &pair.shapes[1]->getGeometry()};
        Contact contact;
        contact.tags[0] = tagOf(pair.shapes[0]);
        contact.tags[1] = tagOf(pair.shapes[1]);

        // Face indices are stored behind the impulses.
        const PxU32 *faces = hasImpulses ? pair.getInternalFaceIndices() : nullptr;
        PxContactStreamIterator points(pair.contactPatches, pair.contactPoints, faces, pair.patchCount,
                                       pair.contactCount);
        for (PxU32 index = 0; points.hasNextPatch();) {
            points.nextPatch();
            for (; points.hasNextContact(); ++index) {
                points.nextContact();
                if (points.getMaxImpulse() == 0.0f)
                    continue;
                const PxU32 face = faces ? points.getFaceIndex1() : NO_TRIANGLE;
                contact.triangles[0] = sourceTriangle(*geometries[0], face);
                contact.triangles[1] = sourceTriangle(*geometries[1], face);
                contact.point = points.getContactPoint();
                contact.normal = points.getContactNormal() * sign;
                contact.separation = points.getSeparation();
                contact.impulse = hasImpulses ? PxMax(pair.contactImpulses[index], 0.0f) : 0.0f;
                hooks->report(hooks->output, &contact);
            }
        }
    }
};

namespace {

// Runs when two shapes' bounds first meet, and again when either's filter data is set.
PxFilterFlags filterPair(PxFilterObjectAttributes, PxFilterData first, PxFilterObjectAttributes,
                         PxFilterData second, PxPairFlags &flags, const void *block, PxU32) {
    const Hooks *hooks = (*static_cast<const Scene *const *>(block))->hooks;
    if (!hooks || !hooks->allows(hooks->rules, first.word0, second.word0)) {
        // Not eKILL, which would never ask again.
        return PxFilterFlag::eSUPPRESS;
    }
    const PxU32 wants = first.word1 | second.word1;
    flags = PxPairFlag::eCONTACT_DEFAULT;
    if (wants & (WANTS_MODIFICATION | WANTS_SCREENING | WANTS_CCD))
        flags |= PxPairFlag::eMODIFY_CONTACTS;
    if (wants & WANTS_CCD) {
        flags |=
            PxPairFlag::eDETECT_CCD_CONTACT | PxPairFlag::eNOTIFY_TOUCH_FOUND | PxPairFlag::eNOTIFY_TOUCH_CCD;
    }
    if (wants & WANTS_REPORTS) {
        flags |= PxPairFlag::eNOTIFY_TOUCH_FOUND | PxPairFlag::eNOTIFY_TOUCH_PERSISTS |
                 PxPairFlag::eNOTIFY_CONTACT_POINTS;
    }
    return PairBudget::concerns(first, second) ? PxFilterFlag::eCALLBACK : PxFilterFlag::eDEFAULT;
}

} // namespace

extern "C" bool anyphys_initialize(PxPhysics *physics, AssertionReport report) {
    // Never destroyed, as PhysX is not.
    alignas(AssertHandler) static char room[sizeof(AssertHandler)];
    AssertHandler *handler = PX_PLACEMENT_NEW(room, AssertHandler);
    handler->report = report;
    PxSetAssertHandler(*handler);
    registerRoundTypes();
    return completeSweepTable(*physics);
}

extern "C" void *anyphys_scene_create(PxPhysics *physics, const SceneSettings *settings, PxScene **created) {
    Scene *scene = PX_NEW(Scene);

    PxSceneDesc desc(physics->getTolerancesScale());
    desc.gravity = settings->gravity;
    desc.bounceThresholdVelocity = settings->bounce_threshold;
    desc.solverType = settings->uses_tgs ? PxSolverType::eTGS : PxSolverType::ePGS;
    desc.flags |= PxSceneFlag::eENABLE_ACTIVE_ACTORS | PxSceneFlag::eENABLE_CCD |
                  PxSceneFlag::eEXCLUDE_KINEMATICS_FROM_ACTIVE_ACTORS;
    // As long as a body waits on the other engines before it sleeps, in seconds.
    desc.wakeCounterResetValue = 0.5f;
    desc.ccdThreshold = CCD_THRESHOLD;
    // At this limit a release build drops contacts without a word, so it is put out of reach.
    desc.maxNbContactDataBlocks = 1u << 24;
    desc.cpuDispatcher = &scene->dispatcher;
    desc.filterShader = filterPair;
    desc.filterShaderData = &scene;
    desc.filterShaderDataSize = sizeof(scene);
    desc.filterCallback = &scene->budget;
    desc.simulationEventCallback = scene;
    desc.contactModifyCallback = scene;
    desc.ccdContactModifyCallback = scene;

    *created = scene->scene = physics->createScene(desc);
    if (scene->scene)
        return scene;
    delete scene;
    return nullptr;
}

extern "C" void anyphys_scene_release(void *handle) {
    auto *scene = static_cast<Scene *>(handle);
    scene->scene->release();
    delete scene;
}

// Returns at once. If it succeeds, `hooks` must live until `anyphys_scene_finish_step` returns.
extern "C" bool anyphys_scene_start_step(void *handle, float dt, const Helpers *helpers, const Hooks *hooks) {
    auto *scene = static_cast<Scene *>(handle);
    scene->hooks = hooks;
    scene->budget.ranOut = false;
    scene->dispatcher.helpers = *helpers;
    if (scene->scene->simulate(dt))
        return true;
    scene->hooks = nullptr;
    return false;
}

// Returns whether contacts were left out.
extern "C" bool anyphys_scene_finish_step(void *handle) {
    auto *scene = static_cast<Scene *>(handle);
    scene->dispatcher.runKept();
    scene->scene->fetchResults(true);
    scene->heldBack.renew();
    scene->dispatcher.helpers = {};
    scene->hooks = nullptr;
    return scene->budget.ranOut;
}

} // namespace anyphys
