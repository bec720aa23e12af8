//! Tests through the public API, grouped by stage as the source is.

mod builder;
mod convert;
mod edit;
mod export;
mod generate;
mod image;
mod import;
mod layers;
mod levels;
mod pack;
mod released;
mod runtime;
mod settings;
mod sheet;
mod support;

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
