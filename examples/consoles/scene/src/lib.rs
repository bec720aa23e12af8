//! What the machines here draw, in whole numbers and without an allocator.

#![no_std]

pub mod crowd;
pub mod dungeon;
pub mod keep;
pub mod retro;
pub mod show;
pub mod valley;
pub mod walk;

/// What the screen is cleared to. It survives 15-bit and 16-bit colour.
pub const BACKGROUND: [u8; 3] = [41, 65, 99];
