//! A subject in the user interface.

use std::collections::HashMap;

use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use bevy_image::{Image, TRANSPARENT_IMAGE_HANDLE};
use bevy_math::{UVec2, Vec2};
use bevy_reflect::Reflect;
use bevy_sprite::{BorderRect, TextureSlicer};
use bevy_ui::VisualBox;
use bevy_ui::widget::{ImageNode, NodeImageMode};
use tiny_atlas::{FrameRow, NineSlice, Rect, Sheet};

use crate::Subject;
use crate::component::common_items;
use crate::drivers::{Driver, on_insert, on_remove};
use crate::images::SheetImages;
use crate::placement::Placement;
use crate::status::Status;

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
#[reflect(Component, Clone, from_reflect = false, type_path = false)]
#[require(ImageNode, Placement)]
pub struct AtlasNode<T: Subject> {
    #[reflect(ignore)]
    subject: T,
    status: Status,
    is_sliced: bool,
}

common_items!(AtlasNode { is_sliced: false });

impl<T: Subject> AtlasNode<T> {
    /// Fills the node as a nine-slice, by the borders that the art gives each frame. One without any is
    /// stretched.
    ///
    /// To tile it or to enlarge its corners, give the `ImageNode` a `TextureSlicer`. Only its borders are
    /// replaced.
    #[must_use]
    pub fn sliced(self) -> Self {
        Self { is_sliced: true, ..self }
    }
}

impl<T: Subject> Driver<T> for AtlasNode<T> {
    fn show() -> BoxedSystem {
        Box::new(IntoSystem::into_system(show::<T>))
    }
}

/// The images made so far, by a frame's row and whether it is sliced. A node cannot show trimmed ones.
type Untrimmed = HashMap<(usize, bool), Handle<Image>>;

fn show<T: Subject>(
    sheet: Res<SheetImages<T::Sheet>>,
    mut images: Option<ResMut<Assets<Image>>>,
    mut untrimmed: Local<Untrimmed>,
    mut entities: Query<(&mut AtlasNode<T>, &mut ImageNode, &mut Placement)>,
) {
    if sheet.is_changed() {
        untrimmed.clear();
    }
    for (mut component, mut node, mut placement) in &mut entities {
        if !(sheet.is_changed() || component.is_changed() || node.is_changed()) {
            continue;
        }
        let AtlasNode { subject, status, is_sliced } = component.bypass_change_detection();
        status.sync(subject);
        if let Some(is_mirrored) = subject.mirror().filter(|&it| it != node.flip_x) {
            node.flip_x = is_mirrored;
        }
        let frame = subject.frame();
        let row = subject.frame().row();
        placement.frame = frame.index();
        let canvas = Rect::new(0, 0, row.canvas_width.into(), row.canvas_height.into());
        let panel = is_sliced.then(|| NineSlice::new(frame)).flatten();
        match (std::mem::replace(&mut placement.is_sliced, *is_sliced), *is_sliced) {
            // A panel goes round its padding, and by default an image stays inside it.
            (false, true) => node.visual_box = VisualBox::BorderBox,
            (true, false) => {
                (node.visual_box, node.image_mode) = (VisualBox::ContentBox, NodeImageMode::Auto)
            }
            _ => {}
        }
        if *is_sliced {
            let mode = sliced(&node.image_mode, panel.map_or([0; 4], |it| it.borders()));
            node.reborrow().map_unchanged(|it| &mut it.image_mode).set_if_neq(mode);
        }
        let Some(images) = &mut images else { continue };
        let image = untrimmed.entry((frame.index(), *is_sliced)).or_insert_with(|| {
            let image = cut_out(&sheet, images, row, panel.map_or(canvas, |it| it.source()));
            image.map_or(TRANSPARENT_IMAGE_HANDLE, |it| images.add(it))
        });
        if node.image != *image || node.rect.is_some() || node.texture_atlas.is_some() {
            node.image = image.clone();
            node.rect = None;
            node.texture_atlas = None;
        }
    }
}

fn sliced(old: &NodeImageMode, borders: [u32; 4]) -> NodeImageMode {
    let [left, top, right, bottom] = borders.map(|it| it as f32);
    let border =
        BorderRect { min_inset: Vec2::new(left, top), max_inset: Vec2::new(right, bottom) };
    let slicer = if let NodeImageMode::Sliced(slicer) = old {
        slicer.clone()
    } else {
        TextureSlicer::default()
    };
    NodeImageMode::Sliced(TextureSlicer { border, ..slicer })
}

/// A part of a frame's canvas as an image, or none if it has no area.
fn cut_out<S: Sheet>(
    sheet: &SheetImages<S>,
    images: &Assets<Image>,
    row: &FrameRow,
    part: Rect,
) -> Option<Image> {
    let (page, place) = sheet.locate(row).filter(|_| !part.is_empty())?;
    let page = images.get(page)?;
    let pixels = page.data.as_ref()?.as_chunks::<4>().0;
    let trimmed = row.trimmed();
    let mut rgba = Vec::with_capacity(part.width as usize * part.height as usize * 4);
    for (x, y) in (part.y..part.bottom()).flat_map(|y| (part.x..part.right()).map(move |x| (x, y)))
    {
        // A clear pixel takes the nearest one's colour, so that linear filtering darkens no edge.
        let [column, line] = [(x - trimmed.x, trimmed.width), (y - trimmed.y, trimmed.height)]
            .map(|(at, len)| at.min(len as i32 - 1).max(0) as u32);
        let at =
            (place.min.y + line) as usize * page.width() as usize + (place.min.x + column) as usize;
        let [r, g, b, a] = pixels.get(at).copied().unwrap_or_default();
        let is_inside = trimmed.overlaps(Rect::new(x, y, 1, 1));
        rgba.extend([r, g, b, if is_inside { a } else { 0 }]);
    }
    Some(sheet.image(rgba, UVec2::new(part.width, part.height)))
}
