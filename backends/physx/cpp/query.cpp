// Scene queries that allocate nothing and hand each hit to Rust.
//
// Where PhysX cannot test a pair of shapes itself, its tree still finds the candidates: the filter
// then does the test, reports, and turns the shape down.

#include "border.h"
#include "PxQueryFiltering.h"
#include "PxQueryReport.h"
#include "PxRigidActor.h"
#include "PxScene.h"
#include "PxShape.h"
#include "geometry/PxGeometryQuery.h"
#include "workarounds/missing_queries.h"

namespace anyphys {

namespace {

// PhysX refuses a ray of no length, and misses a hull in a ray's last 0.01 mm.
constexpr float RAY_PADDING = 2e-5f;
// The tree tests a node by its middle and its size, so one around a shape of 100 km is off by this (m).
constexpr float NODE_ROUNDING = 0.01f;

const PxHitFlags HIT_FLAGS = PxHitFlag::eDEFAULT | PxHitFlag::eMESH_BOTH_SIDES;

PxU32 tagOf(const PxShape &shape) { return PxU32(reinterpret_cast<uintptr_t>(shape.userData)); }

Placed place(const PxShape &shape, const PxRigidActor &actor) {
    return {shape.getGeometry(), actor.getGlobalPose() * shape.getLocalPose()};
}

void report(const Sink &sink, const PxShape &shape, const Touch &touch) {
    const PxU32 triangle = sourceTriangle(shape.getGeometry(), touch.triangle);
    const Hit hit = {tagOf(shape), triangle, touch.distance, touch.point, touch.normal};
    sink.found(sink.context, &hit);
}

Touch touchOf(const PxLocationHit &hit) { return {hit.distance, hit.position, hit.normal, hit.faceIndex}; }

// Whether PhysX sweeps a pair in closed form. Its other sweeps stop short by 0.5% of a box's size,
// miss overlaps at the start on height fields, and take no cylinder or cone.
bool isSweptExactly(const PxGeometry &swept, const PxGeometry &target) {
    using Type = PxGeometryType;
    const auto isRounded = [](const PxGeometry &geometry) {
        return geometry.getType() == Type::eSPHERE || geometry.getType() == Type::eCAPSULE;
    };
    return isRounded(swept) && (isRounded(target) || target.getType() == Type::eTRIANGLEMESH);
}

// `before` sees each accepted collider and says whether PhysX is to test it. `after` sees each hit
// of a search for all.
template <typename Before, typename After> struct Filter final : PxQueryFilterCallback {
    Filter(const Sink &sink, Before before, After after) : sink(sink), before(before), after(after) {}

    const Sink &sink;
    Before before;
    After after;

    PxQueryHitType::Enum preFilter(const PxFilterData &, const PxShape *shape, const PxRigidActor *actor,
                                   PxHitFlags &) override {
        const PxU32 tag = tagOf(*shape);
        const bool accepted = tag != 0 && (!sink.accepts || sink.accepts(sink.context, tag));
        return accepted && before(*shape, *actor) ? PxQueryHitType::eBLOCK : PxQueryHitType::eNONE;
    }

    using PxQueryFilterCallback::postFilter;
    PxQueryHitType::Enum postFilter(const PxFilterData &, const PxQueryHit &hit, const PxShape *shape,
                                    const PxRigidActor *actor) override {
        after(static_cast<const PxLocationHit &>(hit), *shape, *actor);
        return PxQueryHitType::eNONE;
    }
};

template <typename Before, typename After>
Filter<Before, After> makeFilter(const Sink &sink, Before before, After after) {
    return {sink, before, after};
}

PxQueryFilterData filterData(Search search) {
    PxQueryFilterData data;
    data.flags |= PxQueryFlag::ePREFILTER | PxQueryFlag::eDISABLE_HARDCODED_FILTER;
    if (search == Search::Any)
        data.flags |= PxQueryFlag::eANY_HIT;
    if (search == Search::All)
        data.flags |= PxQueryFlag::ePOSTFILTER;
    return data;
}

// Calls `visit` with each accepted shape whose bounds meet `bounds`.
template <typename Visit>
void forEachNear(const PxScene &scene, const PxBounds3 &bounds, const Sink &sink, Visit visit) {
    auto filter = makeFilter(
        sink,
        [&](const PxShape &shape, const PxRigidActor &actor) {
            visit(shape, actor);
            return false;
        },
        [](const PxLocationHit &, const PxShape &, const PxRigidActor &) {});
    const PxBoxGeometry box(bounds.getExtents() + PxVec3(NODE_ROUNDING));
    PxOverlapBuffer unused;
    scene.overlap(box, PxTransform(bounds.getCenter()), unused, filterData(Search::Any), &filter);
}

} // namespace

extern "C" void anyphys_cast_ray(const PxScene *scene, const PxVec3 *origin, const PxVec3 *direction,
                                 float maxDistance, Search search, const Sink *sink) {
    const auto found = [&](const PxLocationHit &hit, const PxShape &shape, const PxRigidActor &) {
        if (hit.distance <= maxDistance)
            report(*sink, shape, touchOf(hit));
    };
    const auto startsAbovePlanes = [&](const PxShape &shape, const PxRigidActor &actor) {
        if (shape.getGeometry().getType() != PxGeometryType::ePLANE ||
            planeOf(place(shape, actor).pose).distance(*origin) >= 0.0f) {
            return true;
        }
        report(*sink, shape, {0.0f, *origin, -*direction, NO_TRIANGLE});
        return false;
    };
    auto filter = makeFilter(*sink, startsAbovePlanes, found);
    PxRaycastBuffer buffer;
    scene->raycast(*origin, *direction, maxDistance + RAY_PADDING, buffer, HIT_FLAGS, filterData(search),
                   &filter);
    if (buffer.hasBlock)
        found(buffer.block, *buffer.block.shape, *buffer.block.actor);
}

extern "C" void anyphys_cast_shape(const PxScene *scene, const PxGeometry *geometry, const PxTransform *pose,
                                   const PxVec3 *direction, float maxDistance, Search search,
                                   const Sink *sink) {
    const auto finish = [&](Touch touch, const PxShape &shape, const PxRigidActor &actor) {
        if (touch.distance <= 0.0f) {
            // A sweep that starts in overlap has no point or normal of its own.
            Touch overlap;
            const bool overlaps = findOverlap({*geometry, *pose}, place(shape, actor), overlap);
            touch = overlaps ? overlap : Touch{0.0f, pose->p, -*direction, touch.triangle};
            touch.distance = 0.0f;
        }
        report(*sink, shape, touch);
    };
    const auto found = [&](const PxLocationHit &hit, const PxShape &shape, const PxRigidActor &actor) {
        finish(touchOf(hit), shape, actor);
    };

    float reach = maxDistance;
    const auto leaveToEngine = [&](const PxShape &shape, const PxRigidActor &actor) {
        Touch touch;
        if (isSweptExactly(*geometry, shape.getGeometry())) {
            // PhysX skips the triangles that a capsule moves along, even those it starts in.
            if (!hasTriangles(shape.getGeometry()) ||
                !findOverlap({*geometry, *pose}, place(shape, actor), touch)) {
                return true;
            }
            touch.distance = 0.0f;
            report(*sink, shape, touch);
            return false;
        }
        if (reach >= 0.0f && sweepConvex({*geometry, *pose}, *direction, reach, place(shape, actor), touch)) {
            finish(touch, shape, actor);
            if (search == Search::Closest)
                reach = touch.distance;
            if (search == Search::Any)
                reach = -1.0f;
        }
        return false;
    };

    auto filter = makeFilter(*sink, leaveToEngine, found);
    const Round *round = asRound(*geometry);
    const PxBoxGeometry around(round ? round->halfExtents() : PxVec3(1.0f));
    PxSweepBuffer buffer;
    scene->sweep(round ? around : *geometry, *pose, *direction, maxDistance, buffer, HIT_FLAGS,
                 filterData(search), &filter);
    if (buffer.hasBlock)
        found(buffer.block, *buffer.block.shape, *buffer.block.actor);
}

extern "C" void anyphys_overlap(const PxScene *scene, const PxGeometry *geometry, const PxTransform *pose,
                                const Sink *sink) {
    PxBounds3 bounds;
    PxGeometryQuery::computeGeomBounds(bounds, *geometry, *pose);
    forEachNear(*scene, bounds, *sink, [&](const PxShape &shape, const PxRigidActor &actor) {
        Touch touch;
        if (findOverlap({*geometry, *pose}, place(shape, actor), touch))
            report(*sink, shape, touch);
    });
}

extern "C" void anyphys_closest_point(const PxScene *scene, const PxVec3 *point, float maxDistance,
                                      const Sink *sink) {
    // The tree has no search by distance, so the region grows until something is within it.
    bool found = false;
    for (float radius = 1.0f; !found; radius *= 4.0f) {
        float reach = PxMin(radius, maxDistance);
        const PxBounds3 bounds = PxBounds3::centerExtents(*point, PxVec3(reach));
        forEachNear(*scene, bounds, *sink, [&](const PxShape &shape, const PxRigidActor &actor) {
            Touch touch;
            if (findClosestPoint(*point, reach, place(shape, actor), touch)) {
                report(*sink, shape, touch);
                reach = touch.distance;
                found = true;
            }
        });
        if (radius >= maxDistance)
            break;
    }
}

extern "C" void anyphys_colliders_near(const PxScene *scene, const PxVec3 *minimum, const PxVec3 *maximum,
                                       const Sink *sink) {
    forEachNear(*scene, PxBounds3(*minimum, *maximum), *sink,
                [&](const PxShape &shape, const PxRigidActor &) { report(*sink, shape, Touch()); });
}

} // namespace anyphys
