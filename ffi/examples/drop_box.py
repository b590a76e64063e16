"""Drops a box through cffi, which reads the plain header. Run it as: python3 drop_box.py PREFIX"""

import sys
from pathlib import Path

from cffi import FFI

prefix = Path(sys.argv[1])
ffi = FFI()
ffi.cdef((prefix / "include/anyphys_plain.h").read_text())
lib = ffi.dlopen(str(prefix / "lib/libanyphys.so"))


def check(status: int) -> None:
    if status != lib.ANYPHYS_STATUS_OK:
        name, message = ffi.string(lib.anyphys_status_name(status)), ffi.string(lib.anyphys_last_error())
        raise RuntimeError(f"{name.decode()}: {message.decode()}")


world, box = ffi.new("AnyphysWorld *"), ffi.new("AnyphysBodyId *")
collider, body = ffi.new("AnyphysColliderDesc *"), ffi.new("AnyphysBodyDesc *")
check(lib.anyphys_world_create(lib.ANYPHYS_ENGINE_DEFAULT, ffi.NULL, world))
check(lib.anyphys_collider_desc_init(collider, ffi.sizeof(collider[0])))
check(lib.anyphys_body_desc_init(body, ffi.sizeof(body[0])))
body.colliders, body.collider_count = collider, 1

for kind, height in [(lib.ANYPHYS_BODY_KIND_FIXED, -0.5), (lib.ANYPHYS_BODY_KIND_DYNAMIC, 4.0)]:
    body.kind, body.position.y = kind, height
    check(lib.anyphys_shape_create_cuboid((0.5, 0.5, 0.5), ffi.addressof(collider, "shape")))
    check(lib.anyphys_world_create_body(world[0], body, box))
    check(lib.anyphys_shape_destroy(collider.shape))

for _ in range(180):
    check(lib.anyphys_world_step(world[0], 1 / 60, ffi.NULL))
position = ffi.new("AnyphysVec3 *")
check(lib.anyphys_body_get_position(world[0], box[0], position))
print(f"the box rests at {position.y:.2f} m")
check(lib.anyphys_world_destroy(world[0]))
