//! From files to art.

mod aseprite;
mod aseprite_exports;
mod aseprite_layers;
mod corpus;
mod descriptors;
mod dialects;
mod folders;
mod fonts;
mod mixed_folders;
