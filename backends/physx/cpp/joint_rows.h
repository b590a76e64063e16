// Turns a spec into rows for PhysX's solver.
//
// PhysX's own joints are such functions too. They are not used because they leave drives out of
// the reported force, share one drive between both swings, and have no pulley.
//
// PhysX's first actor is the spec's second body: a row's velocity is then the rate of the joint's
// position, and the reported force is the one on that body.
#pragma once

#include "border.h"

#include "PxConstraintDesc.h"
#include "foundation/PxMat33.h"
#include "foundation/PxTransform.h"

namespace anyphys {

using namespace physx;

class RowWriter {
public:
    // `masses` are the frames of the two centres of mass, and `frames` the joint's, in world space.
    RowWriter(Px1DConstraint *rows, const PxTransform (&masses)[2], const PxTransform (&frames)[2])
        : start(rows), next(rows), first(frames[0]),
          second(frames[1]), centers{masses[0].p, masses[1].p}, points{frames[0].p, frames[1].p} {}

    PxU32 write(const ConstraintSpec &spec) {
        switch (spec.kind) {
        case ConstraintKind::Axes:
            locked_rotations = spec.body_locks >> 3;
            translations(spec);
            rotations(spec);
            break;
        case ConstraintKind::Distance: {
            const PxVec3 offset = second.p - first.p;
            limit(linear(direction(offset)), offset.magnitude(), spec.axes[0], spec.axes[0].min > 0.0f);
            break;
        }
        case ConstraintKind::Gear:
        case ConstraintKind::RackAndPinion:
            coupling(spec);
            break;
        case ConstraintKind::Pulley:
            pulley(spec);
            break;
        }
        return PxU32(next - start);
    }

    // Where the linear rows act on a body.
    const PxVec3 &point(int side) const { return points[side]; }

private:
    struct Jacobian {
        PxVec3 linear[2];
        PxVec3 angular[2];
        bool turns;

        Jacobian operator-() const { return {{-linear[0], -linear[1]}, {-angular[0], -angular[1]}, turns}; }
    };

    Jacobian linear(const PxVec3 &on_first, const PxVec3 &on_second) const {
        return {{on_first, on_second},
                {(points[0] - centers[0]).cross(on_first), (points[1] - centers[1]).cross(on_second)},
                false};
    }

    Jacobian linear(const PxVec3 &axis) const { return linear(axis, axis); }

    static Jacobian angular(const PxVec3 &axis) { return {{PxVec3(0.0f), PxVec3(0.0f)}, {axis, axis}, true}; }

    PxVec3 direction(const PxVec3 &vector) const {
        return vector.magnitudeSquared() > 1e-12f ? vector.getNormalized() : first.q.getBasisVector0();
    }

    // Bodies with one locked rotation can turn until a row lies along that axis, and closing its error
    // then takes any speed. So the row loses that part, and closes its error by the share that is left.
    // False if too little is left to have a direction.
    bool ease(Jacobian &jacobian, float &error, PxU16 hint) const {
        if (!jacobian.turns || (locked_rotations != 1 && locked_rotations != 2 && locked_rotations != 4))
            return true;
        for (PxVec3 &axis : jacobian.angular)
            axis[locked_rotations >> 1] = 0.0f;
        const float share = PxMin(jacobian.angular[1].magnitudeSquared(), 1.0f);
        if (hint == PxConstraintSolveHint::eEQUALITY ||
            (hint == PxConstraintSolveHint::eINEQUALITY && error < 0.0f))
            error *= share;
        return share > LEAST_LEVERAGE * LEAST_LEVERAGE;
    }

    Px1DConstraint &row(Jacobian jacobian, float error, PxU16 hint) {
        if (!ease(jacobian, error, hint))
            return left_out;
        Px1DConstraint &row = *next++;
        row.linear0 = jacobian.linear[1], row.angular0 = jacobian.angular[1];
        row.linear1 = jacobian.linear[0], row.angular1 = jacobian.angular[0];
        row.geometricError = error;
        row.solveHint = hint;
        row.flags = Px1DConstraintFlag::eOUTPUT_FORCE;
        if (jacobian.turns)
            row.flags |= Px1DConstraintFlag::eANGULAR_CONSTRAINT;
        return row;
    }

