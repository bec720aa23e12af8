//! The formats that describe PNG pages: one writer for each, over an atlas that suits its reader.

mod atlas;
pub(super) mod cocos;
mod json;
pub(super) mod libgdx;
mod pages;
pub(super) mod phaser;
pub(super) mod pixi;
pub(super) mod starling;
mod xml;
