//! A sprite that lights up when it is hit.

use std::time::Duration;

use bevy_color::{Color, ColorToPacked};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;

use crate::Clock;
use crate::clock::Ticks;
use crate::placement::Placement;

/// Shows an [`AtlasSprite`](crate::AtlasSprite) or an `AtlasNode` in a solid colour for a while, and then removes
/// itself. Its shape stays, and its [`DollLayer`](crate::DollLayer)s flash with it.
#[derive(Clone, Component, Copy, Debug, PartialEq, Reflect)]
#[component(on_insert = start, on_remove = end)]
#[reflect(Component, Clone)]
#[require(Placement)]
pub struct Flash {
    color: Color,
    time_left: Duration,
}

impl Flash {
    /// The colour's alpha says how far the art fades toward it.
    pub fn new(color: impl Into<Color>, duration: Duration) -> Self {
        Self { color: color.into(), time_left: duration }
    }
}

fn start(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let color = world.get::<Flash>(entity).map_or([0; 4], |it| it.color.to_srgba().to_u8_array());
    world.get_mut::<Placement>(entity).into_iter().for_each(|mut it| it.flash = color);
}

fn end(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.get_mut::<Placement>(entity).into_iter().for_each(|mut it| it.flash = [0; 4]);
}

pub(crate) fn advance(
    ticks: Res<Ticks>,
    mut flashes: Query<(Entity, &mut Flash, Option<&Clock>)>,
    mut commands: Commands,
) {
    for (entity, mut flash, clock) in flashes.iter_mut().filter(|it| !ticks.of(it.2).is_zero()) {
        flash.time_left = flash.time_left.saturating_sub(ticks.of(clock));
        if flash.time_left.is_zero() {
            // An observer may have started another by then.
            commands.entity(entity).queue_silenced(|mut it: EntityWorldMut| {
                if it.get::<Flash>().is_some_and(|flash| flash.time_left.is_zero()) {
                    it.remove::<Flash>();
                }
            });
        }
    }
}