    void lock(const Jacobian &jacobian, float error) {
        row(jacobian, error, PxConstraintSolveHint::eEQUALITY);
    }

    Px1DConstraint &spring(const Jacobian &jacobian, float error, const Gains &gains) {
        Px1DConstraint &made = row(jacobian, error, PxConstraintSolveHint::eNONE);
        made.flags |= Px1DConstraintFlag::eSPRING;
        made.mods.spring.stiffness = gains.stiffness;
        made.mods.spring.damping = gains.damping;
        return made;
    }

    // Keeps `gap` from falling below zero. A hard stop has its row before it is reached.
    void stop(const Jacobian &jacobian, float gap, const Gains &gains) {
        if (gains.is_rigid()) {
            Px1DConstraint &made = row(jacobian, gap, PxConstraintSolveHint::eINEQUALITY);
            made.minImpulse = 0.0f;
            if (gap > 0.0f)
                made.flags |= Px1DConstraintFlag::eKEEPBIAS;
        } else if (gap < 0.0f) {
            spring(jacobian, gap, gains).minImpulse = 0.0f;
        }
    }

    void limit(const Jacobian &jacobian, float position, const AxisSpec &axis, bool has_min = true) {
        if (axis.travel != Travel::Limited)
            return;
        if (axis.min < axis.max) {
            if (has_min)
                stop(jacobian, position - axis.min, axis.limit_gains);
            stop(-jacobian, axis.max - position, axis.limit_gains);
        } else if (axis.limit_gains.is_rigid()) {
            lock(jacobian, position - axis.min);
        } else {
            spring(jacobian, position - axis.min, axis.limit_gains);
        }
    }

    void drive(const Jacobian &jacobian, float error, const AxisSpec &axis) {
        if (!axis.is_driven())
            return;
        Px1DConstraint &made = axis.is_sprung() ? spring(jacobian, error, axis.drive_gains)
                                                : row(jacobian, 0.0f, PxConstraintSolveHint::eNONE);
        made.velocityTarget = axis.velocity;
        made.flags |= Px1DConstraintFlag::eHAS_DRIVE_LIMIT;
        made.minImpulse = -axis.max_effort;
        made.maxImpulse = axis.max_effort;
    }

    // The three axes from `first` on, with those that the bodies' own locks hold set free.
    static void copy_axes(const ConstraintSpec &spec, PxU32 first, AxisSpec (&axes)[3]) {
        for (PxU32 index = 0; index < 3; ++index)
            axes[index] = spec.held >> (first + index) & 1 ? AxisSpec{} : spec.axes[first + index];
    }

    void translations(const ConstraintSpec &spec) {
        AxisSpec axes[3];
        copy_axes(spec, 0, axes);
        const PxMat33 basis(first.q);
        const PxVec3 offset = first.q.rotateInv(second.p - first.p);
        // The first body is pushed where the second origin would lie if the locks held.
        for (PxU32 index = 0; index < 3; ++index)
            if (!axes[index].is_locked())
                points[0] += basis[index] * offset[index];
        for (PxU32 index = 0; index < 3; ++index) {
            const Jacobian jacobian = linear(basis[index]);
            if (axes[index].is_locked())
                lock(jacobian, offset[index]);
            drive(jacobian, offset[index] - axes[index].position, axes[index]);
            limit(jacobian, offset[index], axes[index]);
        }
    }

    static PxQuat shortest(const PxQuat &rotation) { return rotation.w < 0.0f ? -rotation : rotation; }

    static PxQuat twist_of(const PxQuat &rotation) {
        const PxQuat twist(rotation.x, 0.0f, 0.0f, rotation.w);
        return twist.magnitudeSquared() > 1e-12f ? twist.getNormalized() : PxQuat(PxIdentity);
    }

    static float angle_of(float sine, float cosine) { return 2.0f * PxAtan2(sine, cosine); }

