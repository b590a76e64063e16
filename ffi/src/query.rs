//! Rays, casts and overlaps. They see every change made before them.

use anyphys::{BodyKinds, Hit, Overlap, Participant, QueryFilter, Target};

use crate::boundary::{
    Buffer, Descriptor, FromC, Outcome, ReadC, ToC, call_back, descriptor, guard, to_c, with_whole,
};
use crate::{
    ANYPHYS_UNSET_INTEGER, AnyphysBodyId, AnyphysBounds, AnyphysCharacterId, AnyphysParticipant,
    AnyphysPose, AnyphysRay, AnyphysShape, AnyphysSoftBodyId, AnyphysStatus, AnyphysTarget,
    AnyphysVec3, AnyphysWorld, Context, In, Out,
};

/// Says whether a query may hit `candidate`. It runs on the thread of the query, in no set order,
/// and possibly for some that are not hit. It must return, and cannot use any world.
pub type AnyphysPredicate =
    Option<extern "C" fn(candidate: In<AnyphysParticipant>, context: Context) -> bool>;

/// What a query may hit. The default, and a null pointer, is everything but sensors.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysQueryFilter {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The categories to hit. All bits, the default, also hits a collider with no category.
    pub mask: u32,
    /// The `AnyphysBodyKinds` to hit. Default: all.
    pub kinds: u32,
    /// Whether sensors are hit. Default: false.
    pub sensors: bool,
    /// The bodies to skip; a stale id skips nothing. Default: none.
    pub excluded_bodies: In<AnyphysBodyId>,
    /// How many there are in `excluded_bodies`.
    pub excluded_body_count: usize,
    /// The characters to skip; a stale id skips nothing. Default: none.
    pub excluded_characters: In<AnyphysCharacterId>,
    /// How many there are in `excluded_characters`.
    pub excluded_character_count: usize,
    /// The soft bodies to skip; a stale id skips nothing. Default: none.
    pub excluded_soft_bodies: In<AnyphysSoftBodyId>,
    /// How many there are in `excluded_soft_bodies`.
    pub excluded_soft_body_count: usize,
    /// Has the last word on what the rest of the filter passed. Default: null.
    pub predicate: AnyphysPredicate,
    /// Is handed to `predicate`. Default: null.
    pub context: Context,
}

to_c! {
    QueryFilter<'_> => AnyphysQueryFilter { mask, kinds, sensors }
    other |_| {
        size: size_of::<AnyphysQueryFilter>() as u32,
        excluded_bodies: In::NULL,
        excluded_body_count: 0,
        excluded_characters: In::NULL,
        excluded_character_count: 0,
        excluded_soft_bodies: In::NULL,
        excluded_soft_body_count: 0,
        predicate: None,
        context: Context::NULL,
    }
}

descriptor!(AnyphysQueryFilter, QueryFilter::default().to_c());

impl FromC<AnyphysQueryFilter> for QueryFilter<'_> {
    fn from_c(given: &AnyphysQueryFilter, _: &str) -> Outcome<Self> {
        let kinds: BodyKinds = given.kinds.read("filter.kinds")?;
        let mut filter = Self::default().mask(given.mask).kinds(kinds).sensors(given.sensors);
        for body in
            given.excluded_bodies.list(given.excluded_body_count, "filter.excluded_bodies")?
        {
            filter = filter.exclude(body);
        }
        let count = given.excluded_character_count;
        for character in given.excluded_characters.list(count, "filter.excluded_characters")? {
            filter = filter.exclude_character(character);
        }
        let count = given.excluded_soft_body_count;
        for soft_body in given.excluded_soft_bodies.list(count, "filter.excluded_soft_bodies")? {
            filter = filter.exclude_soft_body(soft_body);
        }
        Ok(filter)
    }
}

