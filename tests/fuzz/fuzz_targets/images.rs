//! The image formats other than PNG, and animations in any.
#![no_main]

// TGA has no signature, so only its name tells it. The others are known by their content.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tiny_atlas_fuzz::pack("input.tga", bytes));