    void rotations(const ConstraintSpec &spec) {
        AxisSpec axes[3];
        copy_axes(spec, 3, axes);
        const PxQuat turn = shortest(first.q.getConjugate() * second.q);
        const PxVec3 imaginary = turn.getImaginaryPart();
        const PxMat33 identity(PxIdentity);
        for (PxU32 index = 0; index < 3; ++index)
            if (axes[index].is_locked()) {
                const PxVec3 axis = identity[index] * turn.w + imaginary.cross(identity[index]);
                lock(angular(first.q.rotate(axis)), 2.0f * imaginary[index]);
            }

        const PxVec3 first_axis = first.q.getBasisVector0(), second_axis = second.q.getBasisVector0();
        const float alignment = first_axis.dot(second_axis);
        // Arctangents are most of a joint's cost, so each is taken only for a row that needs it.
        const auto twist = [&] { return angle_of(turn.x, turn.w); };
        // The twist's gradient grows without end toward a swing of half a turn.
        if (axes[0].travel == Travel::Limited)
            limit(angular((first_axis + second_axis) / PxMax(1.0f + alignment, 0.1f)), twist(), axes[0]);
        if (!spec.swings()) {
            const float error = axes[0].is_driven() ? twist() - axes[0].position : 0.0f;
            drive(angular(first_axis), error - PxTwoPi * PxFloor(error / PxTwoPi + 0.5f), axes[0]);
            return;
        }

        if (axes[1].travel == Travel::Limited || axes[2].travel == Travel::Limited) {
            const PxQuat swing = turn * twist_of(turn).getConjugate();
            const PxMat33 swung(first.q * swing);
            limit(angular(swung.column1), angle_of(swing.y, swing.w), axes[1]);
            limit(angular(swung.column2), angle_of(swing.z, swing.w), axes[2]);
        }
        const PxVec3 across = first_axis.cross(second_axis);
        if (spec.cone < PxPi && across.magnitudeSquared() > 1e-8f)
            stop(angular(-across.getNormalized()), spec.cone - PxAtan2(across.magnitude(), alignment), {});

        if (!axes[0].is_driven() && !axes[1].is_driven() && !axes[2].is_driven())
            return;
        const PxQuat target(spec.target[0], spec.target[1], spec.target[2], spec.target[3]);
        PxQuat error = shortest(target.getConjugate() * turn);
        if (!axes[0].is_sprung())
            error = twist_of(error).getConjugate() * error;
        else if (!axes[1].is_sprung() && !axes[2].is_sprung())
            error = twist_of(error);
        const PxMat33 basis(second.q);
        for (PxU32 index = 0; index < 3; ++index)
            drive(angular(basis[index]), 2.0f * error.getImaginaryPart()[index], axes[index]);
    }

    void coupling(const ConstraintSpec &spec) {
        points[0] = centers[0], points[1] = centers[1];
        Jacobian jacobian = angular(first.q.getBasisVector0() * spec.ratio);
        const bool slides = spec.kind == ConstraintKind::RackAndPinion;
        jacobian.angular[1] = slides ? PxVec3(0.0f) : second.q.getBasisVector0();
        jacobian.linear[1] = slides ? second.q.getBasisVector0() : PxVec3(0.0f);
        row(jacobian, 0.0f, PxConstraintSolveHint::eNONE);
    }

    void pulley(const ConstraintSpec &spec) {
        PxVec3 ropes[2];
        for (int side = 0; side < 2; ++side)
            ropes[side] =
                points[side] - PxVec3(spec.points[side][0], spec.points[side][1], spec.points[side][2]);
        const float slack = spec.axes[0].max - ropes[0].magnitude() - spec.ratio * ropes[1].magnitude();
        stop(linear(direction(ropes[0]), direction(ropes[1]) * -spec.ratio), slack, {});
    }

    // The sine of the angle to a locked axis below which a row is left out.
    static constexpr float LEAST_LEVERAGE = 0.02f;

    // PhysX has room for 20 rows. Six limited and driven axes within a cone take 19.
    Px1DConstraint *start, *next;
    Px1DConstraint left_out = {};
    PxU32 locked_rotations = 0;
    PxTransform first, second;
    PxVec3 centers[2];
    PxVec3 points[2];
};

} // namespace anyphys
