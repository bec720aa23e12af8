//! Layers of one character, on one clock.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_sprite::{Anchor, Sprite};
use tiny_atlas::{Character, FrameId};

use crate::AtlasSprite;
use crate::placement::Placement;
use crate::saving::{ByName, Saved, type_path};
use crate::subject::SheetActor;

/// Makes a child a layer of its parent's `AtlasSprite<Character>`, such as a sword or a hat. It shows its own actor
/// in the parent's state and facing, at the same moment. It takes the parent's size, anchor and `flip_y`.
/// Give it a z to put it in front or behind.
#[derive(Clone, Component, Debug, Reflect)]
#[reflect(Component, Clone, type_path = false)]
#[require(Sprite, Placement)]
pub struct DollLayer<A: SheetActor>(Saved<ByName<A>>);

type_path!(DollLayer<A: SheetActor>);

impl<A: SheetActor> DollLayer<A> {
    /// Shows an actor of the parent's cast.
    pub fn new(actor: A) -> Self {
        Self(Saved(ByName(actor)))
    }

    /// Which it shows.
    pub fn actor(&self) -> A {
        self.0.0.0
    }

    /// Shows another, as when a weapon is changed.
    pub fn set_actor(&mut self, actor: A) {
        *self = Self::new(actor);
    }
}

type Still<A> = AtlasSprite<FrameId<<A as tiny_atlas::generic::Actor>::Sheet>>;
type Layer<'a, A> = (
    Entity,
    &'a DollLayer<A>,
    &'a ChildOf,
    Option<&'a mut Still<A>>,
    (&'a mut Sprite, &'a mut Anchor),
    &'a mut Placement,
);
type Wearer<'a, A> = (&'a AtlasSprite<Character<A>>, &'a Sprite, &'a Anchor, &'a Placement);

pub(crate) fn follow<A: SheetActor>(
    parents: Query<Wearer<'_, A>, Without<DollLayer<A>>>,
    mut layers: Query<Layer<'_, A>>,
    mut commands: Commands,
) {
    for (entity, layer, child_of, still, (mut sprite, mut anchor), placement) in &mut layers {
        let Ok((character, whole, &whole_anchor, parent)) = parents.get(child_of.parent()) else {
            continue;
        };
        let shown = character.int_sprite_of(layer.actor());
        match still {
            Some(mut still) if **still != shown.frame => still.set(shown.frame),
            Some(_) => {}
            None => _ = commands.entity(entity).try_insert(Still::<A>::still(shown.frame)),
        }
        let wanted = (shown.flips()[0], whole.flip_y, whole.custom_size);
        if (sprite.flip_x, sprite.flip_y, sprite.custom_size) != wanted {
            (sprite.flip_x, sprite.flip_y, sprite.custom_size) = wanted;
        }
        if !parent.follows_pivot(whole_anchor) {
            anchor.set_if_neq(whole_anchor);
        } else if !placement.follows_pivot(*anchor) {
            *anchor = Anchor::CENTER;
        }
        placement.map_unchanged(|it| &mut it.flash).set_if_neq(parent.flash);
    }
}
