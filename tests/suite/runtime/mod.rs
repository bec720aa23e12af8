//! Playing and drawing.

mod batch;
mod casts;
mod conformance;
mod damage;
mod geometry;
mod nine_slice;
mod one_bit;
mod ordering;
mod painting;
mod picking;
mod player;
mod player_model;
mod saving;
mod seams;
mod slices;
mod styled_text;
mod text;
mod tiles;
mod zoom;
