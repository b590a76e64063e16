// Slides capsules with one PxController for each scene.

// The controller's private header: its public one cannot part it from its actor.
#include "border.h"
#include "../../physxcharacterkinematic/src/CctCapsuleController.h"
#include "PxRigidDynamic.h"
#include "PxScene.h"
#include "PxShape.h"
#include "characterkinematic/PxControllerBehavior.h"
#include "characterkinematic/PxControllerManager.h"
#include "foundation/PxInlineArray.h"
#include "geometry/PxCustomGeometry.h"

namespace anyphys {

using namespace physx;

struct Controller : PxUserAllocated {
    PxControllerManager *manager;
    Cct::CapsuleController *capsule;
    // The capsule's kinematic actor, kept out of the scene: the World has a body for each character.
    PxRigidDynamic *actor;
};

namespace {

PxU32 tagOf(const PxShape &shape) { return PxU32(reinterpret_cast<uintptr_t>(shape.userData)); }

// The controller sweeps against a cylinder or cone as if it were not rotated (SweepCapsuleCustom).
// This stands in for one's callbacks, and gives sweeps the rotation back.
struct Rotated final : PxCustomGeometryCallbacks, PxUserAllocated {
    Rotated(PxCustomGeometry &place, const PxQuat &rotation) : place(place), real(place), rotation(rotation) {
        place.callbacks = this;
    }
    ~Rotated() override { place.callbacks = real.callbacks; }

    PxCustomGeometry &place;
    const PxCustomGeometry real;
    const PxQuat rotation;

    bool sweep(const PxVec3 &direction, const PxReal distance, const PxGeometry &, const PxTransform &pose,
               const PxGeometry &other, const PxTransform &otherPose, PxGeomSweepHit &hit, PxHitFlags flags,
               const PxReal inflation, PxSweepThreadContext *thread) const override {
        return real.callbacks->sweep(direction, distance, real, PxTransform(pose.p, rotation), other,
                                     otherPose, hit, flags, inflation, thread);
    }

    // Recovery from an overlap, which does have the right pose.
    bool generateContacts(const PxGeometry &, const PxGeometry &other, const PxTransform &pose,
                          const PxTransform &otherPose, const PxReal distance, const PxReal margin,
                          const PxReal tolerance, PxContactBuffer &contacts) const override {
        return real.callbacks->generateContacts(real, other, pose, otherPose, distance, margin, tolerance,
                                                contacts);
    }

    bool overlap(const PxGeometry &, const PxTransform &pose, const PxGeometry &other,
                 const PxTransform &otherPose, PxOverlapThreadContext *thread) const override {
        return real.callbacks->overlap(real, pose, other, otherPose, thread);
    }

    PxU32 raycast(const PxVec3 &origin, const PxVec3 &direction, const PxGeometry &, const PxTransform &pose,
                  PxReal distance, PxHitFlags flags, PxU32 room, PxGeomRaycastHit *hits, PxU32 stride,
                  PxRaycastThreadContext *thread) const override {
        return real.callbacks->raycast(origin, direction, real, pose, distance, flags, room, hits, stride,
                                       thread);
    }

    PxBounds3 getLocalBounds(const PxGeometry &) const override {
        return real.callbacks->getLocalBounds(real);
    }

    // A type of its own, so that nothing takes it for the callbacks that it wraps.
    PxCustomGeometryType getCustomType() const override {
        static const PxCustomGeometryType type;
        return type;
    }

    // Only a simulation step asks these.
    void visualize(const PxGeometry &, PxRenderOutput &, const PxTransform &,
                   const PxBounds3 &) const override {}
    void computeMassProperties(const PxGeometry &, PxMassProperties &) const override {}
    bool usePersistentContactManifold(const PxGeometry &, PxReal &) const override { return false; }
};

struct Mover final : PxQueryFilterCallback, PxUserControllerHitReport, PxControllerBehaviorCallback {
    explicit Mover(const Slide &slide) : slide(slide) {}

    ~Mover() override {
        for (Rotated *stand : rotated)
            delete stand;
    }

    const Slide &slide;
    PxInlineArray<Rotated *, 8> rotated;
    bool hitAny = false;

