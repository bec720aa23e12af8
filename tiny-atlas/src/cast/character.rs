//! One member of a cast, at play.

use core::ops::{Deref, DerefMut};

use super::compass::{Compass, Coordinate, nearest_facing};
use super::role::{Actor, Role};
use crate::{Direction, FrameId, IntSprite, Player, Sprite};

/// An actor of a cast, with its state, its facing and its clock, in 32 bytes. The generated
/// `Actor::character` makes one.
///
/// It is a [`Player`] that plays states, so it also has [`advance`](Player::advance),
/// [`set_speed`](Player::set_speed), [`reverse`](Player::reverse) and the rest.
///
/// ```
/// use tiny_atlas::generic::Actor;
/// use tiny_atlas::Character;
///
/// /// With a cast `fighter`, call it with `State::Attack` and `State::Idle`.
/// fn strike<A: Actor>(character: &mut Character<A>, attack: A::State, rest: A::State) {
///     character.play(attack);
///     character.then(rest);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(
    feature = "serde",
    serde(transparent, bound = "Role<A>: crate::sheet::by_name::SavedByName")
)]
pub struct Character<A: Actor> {
    player: Player<Role<A>>,
}

impl<A: Actor> Character<A> {
    /// `actor` on the first frame of `state`.
    pub const fn new(actor: A, state: A::State, facing: A::Facing) -> Self {
        Self { player: Player::new(Role { actor, state, facing }) }
    }

    /// As [`Player::with_repeat`].
    #[must_use]
    pub const fn with_repeat(self, passes: u16) -> Self {
        Self { player: self.player.with_repeat(passes) }
    }

    /// As [`Player::with_direction`].
    #[must_use]
    pub const fn with_direction(self, direction: Direction) -> Self {
        Self { player: self.player.with_direction(direction) }
    }

    /// Who it is.
    pub const fn actor(&self) -> A {
        self.player.anim().actor
    }

    /// What it does.
    pub const fn state(&self) -> A::State {
        self.player.anim().state
    }

    /// Which way it looks.
    pub const fn facing(&self) -> A::Facing {
        self.player.anim().facing
    }

    /// The animation of its actor, state and facing, as it was compiled.
    pub fn anim(&self) -> A::Anim {
        self.actor().compiled_anim(self.state(), self.facing())
    }

    /// Whether it shows the art of another facing, flipped left to right.
    pub fn is_mirrored(&self) -> bool {
        self.player.anim().entry().is_mirrored
    }

    /// Starts `state`, unless it is in it already.
    pub fn play(&mut self, state: A::State) {
        self.player.play(self.role_in(state));
    }

    /// Starts `state`, even if it is in it already.
    pub fn replay(&mut self, state: A::State) {
        self.player.replay(self.role_in(state));
    }

    /// Queues `state`, to start when this one finishes or its loop ends. See [`Player::then`].
    pub fn then(&mut self, state: A::State) {
        self.player.then(self.role_in(state));
    }

    /// The state that waits for this one.
    pub fn queued(&self) -> Option<A::State> {
        self.player.queued().map(|role| role.state)
    }

    /// Goes on in `state` from the same place, as from a walk to a run. See [`Player::switch`].
    pub fn switch(&mut self, state: A::State) {
        self.player.switch(self.role_in(state));
    }

    /// Turns, and keeps its place in the step.
    pub fn face(&mut self, facing: A::Facing) {
        if facing != self.facing() {
            self.recast(Role { facing, ..self.player.anim() });
        }
    }

    /// Turns to the facing that is nearest to a movement, with y down. It keeps its facing if that
    /// is as near as any, or if it does not move.
    pub fn face_toward<T: Coordinate>(&mut self, x: T, y: T)
    where
        A::Facing: Compass,
    {
        if let Some(facing) = nearest_facing([x, y], Some(self.facing())) {
            self.face(facing);
        }
    }

    /// Becomes another actor, in the same state and at the same place in it.
    pub fn set_actor(&mut self, actor: A) {
        self.recast(Role { actor, ..self.player.anim() });
    }

    /// Its frame, mirrored where it must be, with its pivot at 0,0.
    pub fn sprite(&self) -> Sprite<A::Sheet> {
        self.int_sprite().into()
    }

    /// [`sprite`](Self::sprite), without floating point.
    pub fn int_sprite(&self) -> IntSprite<A::Sheet> {
        IntSprite::new(self.player.frame()).flip_x(self.is_mirrored())
    }

    /// The frame of `layer` in the same state and facing, at the same place.
    pub fn frame_of(&self, layer: A) -> FrameId<A::Sheet> {
        self.player.frame_of(Role { actor: layer, ..self.player.anim() })
    }

    /// The sprite of another actor that follows this one's clock: a layer of a paper doll.
    pub fn sprite_of(&self, layer: A) -> Sprite<A::Sheet> {
        self.int_sprite_of(layer).into()
    }

    /// [`sprite_of`](Self::sprite_of), without floating point.
    pub fn int_sprite_of(&self, layer: A) -> IntSprite<A::Sheet> {
        let is_mirrored = layer.entry(self.state(), self.facing()).is_mirrored;
        IntSprite::new(self.frame_of(layer)).flip_x(is_mirrored)
    }

    fn role_in(&self, state: A::State) -> Role<A> {
        Role { state, ..self.player.anim() }
    }

    /// Changes the actor or the facing, of what is queued too.
    fn recast(&mut self, role: Role<A>) {
        self.player.switch(role);
        if let Some(state) = self.queued() {
            self.then(state);
        }
    }
}

impl<A: Actor> Deref for Character<A> {
    type Target = Player<Role<A>>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.player
    }
}

impl<A: Actor> DerefMut for Character<A> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.player
    }
}
