//! A child that stays on a slice of its parent.

use std::any::TypeId;
use std::collections::HashMap;

use bevy_camera::visibility::{InheritedVisibility, Visibility};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use tiny_atlas::__private::Named;
use tiny_atlas::Sheet;
use tiny_atlas::generic::SliceKey;

use crate::placement::Placement;
use crate::slices::local_slice;

/// Keeps a child on a slice of its parent's [`AtlasSprite`](crate::AtlasSprite), as a sword stays in a hand.
///
/// It sets the child's x and y to the slice's pivot or else its middle, and the signs of its scale to the
/// parent's flips. The child does not show while the frame lacks the slice, and its `Visibility` stays yours.
/// Put anything that is offset or turned in a child of this one, so that it is mirrored whole.
///
/// ```
/// # use bevy::prelude::*;
/// # use tiny_atlas_bevy::{AtlasSprite, FollowSlice};
/// # tiny_atlas::include_atlas!("../../assets/hero.png");
/// fn spawn(mut commands: Commands) {
///     let spark = Sprite::from_color(Color::WHITE, Vec2::splat(4.0));
///     commands.spawn((
///         AtlasSprite::animation(hero::Anim::Attack),
///         children![(FollowSlice::new(hero::Slice::Hitbox), spark)],
///     ));
/// }
/// # fn main() {}
/// ```
#[derive(Clone, Component, Debug, Reflect)]
#[component(on_discard = show_again)]
#[reflect(Component, Clone)]
#[require(Transform, Visibility)]
pub struct FollowSlice {
    /// The slice's.
    name: String,
    is_mirrored: bool,
    #[reflect(ignore, clone)]
    is_hidden: bool,
}

impl FollowSlice {
    /// Follows a variant of the sheet's `Slice`.
    pub fn new(slice: impl SliceKey<Sheet: Sheet> + Named) -> Self {
        Self { name: slice.to_string(), is_mirrored: true, is_hidden: false }
    }

    /// Leaves its scale alone, as for text, or a character that faces the parent's way by itself.
    #[must_use]
    pub fn without_mirroring(self) -> Self {
        Self { is_mirrored: false, ..self }
    }

    /// Whether it is hidden because its parent's frame lacks the slice.
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }
}

/// Gives the point of the slice that has a name.
type Finder = fn(&Placement, &str) -> Option<Vec2>;

/// One for each sheet.
#[derive(Default, Resource)]
pub(crate) struct SliceFinders(HashMap<TypeId, Finder>);

impl SliceFinders {
    pub(crate) fn add<K: SliceKey<Sheet: Sheet> + Named>(&mut self) {
        let find: Finder = |parent, name| {
            let slice = name.parse::<K>().inspect_err(|error| {
                bevy_utils::once!(log::error!("a `FollowSlice` stays hidden: {error}"))
            });
            Some(local_slice(parent, parent.frame()?, slice.ok()?)?.point())
        };
        self.0.insert(TypeId::of::<K::Sheet>(), find);
    }
}

pub(crate) fn follow_slices(
    finders: Res<SliceFinders>,
    parents: Query<&Placement>,
    mut children: Query<(&mut FollowSlice, Option<&ChildOf>, &mut Transform, &mut Visibility)>,
) {
    for (mut follow, child_of, mut transform, mut visibility) in &mut children {
        let parent =
            child_of.and_then(|it| parents.get(it.parent()).ok()).filter(|it| it.driver.is_some());
        let point = parent.and_then(|it| finders.0.get(&it.driver?.1)?(it, &follow.name));
        if follow.is_hidden != (parent.is_some() && point.is_none()) {
            follow.is_hidden ^= true;
            // This has Bevy work out again what it inherits.
            visibility.set_changed();
        }
        if let Some((parent, point)) = parent.zip(point) {
            let Transform { translation, rotation, scale } = *transform;
            let signs = if follow.is_mirrored { parent.mirror() } else { scale.truncate() };
            let scale = scale.truncate().copysign(signs).extend(scale.z);
            transform.set_if_neq(Transform {
                translation: point.extend(translation.z),
                rotation,
                scale,
            });
        }
    }
}

/// Hides followers, and those below them that inherit, after Bevy has worked out what is visible.
pub(crate) fn hide(
    followers: Query<(Entity, &FollowSlice)>,
    mut entities: Query<(&mut InheritedVisibility, &Visibility, Option<&Children>)>,
    mut waiting: Local<Vec<(Entity, bool)>>,
) {
    waiting
        .extend(followers.iter().filter(|(_, it)| it.is_hidden).map(|(entity, _)| (entity, true)));
    while let Some((entity, is_follower)) = waiting.pop() {
        let Ok((mut inherited, own, children)) = entities.get_mut(entity) else { continue };
        if (is_follower || own == Visibility::Inherited)
            && inherited.set_if_neq(InheritedVisibility::HIDDEN)
        {
            waiting.extend(children.into_iter().flatten().map(|&child| (child, false)));
        }
    }
}

fn show_again(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.get_mut::<Visibility>(entity).into_iter().for_each(|mut it| it.set_changed());
}
