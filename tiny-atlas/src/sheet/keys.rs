//! The types of a sheet, for an engine that has to know them all before a game names any.

use core::fmt::{Debug, Display};
use core::str::FromStr;

use super::names::Variants;
use super::{AnimKey, FontKey, GridKey, SliceKey};
use crate::generic::{Actor, LevelKey};
use crate::{FrameId, UnknownName};

/// A generated enum.
pub trait Named:
    Variants + Debug + Display + FromStr<Err = UnknownName> + PartialEq + Send + Sync
{
}

impl<T: Variants + Debug + Display + FromStr<Err = UnknownName> + PartialEq + Send + Sync> Named
    for T
{
}

/// Is told each of those that the sheet `S` has.
#[allow(missing_docs, reason = "each is named as its enum")]
pub trait KeyVisitor<S> {
    fn frame<F: Into<FrameId<S>> + Named>(&mut self) {}
    fn anim<A: AnimKey<Sheet = S> + Named>(&mut self) {}
    fn slice<K: SliceKey<Sheet = S> + Named>(&mut self) {}
    fn grid<G: GridKey<Sheet = S> + Named>(&mut self) {}
    fn font<F: FontKey<Sheet = S> + Named>(&mut self) {}
    fn actor<A: Actor<Sheet = S, State: Named, Facing: Named> + Named>(&mut self) {}
    fn level<L: LevelKey<Sheet = S, Layer: Named, Kind: Send + Sync> + Named>(&mut self) {}
}
