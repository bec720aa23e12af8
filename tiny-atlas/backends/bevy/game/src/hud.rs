//! A panel that counts the monsters that are beaten.

use bevy::prelude::*;
use tiny_atlas_bevy::{AtlasNode, AtlasText};

use crate::art::{Font, Frame};
use crate::fight::Beaten;

#[derive(Component)]
struct Score(u32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_observer(count);
}

fn spawn(mut commands: Commands) {
    let layout = Node {
        margin: px(4).all(),
        padding: px(4).all(),
        column_gap: px(3),
        align_items: AlignItems::Center,
        align_self: AlignSelf::Start,
        ..default()
    };
    let score = (Score(0), AtlasText::new(Font::Small, "CLEAR THE HALL!"), Node::default());
    commands.spawn((
        AtlasNode::still(Frame::UiPanel).sliced(),
        layout,
        children![AtlasNode::still(Frame::UiGem).trimmed(), score],
    ));
}

fn count(_: On<Beaten>, score: Single<(&mut Score, &mut AtlasText)>) {
    let (mut score, mut text) = score.into_inner();
    score.0 += 1;
    text.text = format!("{} BEATEN", score.0);
}
