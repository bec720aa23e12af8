//! From files to art.

mod aseprite;
mod aseprite_exports;
mod aseprite_layers;
mod color_keys;
mod corpus;
mod descriptors;
mod dialects;
mod folders;
mod font_texts;
mod fonts;
mod grids;
mod mixed_folders;
