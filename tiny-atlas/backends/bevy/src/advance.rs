//! Letting time pass.

use std::ops::DerefMut;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};

use crate::Subject;
use crate::events::Reporter;
use crate::placement::Placement;

pub(crate) fn advance<T: Subject, C: Component<Mutability = Mutable> + DerefMut<Target = T>>(
    time: Res<Time<Virtual>>,
    mut entities: Query<(Entity, &mut C, &mut Placement)>,
    mut reporter: Reporter<T::Sheet>,
) {
    let delta = time.delta();
    if delta.is_zero() {
        return;
    }
    entities.iter_mut().for_each(|(entity, mut component, mut placement)| {
        let Some(player) = component.bypass_change_detection().player() else { return };
        let key = player.anim();
        let progress = player.advance(delta);
        if !progress.reached_frame() && !progress.finished() {
            return;
        }
        // Slices follow at once, so that those who hear of an event find its frame's hitbox.
        let frame = player.frame().index();
        if frame != placement.frame || player.anim() != key {
            placement.frame = frame;
            component.set_changed();
        }
        reporter.report(entity, key, progress);
    });
}
