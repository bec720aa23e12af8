//! libGDX and Spine atlases.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack("input.atlas", bytes));
