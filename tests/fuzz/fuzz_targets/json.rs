//! TexturePacker's and Aseprite's JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack("input.json", bytes));
