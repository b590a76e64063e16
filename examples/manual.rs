//! The README and the manual, so that their snippets run as doctests.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme = "README.md",
    getting_started = "docs/guide/getting-started.md",
    bodies = "docs/guide/bodies.md",
    queries = "docs/guide/queries.md",
    events = "docs/guide/events.md",
    characters = "docs/guide/characters.md",
    vehicles = "docs/guide/vehicles.md",
    soft_bodies = "docs/guide/soft-bodies.md",
    fields = "docs/guide/fields.md",
    water = "docs/guide/water.md",
    terrain = "docs/guide/terrain.md",
    multiplayer = "docs/guide/multiplayer.md",
    animation = "docs/guide/animation.md",
    saving = "docs/guide/saving.md",
    gltf = "docs/guide/gltf.md",
    corrections = "docs/corrections.md",
    joints = "docs/guide/joints.md",
    articulations = "docs/guide/articulations.md",
}
