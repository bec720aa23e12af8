//! A module of each sort that the macro generates.

use tiny_atlas::include_atlas;

include_atlas!(pub mod hero, "../../tiny-atlas/assets/hero.png", pixels = [rgba8, rgb565, rgb565_be, indexed8, indexed4, gba]);
include_atlas!(pub mod grid, "../data/red-blue.png", grid = (1, 1), margin = 0, spacing = 0, fps = 12, pixels = [mono, indexed2]);
include_atlas!(pub mod live, "../data/descriptors/page.png", metadata = "../data/marks.txt", rename = { "armed" => Ready }, pixels = rgba8, allow_large, reload);
include_atlas!(pub mod casts, "../data/descriptors/page.png", metadata = "../data/cast.txt", serde);
include_atlas!(pub mod fonts, "../data/sheets/font.png", reload);
include_atlas!(pub mod garden, "../../tiny-atlas/assets/garden.png");
