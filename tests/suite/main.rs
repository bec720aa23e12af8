//! Tests through the public API, a module for each subject.

mod aseprite;
mod aseprite_exports;
mod aseprite_layers;
mod batch;
mod caching;
mod cast_settings;
mod casts;
mod compile_errors;
mod conformance;
mod corpus;
mod damage;
mod descriptors;
mod device_formats;
mod devices;
mod dialects;
mod encoding;
mod errors;
mod exports;
mod folders;
mod fonts;
mod format;
mod generated;
mod geometry;
mod images;
mod layers;
mod limits;
mod mixed_folders;
mod nine_slice;
mod one_bit;
mod ordering;
mod packing;
mod painting;
mod palettes;
mod picking;
mod player;
mod player_model;
mod projects;
mod reducing;
mod released;
mod released_saves;
mod saving;
mod scaling;
mod seams;
mod settings;
mod slices;
mod text;
mod tiles;
mod zoom;

/// Property tests are seeded, so that a failure is the same everywhere.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
