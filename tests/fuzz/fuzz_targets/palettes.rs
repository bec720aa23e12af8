//! Palette files of every kind.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack_palette(bytes));
