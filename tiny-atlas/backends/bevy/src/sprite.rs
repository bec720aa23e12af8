//! A subject in the world.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_sprite::{Anchor, Sprite, SpriteImageMode};
use tiny_atlas::Sheet;

use crate::Subject;
use crate::component::common_items;
use crate::driver::{on_insert, on_remove};
use crate::images::Painter;
use crate::placement::{Part, Placement, slicer};
use crate::saving::Saved;
use crate::status::Status;

/// Shows an animation, a character or a still frame as its entity's [`Sprite`], with the frame's pivot on
/// the entity. It dereferences to the `Player`, the `Character` or the `FrameId`.
///
/// It sets the sprite's `image` and `texture_atlas` to the frame's untrimmed canvas, and a character sets
/// `flip_x`. The other fields are yours, and work as they do on any image. So is the [`Anchor`], but Bevy's
/// default of `Anchor::CENTER` stands for the pivot, and is moved there.
///
/// Inserting an `AtlasSprite` of another type replaces this one. Removing it leaves the sprite on the last frame.
///
/// ```
/// use bevy::prelude::*;
/// use tiny_atlas::Player;
/// use tiny_atlas_bevy::AtlasSprite;
///
/// tiny_atlas::include_atlas!("../../assets/hero.png");
///
/// fn spawn(mut commands: Commands) {
///     commands.spawn((AtlasSprite::animation(hero::Anim::Idle), Transform::from_xyz(40.0, 0.0, 0.0)));
///     commands.spawn(AtlasSprite::still(hero::Frame::Hero0));
/// }
///
/// fn run_left(mut heroes: Query<(&mut AtlasSprite<Player<hero::Anim>>, &mut Sprite)>) {
///     for (mut player, mut sprite) in &mut heroes {
///         player.play(hero::Anim::Run);
///         sprite.flip_x = true;
///     }
/// }
/// # fn main() {}
/// ```
#[derive(Clone, Component, Debug, Reflect)]
#[component(on_insert = on_insert::<T, Self>, on_remove = on_remove)]
#[reflect(Component, Clone, type_path = false)]
#[require(Sprite, Placement)]
pub struct AtlasSprite<T: Subject> {
    subject: Saved<T>,
    status: Status,
    part: Part,
}

common_items!(AtlasSprite);

impl<T: Subject> AtlasSprite<T> {
    /// Fills the sprite's `custom_size` as a nine-slice, by the borders that the art gives each frame.
    ///
    /// To tile it or to enlarge its corners, give the `Sprite` a `TextureSlicer`. Only its borders are replaced.
    #[must_use]
    pub fn sliced(self) -> Self {
        Self { part: Part::Panel, ..self }
    }
}

pub(crate) fn show<S: Sheet>(
    mut painter: Painter<S>,
    mut entities: Query<(&mut Placement, &mut Sprite, &mut Anchor)>,
) {
    let is_reloaded = painter.is_reloaded();
    entities.iter_mut().for_each(|(mut placement, mut sprite, mut anchor)| {
        if !(is_reloaded || placement.is_changed() || sprite.is_changed() || anchor.is_changed()) {
            return;
        }
        let placement = placement.bypass_change_detection();
        let Some(frame) = placement.frame::<S>() else { return };
        // A scene or a snapshot sets the whole sprite with it.
        if anchor.is_changed() && !sprite.is_changed() {
            placement.release_anchor();
        }
        if let Some(is_mirrored) = placement.is_mirrored.filter(|&it| it != sprite.flip_x) {
            sprite.flip_x = is_mirrored;
        }
        if placement.part == Part::Panel {
            let old = if let SpriteImageMode::Sliced(old) = &sprite.image_mode {
                Some(old)
            } else {
                None
            };
            let mode = SpriteImageMode::Sliced(slicer(frame, old));
            sprite.reborrow().map_unchanged(|it| &mut it.image_mode).set_if_neq(mode);
        }
        if placement.has_left_panel() {
            sprite.image_mode = SpriteImageMode::Auto;
        }
        let on_pivot = placement.read(&sprite, *anchor, frame);
        anchor.set_if_neq(on_pivot);

        // Bevy's other modes take the whole of an image.
        let is_plain = sprite.image_mode == SpriteImageMode::Auto && sprite.rect.is_none();
        painter.show(&mut sprite, frame, placement, is_plain);
    });
}
