//! Native Aseprite files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack("input.aseprite", bytes));
