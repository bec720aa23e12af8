//! A panel that grows by a gem for each slime that is beaten.

use bevy::prelude::*;
use tiny_atlas_bevy::AtlasNode;

use crate::art::Frame;
use crate::fight::Beaten;

#[derive(Component)]
struct Score;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_observer(add_gem);
}

fn spawn(mut commands: Commands) {
    let layout = Node {
        margin: px(4).all(),
        padding: px(4).all(),
        column_gap: px(1),
        max_width: px(120),
        flex_wrap: FlexWrap::Wrap,
        align_items: AlignItems::Center,
        align_self: AlignSelf::Start,
        ..default()
    };
    commands.spawn((
        Score,
        AtlasNode::still(Frame::UiPanel).sliced(),
        layout,
        children![AtlasNode::still(Frame::UiHeart)],
    ));
}

fn add_gem(_: On<Beaten>, score: Single<Entity, With<Score>>, mut commands: Commands) {
    commands.entity(*score).with_child(AtlasNode::still(Frame::UiGem));
}
