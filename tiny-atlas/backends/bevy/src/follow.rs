//! A child that stays on a slice of its parent.

use std::fmt::{self, Debug};
use std::sync::Arc;

use bevy_camera::visibility::Visibility;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use tiny_atlas::Sheet;
use tiny_atlas::generic::SliceKey;

use crate::placement::Placement;
use crate::slices::local_slice;

/// Keeps a child on a slice of its parent's [`AtlasSprite`](crate::AtlasSprite), as a sword stays in a hand.
///
/// It sets the child's x and y to the slice's pivot or else its middle, and the signs of its scale to the
/// parent's flips. The child is hidden while the frame lacks the slice. Put anything that is offset or
/// turned in a child of this one, so that it is mirrored whole.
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
#[derive(Clone, Component, Reflect)]
#[component(on_discard = show_again)]
#[reflect(Component, Clone, from_reflect = false)]
#[require(Transform, Visibility)]
pub struct FollowSlice {
    /// For an inspector.
    name: String,
    #[reflect(ignore)]
    locate: Locate,
    is_mirrored: bool,
    /// What to go back to, while it is hidden for lack of the slice.
    visibility: Option<Visibility>,
}

type Locate = Arc<dyn Fn(&Placement) -> Option<Vec2> + Send + Sync>;

impl FollowSlice {
    /// Follows a variant of the sheet's `Slice`.
    pub fn new(slice: impl SliceKey<Sheet: Sheet> + Debug + Send + Sync + 'static) -> Self {
        let locate = move |parent: &Placement| {
            local_slice(parent, parent.frame()?, slice).map(|it| it.point())
        };
        Self {
            name: format!("{slice:?}"),
            locate: Arc::new(locate),
            is_mirrored: true,
            visibility: None,
        }
    }

    /// Leaves its scale alone, as for text, or a character that faces the parent's way by itself.
    #[must_use]
    pub fn without_mirroring(self) -> Self {
        Self { is_mirrored: false, ..self }
    }
}

impl Debug for FollowSlice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FollowSlice({})", self.name)
    }
}

pub(crate) fn follow_slices(
    parents: Query<&Placement>,
    mut children: Query<(&mut FollowSlice, Option<&ChildOf>, &mut Transform, &mut Visibility)>,
) {
    for (mut follow, child_of, mut transform, mut visibility) in &mut children {
        let parent =
            child_of.and_then(|it| parents.get(it.parent()).ok()).filter(|it| it.driver.is_some());
        let point = parent.and_then(|it| (follow.locate)(it));
        // A system does not see its own changes, so this one is the user's.
        let wanted = follow.visibility.filter(|_| !visibility.is_changed()).unwrap_or(*visibility);
        let saved = (parent.is_some() && point.is_none()).then_some(wanted);
        follow.reborrow().map_unchanged(|it| &mut it.visibility).set_if_neq(saved);
        visibility.set_if_neq(if saved.is_some() { Visibility::Hidden } else { wanted });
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

fn show_again(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let saved = world.get::<FollowSlice>(entity).and_then(|it| it.visibility);
    if let Some((saved, mut visibility)) = saved.zip(world.get_mut::<Visibility>(entity)) {
        *visibility = saved;
    }
}