impl In<AnyphysQueryFilter> {
    pub(crate) fn with(self, query: impl FnOnce(&QueryFilter<'_>) -> Outcome) -> Outcome {
        if self.is_null() {
            return query(&QueryFilter::default());
        }
        let given = self.whole("filter")?;
        let filter: QueryFilter<'_> = given.read("filter")?;
        let Some(predicate) = given.predicate else { return query(&filter) };
        query(&filter.predicate(&|candidate: &Participant| {
            with_whole(candidate.to_c(), |candidate| {
                call_back(|| predicate(candidate, given.context))
            })
        }))
    }
}

/// Writes the defaults of an `AnyphysQueryFilter` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_query_filter_init(
    filter: Out<AnyphysQueryFilter>,
    size: usize,
) -> AnyphysStatus {
    guard(|| filter.initialize("filter", size, Descriptor::initial()))
}

/// Where a ray or a cast met something, or the point of it closest to another.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysHit {
    /// Whether anything was hit. If not, the other fields mean nothing.
    pub found: bool,
    /// What was hit.
    pub target: AnyphysTarget,
    /// The user data of its body, or of the character or soft body.
    pub user_data: u64,
    /// The user data of its collider.
    pub collider_user_data: u64,
    /// The point on it, in world space, in metres.
    pub point: AnyphysVec3,
    /// Its unit normal there, in world space, on the side of the query.
    pub normal: AnyphysVec3,
    /// How far the ray or cast went, or how far the point is, in metres.
    pub distance: f32,
    /// On a mesh or a soft body, the index of the triangle in the caller's numbering. Otherwise
    /// `ANYPHYS_UNSET_INTEGER`.
    pub triangle: u32,
}

to_c! {
    Hit => AnyphysHit { target, user_data, collider_user_data, point, normal, distance, triangle }
    other |_| { found: true }
}

impl ToC<AnyphysHit> for Option<Hit> {
    fn to_c(&self) -> AnyphysHit {
        let miss = || AnyphysHit {
            found: false,
            target: None::<Target>.to_c(),
            user_data: 0,
            collider_user_data: 0,
            point: AnyphysVec3::default(),
            normal: AnyphysVec3::default(),
            distance: 0.0,
            triangle: ANYPHYS_UNSET_INTEGER,
        };
        self.as_ref().map_or_else(miss, ToC::to_c)
    }
}

/// Something that a query's shape overlaps.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysOverlap {
    /// What is overlapped.
    pub target: AnyphysTarget,
    /// The user data of its body, or of the character.
    pub user_data: u64,
    /// The user data of its collider.
    pub collider_user_data: u64,
    /// Its deepest point inside the query's shape, in world space, in metres.
    pub point: AnyphysVec3,
    /// The unit direction out of it, in world space.
    pub normal: AnyphysVec3,
    /// How far the query's shape must move along the normal to come free, in metres.
    pub depth: f32,
    /// On a mesh, the index of the deepest triangle in the caller's numbering. Otherwise
    /// `ANYPHYS_UNSET_INTEGER`.
    pub triangle: u32,
}

to_c! {
    Overlap => AnyphysOverlap
    { target, user_data, collider_user_data, point, normal, depth, triangle }
}

/// The nearest hit along a ray.
///
/// A ray that starts inside a convex shape hits it at distance 0, with a normal against its
/// direction. Rays hit both faces of a triangle.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_cast_ray(
    world: AnyphysWorld,
    ray: AnyphysRay,
    filter: In<AnyphysQueryFilter>,
    hit: Out<AnyphysHit>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| hit.put("hit", world.cast_ray(ray.read("ray")?, filter)?))
    })
}

/// Whichever hit along a ray is found first: the fastest test of a line of sight.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_cast_ray_any(
    world: AnyphysWorld,
    ray: AnyphysRay,
    filter: In<AnyphysQueryFilter>,
    hit: Out<AnyphysHit>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| hit.put("hit", world.cast_ray_any(ray.read("ray")?, filter)?))
    })
}

/// The nearest hit on each collider along a ray, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_cast_ray_all(
    world: AnyphysWorld,
    ray: AnyphysRay,
    filter: In<AnyphysQueryFilter>,
    hits: Out<AnyphysHit>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| {
            Buffer::new("hits", hits, capacity, stride)?
                .put(count, world.cast_ray_all(ray.read("ray")?, filter)?)
        })
    })
}

