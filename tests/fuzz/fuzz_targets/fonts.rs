//! BMFont in its three forms, and TTF and OTF.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack_font(bytes));
