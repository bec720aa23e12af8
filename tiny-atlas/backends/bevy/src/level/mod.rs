//! Levels, as an entity for each layer and each object.

mod chunks;
mod entities;
mod saved;

use std::time::Duration;

use bevy_camera::visibility::Visibility;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Rect;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
pub(crate) use chunks::{Chunk, stream};
pub(crate) use entities::spawn;
pub use entities::{LevelLayer, LevelObject};
use tiny_atlas::__private::Named;
use tiny_atlas::generic::LevelKey;
use tiny_atlas::level::{Cell, Edit};
use tiny_atlas::{LevelView, Sheet};

use crate::Clock;
use crate::clock::Ticks;
use crate::images::check_is_added;
use crate::saving::{Saved, type_path};

/// A sheet's `levels::Level`.
pub trait SheetLevel:
    LevelKey<Sheet: Sheet<Event: Send + Sync>, Layer: Named, Kind: Send + Sync> + Named
{
}

impl<L: LevelKey<Sheet: Sheet<Event: Send + Sync>, Layer: Named, Kind: Send + Sync> + Named>
    SheetLevel for L
{
}

/// Shows a level, with its top left on the entity. The level's y points down, so it lies below that.
///
/// Each [`LevelLayer`] is a child, at a z of its index, and each [`LevelObject`] a child of its layer. Giving the entity
/// a new one, even of the same level, despawns those with all that is below them.
#[derive(Clone, Component, Debug, Reflect)]
#[component(on_insert = on_insert::<L>)]
#[reflect(Component, Clone, type_path = false)]
#[require(Transform, Visibility)]
pub struct AtlasLevel<L: SheetLevel>(Saved<State<L>>);

type_path!(AtlasLevel<L: SheetLevel>);

#[derive(Clone, Debug)]
struct State<L: SheetLevel> {
    level: L,
    time: Duration,
    edits: Vec<Edit<L>>,
    /// Whether its entities are still to be spawned, in place of any that its entity has.
    is_new: bool,
}

impl<L: SheetLevel> AtlasLevel<L> {
    /// A `level` as the editor shows it.
    pub fn new(level: L) -> Self {
        Self(Saved(State { level, time: Duration::ZERO, edits: Vec::new(), is_new: true }))
    }

    /// Which it is.
    pub fn level(&self) -> L {
        self.0.0.level
    }

    /// The changes that lie over it, such as a coin that is taken. Of two for one cell, the later wins.
    pub fn edits(&self) -> &[Edit<L>] {
        &self.0.0.edits
    }

    /// The same, to add to or take from.
    pub fn edits_mut(&mut self) -> &mut Vec<Edit<L>> {
        &mut self.0.0.edits
    }

    /// The level with its edits, at its time.
    pub fn view(&self) -> LevelView<'_, L> {
        let State { level, time, edits, .. } = &self.0.0;
        LevelView::new(*level).time(*time).edits(edits)
    }

    /// Each tile of a `layer` under an `area` of the entity's own space, after the edits.
    pub fn tiles_in(&self, layer: L::Layer, area: Rect) -> impl Iterator<Item = Cell<L::Tile>> {
        let [left, top, right, bottom] =
            [area.min.x.floor(), -area.max.y.ceil(), area.max.x.ceil(), -area.min.y.floor()];
        self.view().tiles_in(
            layer,
            tiny_atlas::Rect::new(
                left as i32,
                top as i32,
                (right - left) as u32,
                (bottom - top) as u32,
            ),
        )
    }
}

fn on_insert<L: SheetLevel>(world: DeferredWorld, _: HookContext) {
    check_is_added::<L::Sheet>(&world, std::any::type_name::<AtlasLevel<L>>());
}

pub(crate) fn advance<L: SheetLevel>(
    ticks: Res<Ticks>,
    mut levels: Query<(&mut AtlasLevel<L>, Option<&Clock>)>,
) {
    for (mut level, clock) in &mut levels {
        let time = &mut level.bypass_change_detection().0.0.time;
        *time = time.saturating_add(ticks.of(clock));
    }
}
