//! What ties a generated cast to its animations.

use core::fmt::{self, Debug};

use tiny_atlas_format::views::CastEntry;

use crate::generic::AnimKey;
use crate::sheet::names::Variants;
use crate::{FrameId, Sheet, ShownFrame, UnknownName};

/// A cast's generated `enum Actor`, for code that takes any cast.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cast's `Actor`",
    note = "`[casts.fighter]` in the settings makes the module `fighter`, with an `enum Actor`"
)]
pub trait Actor: Copy + Debug + Eq + 'static {
    /// The sheet's `enum Anim`.
    type Anim: AnimKey<Sheet = Self::Sheet>;
    /// The sheet that it belongs to.
    type Sheet: Sheet;
    /// The cast's `enum State`.
    type State: Copy + Debug + Eq;
    /// The cast's `enum Facing`, or [`NoFacing`].
    type Facing: Copy + Debug + Eq;

    /// The entry in the current table, which hot reload may have replaced.
    #[doc(hidden)]
    fn entry(self, state: Self::State, facing: Self::Facing) -> CastEntry;

    #[doc(hidden)]
    fn compiled_anim(self, state: Self::State, facing: Self::Facing) -> Self::Anim;
}

/// The only facing of a cast that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum NoFacing {
    /// Whichever way the art faces.
    #[default]
    Any,
}

impl Variants for NoFacing {
    const EVERY: &'static [Self] = &[Self::Any];
}

impl fmt::Display for NoFacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("any")
    }
}

impl core::str::FromStr for NoFacing {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        if name == "any" { Ok(Self::Any) } else { Err(UnknownName::new("facing", name)) }
    }
}

/// An actor in a state, facing some way: what a [`Character`](crate::Character)'s player plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "A: serde::Serialize, A::State: serde::Serialize, A::Facing: serde::Serialize",
        deserialize = "A: serde::Deserialize<'de>, A::State: serde::Deserialize<'de>, \
                       A::Facing: serde::Deserialize<'de>"
    ))
)]
#[non_exhaustive]
pub struct Role<A: Actor> {
    /// Who it is.
    pub actor: A,
    /// What it does.
    pub state: A::State,
    /// Which way it looks.
    pub facing: A::Facing,
}

impl<A: Actor> Role<A> {
    #[inline(always)]
    pub(super) fn entry(self) -> CastEntry {
        self.actor.entry(self.state, self.facing)
    }
}

impl<A: Actor> AnimKey for Role<A> {
    type Sheet = A::Sheet;
    type Frame = ShownFrame<A::Sheet>;

    fn show(self, frame: FrameId<A::Sheet>) -> Self::Frame {
        ShownFrame::new(frame, self.entry().is_mirrored)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.entry().animation
    }
}
