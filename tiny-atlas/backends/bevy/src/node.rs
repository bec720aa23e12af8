//! A subject or a text in the user interface.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_ui::widget::{ImageNode, NodeImageMode};
use bevy_ui::{Node, Val, VisualBox};
use tiny_atlas::Sheet;

use crate::component::common_items;
use crate::driver::{on_insert, on_remove};
use crate::images::Painter;
use crate::placement::{Part, Placement, slicer};
use crate::saving::Saved;
use crate::status::Status;
use crate::text::TextPainter;
use crate::{AtlasText, Subject};

/// Shows an animation, a character or a still frame as its entity's [`ImageNode`]. It dereferences to the
/// `Player`, the `Character` or the `FrameId`.
///
/// The image is the frame's untrimmed canvas, so the layout stays still as it plays.
///
/// ```
/// use bevy::prelude::*;
/// use tiny_atlas_bevy::AtlasNode;
///
/// tiny_atlas::include_atlas!(mod ui, "../../conformance/assets/sheet.png");
///
/// fn spawn(mut commands: Commands) {
///     commands.spawn((
///         AtlasNode::still(ui::Frame::Panel).sliced(),
///         Node { width: px(200), height: px(48), ..default() },
///         children![AtlasNode::still(ui::Frame::Banner)],
///     ));
/// }
/// # fn main() {}
/// ```
#[derive(Clone, Component, Debug, Reflect)]
#[component(on_insert = on_insert::<T, Self>, on_remove = on_remove)]
#[reflect(Component, Clone, type_path = false)]
#[require(ImageNode, Placement)]
pub struct AtlasNode<T: Subject> {
    subject: Saved<T>,
    status: Status,
    part: Part,
}

common_items!(AtlasNode);

impl<T: Subject> AtlasNode<T> {
    /// Fills the node as a nine-slice, by the borders that the art gives each frame. One without any is
    /// stretched.
    ///
    /// To tile it or to enlarge its corners, give the `ImageNode` a `TextureSlicer`. Only its borders are
    /// replaced.
    #[must_use]
    pub fn sliced(self) -> Self {
        Self { part: Part::Panel, ..self }
    }

    /// Leaves out the clear margin round its pixels, as suits an icon.
    #[must_use]
    pub fn trimmed(self) -> Self {
        Self { part: Part::Painted, ..self }
    }
}

pub(crate) fn show<S: Sheet>(
    mut painter: Painter<S>,
    mut entities: Query<(&mut Placement, &mut ImageNode)>,
) {
    let is_reloaded = painter.is_reloaded();
    for (mut placement, mut node) in &mut entities {
        if !(is_reloaded || placement.is_changed() || node.is_changed()) {
            continue;
        }
        let placement = placement.bypass_change_detection();
        let Some(frame) = placement.frame::<S>() else { continue };
        if let Some(is_mirrored) = placement.is_mirrored.filter(|&it| it != node.flip_x) {
            node.flip_x = is_mirrored;
        }
        if placement.part == Part::Panel {
            let old =
                if let NodeImageMode::Sliced(old) = &node.image_mode { Some(old) } else { None };
            let mode = NodeImageMode::Sliced(slicer(frame, old));
            node.reborrow().map_unchanged(|it| &mut it.image_mode).set_if_neq(mode);
            // A panel goes round its padding, and by default an image stays inside it.
            if node.visual_box == VisualBox::ContentBox {
                node.visual_box = VisualBox::BorderBox;
            }
        }
        if placement.has_left_panel() {
            (node.visual_box, node.image_mode) = (VisualBox::ContentBox, NodeImageMode::Auto);
        }
        let Some(image) = painter.own_image(frame, placement) else { continue };
        if node.image != image || node.texture_atlas.is_some() {
            (node.image, node.texture_atlas) = (image, None);
        }
    }
}

/// The width that a node last gave its text, and the size that the text then had.
#[derive(Component)]
pub(crate) struct Fitted(Option<f32>, Vec2);

type TextNode<'a> =
    (Entity, Ref<'a, AtlasText>, &'a mut ImageNode, &'a mut Node, Option<&'a Fitted>);

pub(crate) fn show_text<S: Sheet>(
    mut painter: TextPainter<S>,
    mut texts: Query<TextNode<'_>>,
    mut commands: Commands,
) {
    for (entity, text, mut image_node, mut node, fitted) in &mut texts {
        let room = if let Val::Px(width) = node.width { Some(width) } else { None };
        let lacks_image = image_node.is_changed() && !image_node.image.is_strong();
        if !painter.is_stale(&text, lacks_image || fitted.is_some_and(|it| it.0 != room)) {
            continue;
        }
        let Some((image, size)) = painter.paint(&text, room) else { continue };
        image_node.image = image;
        // Flexbox stretches an image as it does any other child. Limits that the game has set stay.
        let limits = |size: Vec2| [size.x, size.y].map(Val::Px);
        let old = [node.max_width, node.max_height];
        let is_unsized = node.height == Val::Auto && (node.width == Val::Auto || room.is_some());
        if is_unsized && (old == [Val::Auto; 2] || fitted.is_some_and(|it| old == limits(it.1))) {
            [node.max_width, node.max_height] = limits(size);
        }
        commands.entity(entity).try_insert(Fitted(room, size));
    }
}