    PxQueryHitType::Enum preFilter(const PxFilterData &, const PxShape *shape, const PxRigidActor *actor,
                                   PxHitFlags &) override {
        const PxU32 tag = tagOf(*shape);
        if (tag == 0 || !slide.accepts(slide.context, tag))
            return PxQueryHitType::eNONE;
        if (shape->getGeometry().getType() == PxGeometryType::eCUSTOM)
            rotate(*shape, *actor);
        return PxQueryHitType::eBLOCK;
    }

    // Each shape belongs to one actor, and nothing else uses the scene during a slide.
    void rotate(const PxShape &shape, const PxRigidActor &actor) {
        auto &geometry =
            const_cast<PxCustomGeometry &>(static_cast<const PxCustomGeometry &>(shape.getGeometry()));
        for (const Rotated *stand : rotated) {
            if (geometry.callbacks == stand)
                return;
        }
        rotated.pushBack(PX_NEW(Rotated)(geometry, actor.getGlobalPose().q * shape.getLocalPose().q));
    }

    void onShapeHit(const PxControllerShapeHit &hit) override {
        hitAny = true;
        const PxVec3 point = toVec3(hit.worldPos);
        slide.touched(slide.context, tagOf(*hit.shape), &point, &hit.worldNormal);
    }

    PxControllerBehaviorFlags getBehaviorFlags(const PxShape &, const PxActor &) override {
        return PxControllerBehaviorFlag::eCCT_SLIDE | PxControllerBehaviorFlag::eCCT_USER_DEFINED_RIDE;
    }

    // There are no obstacles and no other controllers.
    void onControllerHit(const PxControllersHit &) override {}
    void onObstacleHit(const PxControllerObstacleHit &) override {}
    PxControllerBehaviorFlags getBehaviorFlags(const PxController &) override { return {}; }
    PxControllerBehaviorFlags getBehaviorFlags(const PxObstacle &) override { return {}; }
};

} // namespace

extern "C" {

void *anyphys_controller_create(PxScene *scene, PxMaterial *material) {
    PxCapsuleControllerDesc desc;
    desc.radius = desc.height = 1.0f;
    desc.stepOffset = desc.slopeLimit = 0.0f;
    desc.volumeGrowth = 1.0f;
    desc.material = material;
    desc.registerDeletionListener = false;

    PxControllerManager *manager = PxCreateControllerManager(*scene);
    PxController *created = manager->createController(desc);
    if (!created) {
        manager->release();
        return nullptr;
    }
    Controller *controller = PX_NEW(Controller);
    controller->manager = manager;
    controller->capsule = static_cast<Cct::CapsuleController *>(created);
    controller->actor = created->getActor();
    scene->removeActor(*controller->actor);
    controller->capsule->mKineActor = nullptr;
    return controller;
}

void anyphys_controller_release(void *handle) {
    auto *controller = static_cast<Controller *>(handle);
    controller->capsule->mKineActor = controller->actor;
    controller->manager->release();
    delete controller;
}

void anyphys_controller_slide(void *handle, const Slide *slide, PxVec3 *end) {
    auto *controller = static_cast<Controller *>(handle);
    // PhysX keeps its offset only along the direction of travel, so at a grazing angle it has none.
    const float offset = 0.25f * slide->skin;
    Cct::CapsuleController &capsule = *controller->capsule;
    capsule.setContactOffset(offset);
    capsule.setRadius(slide->radius - offset);
    capsule.setHeight(2.0f * slide->half_height);
    capsule.setUpDirection(slide->up);
    const PxExtendedVec3 start(slide->center.x, slide->center.y, slide->center.z);
    capsule.setPosition(start);

    Mover mover(*slide);
    capsule.mReportCallback = &mover;
    capsule.mBehaviorCallback = &mover;
    PxControllerFilters filters(nullptr, &mover);
    // A move that starts in overlap only comes free, and reports no shape: then it is made again.
    PxVec3 rest = slide->displacement;
    for (int attempt = 0; attempt < 2; ++attempt) {
        const PxU8 stopped = capsule.move(rest, 1e-6f, 1.0f, filters, nullptr);
        // The cache points at shapes that may be gone by the next move.
        capsule.invalidateCache();
        if (!stopped || mover.hitAny)
            break;
        const float done = (capsule.getPosition() - start).dot(rest) / rest.magnitudeSquared();
        rest *= 1.0f - PxClamp(done, 0.0f, 1.0f);
    }
    capsule.mReportCallback = nullptr;
    capsule.mBehaviorCallback = nullptr;
    *end = toVec3(capsule.getPosition());
}

} // extern "C"

} // namespace anyphys
