"""Drops a ball through ctypes. Run it as: python3 drop_ball.py PREFIX/lib/libanyphys.so"""

import sys
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char_p,
    c_float,
    c_int32,
    c_size_t,
    c_uint32,
    c_uint64,
    pointer,
    sizeof,
)

ENGINE_DEFAULT = 0
BODY_KIND_FIXED = 0
BODY_KIND_DYNAMIC = 2


def struct(name, **fields):
    return type(name, (Structure,), {"_fields_": list(fields.items())})


# Ids and handles are all one 64-bit number.
Handle = struct("Handle", bits=c_uint64)
Vec3 = struct("Vec3", x=c_float, y=c_float, z=c_float)
Quat = struct("Quat", x=c_float, y=c_float, z=c_float, w=c_float)
Inertia = struct("Inertia", moments=Vec3, frame=Quat)
CollisionFilter = struct("CollisionFilter", category=c_uint32, mask=c_uint32, group=c_int32)
Material = struct(
    "Material",
    friction=c_float,
    static_friction=c_float,
    restitution=c_float,
    rolling_resistance=c_float,
    friction_combine=c_uint32,
    restitution_combine=c_uint32,
)
ColliderDesc = struct(
    "ColliderDesc",
    size=c_uint32,
    shape=Handle,
    position=Vec3,
    rotation=Quat,
    material=Material,
    density=c_float,
    filter=CollisionFilter,
    sensor=c_bool,
    surface_velocity=Vec3,
    one_way=Vec3,
    contact_events=c_bool,
    persisted_events=c_bool,
    impulse_threshold=c_float,
    user_data=c_uint64,
)
BodyDesc = struct(
    "BodyDesc",
    size=c_uint32,
    kind=c_uint32,
    position=Vec3,
    rotation=Quat,
    linear_velocity=Vec3,
    angular_velocity=Vec3,
    colliders=POINTER(ColliderDesc),
    collider_count=c_size_t,
    mass=c_float,
    center_of_mass=Vec3,
    has_inertia=c_bool,
    inertia=Inertia,
    linear_damping=c_float,
    angular_damping=c_float,
    gravity_scale=c_float,
    locks=c_uint32,
    max_linear_speed=c_float,
    max_angular_speed=c_float,
    gyroscopic=c_bool,
    ccd=c_bool,
    can_sleep=c_bool,
    sleeping=c_bool,
    enabled=c_bool,
    user_data=c_uint64,
)

library = CDLL(sys.argv[1] if len(sys.argv) > 1 else "libanyphys.so.1")
library.anyphys_last_error.restype = c_char_p


def call(name, *arguments):
    if getattr(library, f"anyphys_{name}")(*arguments) != 0:
        raise RuntimeError(library.anyphys_last_error().decode())


def create(name, *arguments):
    handle = Handle()
    call(name, *arguments, byref(handle))
    return handle


def default(name, kind):
    desc = kind()
    call(f"{name}_init", byref(desc), c_size_t(sizeof(desc)))
    return desc


def add_body(world, kind, shape, height):
    collider = default("collider_desc", ColliderDesc)
    collider.shape = shape
    desc = default("body_desc", BodyDesc)
    desc.kind = kind
    desc.position.y = height
    desc.colliders = pointer(collider)
    desc.collider_count = 1
    body = create("world_create_body", world, byref(desc))
    call("shape_destroy", shape)
    return body


call("check_abi", 1, 0)
world = create("world_create", ENGINE_DEFAULT, None)
add_body(world, BODY_KIND_FIXED, create("shape_create_plane"), 0.0)
ball = add_body(world, BODY_KIND_DYNAMIC, create("shape_create_sphere", c_float(0.5)), 4.0)
for _ in range(180):
    call("world_step", world, c_float(1 / 60), None)

position = Vec3()
call("body_get_position", world, ball, byref(position))
print(f"the ball rests at {position.y:.2f} m")
call("world_destroy", world)
