//! A subject in the world.

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use bevy_reflect::Reflect;
use bevy_sprite::{Anchor, Sprite};

use crate::Subject;
use crate::component::common_items;
use crate::drivers::{Driver, on_insert, on_remove};
use crate::images::SheetImages;
use crate::placement::Placement;
use crate::status::Status;

/// Shows an animation, a character or a still frame as its entity's [`Sprite`], with the frame's pivot on
/// the entity. It dereferences to the `Player`, the `Character` or the `FrameId`.
///
/// The sprite's colour and flips are yours, but a character sets `flip_x`. A `custom_size` or an
/// [`Anchor`] that you set holds for the untrimmed canvas of every frame; reading them gives those of the
/// current frame's trimmed part. Inserting an `AtlasSprite` of another type replaces this one.
/// Removing it leaves the sprite and its anchor on the last frame.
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
#[reflect(Component, Clone, from_reflect = false, type_path = false)]
#[require(Sprite, Placement)]
pub struct AtlasSprite<T: Subject> {
    #[reflect(ignore)]
    subject: T,
    status: Status,
}

common_items!(AtlasSprite {});

impl<T: Subject> Driver<T> for AtlasSprite<T> {
    fn show() -> BoxedSystem {
        Box::new(IntoSystem::into_system(show::<T>))
    }
}

fn show<T: Subject>(
    images: Res<SheetImages<T::Sheet>>,
    mut entities: Query<(&mut AtlasSprite<T>, &mut Sprite, &mut Anchor, &mut Placement)>,
) {
    let is_reloaded = images.is_changed();
    entities.iter_mut().for_each(|(mut component, mut sprite, mut anchor, mut placement)| {
        if !(is_reloaded || component.is_changed() || sprite.is_changed() || anchor.is_changed()) {
            return;
        }
        let AtlasSprite { subject, status } = component.bypass_change_detection();
        status.sync(subject);
        if let Some(is_mirrored) = subject.mirror().filter(|&it| it != sprite.flip_x) {
            sprite.flip_x = is_mirrored;
        }
        let frame = subject.frame();
        let Some((image, rect)) = images.locate(frame.row()) else { return };
        placement.frame = frame.index();
        placement.read(&sprite, *anchor);
        let (new_anchor, size) = placement.give(frame.row());
        let rect = Some(rect.as_rect());
        anchor.set_if_neq(new_anchor);
        if sprite.image != *image || sprite.texture_atlas.is_some() {
            sprite.image = image.clone();
            sprite.texture_atlas = None;
        }
        if (sprite.rect, sprite.custom_size) != (rect, size) {
            sprite.rect = rect;
            sprite.custom_size = size;
        }
    });
}
