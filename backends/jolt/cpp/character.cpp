// Slides a capsule with a CharacterVirtual that lives for one call.
#include "bridge.h"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

using namespace anyphys;

namespace {

class Mover final : public CharacterContactListener, public BodyFilter, public ShapeFilter {
public:
    Mover(const PhysicsSystem &system, const Slide &slide) : mSystem(system), mSlide(slide) {}

    bool ShouldCollideLocked(const Body &body) const override {
        uint32 flags = flags_of(body);
        return (flags & cRigid) && ((flags & cCompound) || accepts(body, SubShapeID()));
    }

    using BodyFilter::ShouldCollide;
    using ShapeFilter::ShouldCollide;
    bool ShouldCollide(const Shape *, const SubShapeID &, const Shape *shape,
                       const SubShapeID &id) const override {
        const Body &other = body(mBodyID2);
        return (flags_of(other) & cCompound) == 0 || !is_leaf(shape) || accepts(other, id);
    }

    void OnAdjustBodyVelocity(const CharacterVirtual *, const Body &, Vec3 &linear, Vec3 &angular) override {
        linear = angular = Vec3::sZero();
    }

    void OnContactAdded(const CharacterVirtual *, const CharacterContact &,
                        CharacterContactSettings &settings) override {
        settings.mCanReceiveImpulses = false;
    }

    void OnContactSolve(const CharacterVirtual *, const BodyID &id, const SubShapeID &sub_shape,
                        RVec3Arg position, Vec3Arg contact_normal, Vec3Arg, const PhysicsMaterial *, Vec3Arg,
                        Vec3 &) override {
        Part part = part_of(body(id), sub_shape);
        Float3 point = store(Vec3(position)), normal = store(contact_normal);
        mSlide.touched(mSlide.context, &part, &point, &normal);
    }

private:
    const Body &body(const BodyID &id) const { return *mSystem.GetBodyLockInterfaceNoLock().TryGetBody(id); }

    bool accepts(const Body &body, const SubShapeID &id) const {
        Part part = part_of(body, id);
        return mSlide.accepts(mSlide.context, &part);
    }

    const PhysicsSystem &mSystem;
    const Slide &mSlide;
};

} // namespace

void anyphys::anyphys_jolt_slide_capsule(JPH_PhysicsSystem *world, const Slide *slide, Float3 *end) {
    PhysicsSystem &system = *world->physicsSystem;
    Vec3 up = load(slide->up);
    float radius = slide->radius - slide->skin;

    CharacterVirtualSettings settings;
    if (slide->half_height > 0.0f)
        settings.mShape = new CapsuleShape(slide->half_height, radius);
    else
        settings.mShape = new SphereShape(radius);
    settings.mUp = up;
    settings.mCharacterPadding = slide->skin;
    settings.mPredictiveContactDistance = 5.0f * slide->skin;
    settings.mEnhancedInternalEdgeRemoval = true;
    // The World frees it from overlaps. Pushed out of two opposite ones, it could not move at all.
    settings.mPenetrationRecoverySpeed = 0.0f;
    // Zero turns off the slope limit, and the weight on the ground.
    settings.mMaxSlopeAngle = 0.0f;
    settings.mMass = 0.0f;

    // Jolt holds the shape a padding above the character's position.
    Vec3 lift = up * slide->skin;
    Mover mover(system, *slide);
    CharacterVirtual character(&settings, RVec3(load(slide->center) - lift),
                               Quat::sFromTo(Vec3::sAxisY(), up), &system);
    character.SetListener(&mover);
    character.SetLinearVelocity(load(slide->displacement));
    TempAllocatorMalloc allocator;
    character.Update(1.0f, Vec3::sZero(), {}, {}, mover, mover, allocator);
    *end = store(Vec3(character.GetPosition()) + lift);
}
