//! The three things that an entity can show.

use std::marker::PhantomData;

use tiny_atlas::__private::Named;
use tiny_atlas::generic::{Actor, AnimKey};
use tiny_atlas::{Character, FrameId, Player, Role, Sheet};

use crate::saving::Save;

/// What an entity shows: a [`Player`], a [`Character`] or a still [`FrameId`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Player`, a `Character` or a `FrameId`",
    note = "spawn `AtlasSprite::animation(Anim::Run)` or `AtlasSprite::still(Frame::Coin)`",
    note = "and query for `AtlasSprite<Player<Anim>>`, `AtlasSprite<Character<Actor>>` or `AtlasSprite<FrameId<Sheet>>`"
)]
pub trait Subject: Shows + Save {}

/// Seals [`Subject`].
pub trait Shows {
    type Sheet: Sheet<Event: Send + Sync>;
    type Key: AnimKey<Sheet = Self::Sheet> + Send + Sync + 'static;

    const IS_STILL: bool = false;

    fn frame(&self) -> FrameId<Self::Sheet>;

    fn player(&mut self) -> Option<&mut Player<Self::Key>>;

    /// None if flipping is left to the user.
    fn mirror(&self) -> Option<bool> {
        None
    }

    /// For an inspector.
    fn name(&self) -> String;
}

impl<A: AnimKey<Sheet: Sheet<Event: Send + Sync>> + Named> Subject for Player<A> {}

impl<A: AnimKey<Sheet: Sheet<Event: Send + Sync>> + Named> Shows for Player<A> {
    type Sheet = A::Sheet;
    type Key = A;

    fn frame(&self) -> FrameId<A::Sheet> {
        Player::frame(self)
    }

    fn player(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    fn name(&self) -> String {
        format!("{:?}", self.anim())
    }
}

/// A generated cast's `Actor`.
pub trait SheetActor:
    Actor<Sheet: Sheet<Event: Send + Sync>, State: Named, Facing: Named> + Named
{
}

impl<A: Actor<Sheet: Sheet<Event: Send + Sync>, State: Named, Facing: Named> + Named> SheetActor
    for A
{
}

impl<A: SheetActor> Subject for Character<A> {}

impl<A: SheetActor> Shows for Character<A> {
    type Sheet = A::Sheet;
    type Key = Role<A>;

    fn frame(&self) -> FrameId<A::Sheet> {
        Player::frame(self)
    }

    fn player(&mut self) -> Option<&mut Player<Role<A>>> {
        Some(self)
    }

    fn mirror(&self) -> Option<bool> {
        Some(self.is_mirrored())
    }

    fn name(&self) -> String {
        format!("{:?} {:?} {:?}", self.actor(), self.state(), self.facing())
    }
}

impl<S: Sheet<Event: Send + Sync>> Subject for FrameId<S> {}

impl<S: Sheet<Event: Send + Sync>> Shows for FrameId<S> {
    type Sheet = S;
    type Key = NoAnimation<S>;

    const IS_STILL: bool = true;

    fn frame(&self) -> Self {
        *self
    }

    fn player(&mut self) -> Option<&mut Player<Self::Key>> {
        None
    }

    fn name(&self) -> String {
        format!("row {}", self.index())
    }
}

/// The key of the player that a still frame does not have.
#[derive(Clone, Copy)]
pub struct NoAnimation<S>(std::convert::Infallible, PhantomData<fn() -> S>);

impl<S> PartialEq for NoAnimation<S> {
    fn eq(&self, _: &Self) -> bool {
        match self.0 {}
    }
}

impl<S: Copy> AnimKey for NoAnimation<S> {
    type Sheet = S;
    type Frame = FrameId<S>;

    fn show(self, frame: FrameId<S>) -> FrameId<S> {
        frame
    }

    fn index(self) -> usize {
        match self.0 {}
    }
}
