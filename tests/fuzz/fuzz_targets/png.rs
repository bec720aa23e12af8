//! PNG chunks, and the sheets in them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack("input.png", bytes));
