// The twins of `Constraint` and its parts in anyphys-core, which say what the fields mean.
#pragma once

#include <cstdint>

namespace anyphys {

enum class ConstraintKind : uint32_t { Axes, Distance, Gear, RackAndPinion, Pulley };

enum class Travel : uint32_t { Free, Limited, Locked };

struct Gains {
    float stiffness;
    float damping;

    bool is_rigid() const { return stiffness == 0.0f; }
};

struct AxisSpec {
    Travel travel;
    float min;
    float max;
    Gains limit_gains;
    float max_effort;
    float position;
    float velocity;
    Gains drive_gains;

    bool is_locked() const { return travel == Travel::Locked; }
    bool is_driven() const { return max_effort > 0.0f; }
    bool is_sprung() const { return is_driven() && !drive_gains.is_rigid(); }
};

struct ConstraintSpec {
    ConstraintKind kind;
    AxisSpec axes[6];
    uint32_t body_locks;
    uint32_t held;
    float cone;
    float target[4];
    float ratio;
    float points[2][3];

    bool swings() const { return !axes[4].is_locked(); }
};

static_assert(sizeof(ConstraintSpec) == 300, "it must match its twin");

} // namespace anyphys
