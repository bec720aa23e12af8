//! A font's texts: plain, JSON, TOML, gettext and Fluent.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack_texts(bytes));
