//! A child that stays on a slice of its parent.

use std::fmt::{self, Debug};
use std::sync::Arc;

use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use tiny_atlas::{Sheet, SliceKey};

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
#[reflect(Component, Clone, from_reflect = false)]
#[require(Transform, Visibility)]
pub struct FollowSlice {
    /// For an inspector.
    name: String,
    #[reflect(ignore)]
    locate: Locate,
    /// What to go back to, while it is hidden for lack of the slice.
    visibility: Option<Visibility>,
}

type Locate = Arc<dyn Fn(&Placement) -> Option<Vec2> + Send + Sync>;

impl FollowSlice {
    /// Follows a variant of the sheet's `Slice`.
    pub fn new(slice: impl SliceKey<Sheet: Sheet> + Debug + Send + Sync + 'static) -> Self {
        let locate = move |parent: &Placement| local_slice(parent, slice).map(|it| it.point());
        Self { name: format!("{slice:?}"), locate: Arc::new(locate), visibility: None }
    }
}

impl Debug for FollowSlice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FollowSlice({})", self.name)
    }
}

pub(crate) fn follow_slices(
    parents: Query<&Placement>,
    mut children: Query<(&mut FollowSlice, &ChildOf, &mut Transform, &mut Visibility)>,
) {
    for (mut follow, child_of, mut transform, mut visibility) in &mut children {
        let parent = parents.get(child_of.parent()).ok();
        let Some((parent, point)) = parent.and_then(|it| Some((it, (follow.locate)(it)?))) else {
            if let Some(shown) = visibility.replace_if_neq(Visibility::Hidden) {
                follow.visibility = Some(shown);
            }
            continue;
        };
        if let Some(shown) = follow.visibility {
            (*visibility, follow.visibility) = (shown, None);
        }
        let Transform { translation, rotation, scale } = *transform;
        let scale = scale.truncate().copysign(parent.mirror()).extend(scale.z);
        transform.set_if_neq(Transform {
            translation: point.extend(translation.z),
            rotation,
            scale,
        });
    }
}
