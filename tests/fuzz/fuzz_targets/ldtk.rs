//! LDtk's projects.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack_level("input.ldtk", bytes));
