//! Compiles the C++ beside the backend with the defines and flags of the engine.

fn main() -> anyphys_engine_source::Result<()> {
    anyphys_engine_source::Engine::Jolt.compile_folder("cpp")
}