/// Writes the nearest hit of each of `count` rays. The rays are spread over the world's threads,
/// unless the filter has a predicate.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_cast_rays(
    world: AnyphysWorld,
    rays: In<AnyphysRay>,
    count: usize,
    filter: In<AnyphysQueryFilter>,
    hits: Out<AnyphysHit>,
    stride: usize,
) -> AnyphysStatus {
    world.read(|world| {
        let buffer = Buffer::new("hits", hits, count, stride)?;
        let rays = rays.list(count, "rays")?;
        let mut found = vec![None; count];
        filter.with(|filter| Ok(world.cast_rays(&rays, filter, &mut found)?))?;
        buffer.write(found);
        Ok(())
    })
}

/// The first hit of a convex shape or a compound that moves from `pose` along `direction`, for up
/// to `max_distance` metres.
///
/// A cast that starts in overlap hits at distance 0, at the cast's own position and with a normal
/// against its direction; an overlap gives the way out.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_cast_shape(
    world: AnyphysWorld,
    shape: AnyphysShape,
    pose: AnyphysPose,
    direction: AnyphysVec3,
    max_distance: f32,
    filter: In<AnyphysQueryFilter>,
    hit: Out<AnyphysHit>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| {
            hit.put(
                "hit",
                world.cast_shape(&shape.read("shape")?, pose, direction, max_distance, filter)?,
            )
        })
    })
}

/// The first hit on each collider along a shape cast, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_cast_shape_all(
    world: AnyphysWorld,
    shape: AnyphysShape,
    pose: AnyphysPose,
    direction: AnyphysVec3,
    max_distance: f32,
    filter: In<AnyphysQueryFilter>,
    hits: Out<AnyphysHit>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| {
            Buffer::new("hits", hits, capacity, stride)?.put(
                count,
                world.cast_shape_all(
                    &shape.read("shape")?,
                    pose,
                    direction,
                    max_distance,
                    filter,
                )?,
            )
        })
    })
}

/// Each collider that a convex shape or a compound overlaps at `pose`, in the order of their ids.
/// Meshes and height fields are surfaces, with no inside.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_overlap_shape(
    world: AnyphysWorld,
    shape: AnyphysShape,
    pose: AnyphysPose,
    filter: In<AnyphysQueryFilter>,
    overlaps: Out<AnyphysOverlap>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| {
            Buffer::new("overlaps", overlaps, capacity, stride)?
                .put(count, world.overlap_shape(&shape.read("shape")?, pose, filter)?)
        })
    })
}

/// Each collider whose shape overlaps a box along the world's axes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_overlap_box(
    world: AnyphysWorld,
    bounds: AnyphysBounds,
    filter: In<AnyphysQueryFilter>,
    overlaps: Out<AnyphysOverlap>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| {
            Buffer::new("overlaps", overlaps, capacity, stride)?
                .put(count, world.overlap_box(bounds.read("bounds")?, filter)?)
        })
    })
}

/// Each collider that holds a point, to within 0.1 mm.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_overlap_point(
    world: AnyphysWorld,
    point: AnyphysVec3,
    filter: In<AnyphysQueryFilter>,
    overlaps: Out<AnyphysOverlap>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| {
            Buffer::new("overlaps", overlaps, capacity, stride)?
                .put(count, world.overlap_point(point, filter)?)
        })
    })
}

/// The nearest point of any collider within `max_distance` metres, with the normal toward `point`.
/// From inside a convex shape it is `point` itself, at distance 0 with a normal of +Y.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_closest_point(
    world: AnyphysWorld,
    point: AnyphysVec3,
    max_distance: f32,
    filter: In<AnyphysQueryFilter>,
    hit: Out<AnyphysHit>,
) -> AnyphysStatus {
    world.read(|world| {
        filter.with(|filter| hit.put("hit", world.closest_point(point, max_distance, filter)?))
    })
}
