// Drops a ball on every engine in the library, with handles that destroy themselves.

#include <anyphys.h>

#include <cstdio>
#include <stdexcept>
#include <vector>

namespace {

void check(AnyphysStatus status) {
    if (status != ANYPHYS_STATUS_OK) {
        throw std::runtime_error(anyphys_last_error());
    }
}

template <typename Handle, AnyphysStatus (*destroy)(Handle)> struct Owned {
    Handle handle{};

    Owned() = default;
    Owned(const Owned &) = delete;
    Owned &operator=(const Owned &) = delete;
    ~Owned() { destroy(handle); }
    operator Handle() const { return handle; }
};

using World = Owned<AnyphysWorld, anyphys_world_destroy>;
using Shape = Owned<AnyphysShape, anyphys_shape_destroy>;

AnyphysBodyId add_body(AnyphysWorld world, AnyphysBodyKind kind, AnyphysShape shape, float height) {
    auto collider = anyphys_collider_desc_default();
    collider.shape = shape;
    auto desc = anyphys_body_desc_default();
    desc.kind = kind;
    desc.position = {0.0f, height, 0.0f};
    desc.colliders = &collider;
    desc.collider_count = 1;
    AnyphysBodyId body;
    check(anyphys_world_create_body(world, &desc, &body));
    return body;
}

void drop_ball(AnyphysEngine engine) {
    World world;
    const auto desc = anyphys_world_desc_default();
    check(anyphys_world_create(engine, &desc, &world.handle));

    Shape floor, sphere;
    check(anyphys_shape_create_cuboid({10.0f, 0.5f, 10.0f}, &floor.handle));
    check(anyphys_shape_create_sphere(0.5f, &sphere.handle));
    add_body(world, ANYPHYS_BODY_KIND_FIXED, floor, -0.5f);
    const auto ball = add_body(world, ANYPHYS_BODY_KIND_DYNAMIC, sphere, 4.0f);
    for (int frame = 0; frame < 180; frame++) {
        check(anyphys_world_step(world, 1.0f / 60.0f, nullptr));
    }

    AnyphysEngineInfo info;
    AnyphysVec3 position;
    check(anyphys_world_get_engine_info(world, &info));
    check(anyphys_body_get_position(world, ball, &position));
    std::printf("on %s %s the ball rests at %.2f m\n", info.name, info.version, position.y);
}

} // namespace

int main() try {
    check(anyphys_check_abi(ANYPHYS_ABI_VERSION, ANYPHYS_ABI_REVISION));
    size_t count;
    check(anyphys_get_engines(nullptr, 0, 0, &count));
    std::vector<AnyphysEngine> engines(count);
    check(anyphys_get_engines(engines.data(), engines.size(), 0, &count));
    for (const auto engine : engines) {
        drop_ball(engine);
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "anyphys: %s\n", error.what());
    return 1;
}
