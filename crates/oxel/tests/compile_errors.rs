//! What the compiler says of mistakes in markup. `TRYBUILD=overwrite` rewrites the snapshots; read them afterwards.

// trybuild builds its own copy of every dependency, which is cheap only without wgpu and winit.
#![cfg(not(feature = "window"))]

#[test]
fn each_mistake_is_a_short_error_on_its_token() {
    trybuild::TestCases::new().compile_fail("tests/compile_errors/*.rs");
}
