//! A user's Bevy app, which `.ci/bevy` checks outside the checkout.

use tiny_atlas_bevy::{AtlasNode, AtlasSprite, SheetPlugin};

tiny_atlas::include_atlas!("hero.png");

fn main() {
    let mut app = bevy_app::App::new();
    let world = app.add_plugins(SheetPlugin::<hero::Sheet>::new()).world_mut();
    world.spawn(AtlasSprite::animation(hero::Anim::Run));
    world.spawn(AtlasNode::still(hero::Frame::Hero0));
}
