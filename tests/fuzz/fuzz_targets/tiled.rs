//! Tiled's maps, in XML and in JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack_level("input.tmx", bytes));
