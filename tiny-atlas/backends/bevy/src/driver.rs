//! From a component that holds a subject to its entity's placement.

use std::any::{TypeId, type_name};
use std::ops::Deref;
use std::time::Duration;

use bevy_ecs::component::Mutable;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::GetTypeRegistration;

use crate::clock::Ticks;
use crate::events::Reporter;
use crate::images::check_is_added;
use crate::placement::{Part, Placement};
use crate::status::Status;
use crate::{Clock, Subject};

/// A component that holds a subject, and drives one of Bevy's.
pub(crate) trait Driver<T: Subject>:
    Component<Mutability = Mutable> + Deref<Target = T> + GetTypeRegistration
{
    fn parts(&mut self) -> (&mut T, &mut Status, Part);
}

type Played<'a, C> = (Entity, &'a mut C, &'a mut Placement);

pub(crate) fn advance<T: Subject, C: Driver<T>>(
    ticks: Res<Ticks>,
    mut usual: Query<Played<'_, C>, Without<Clock>>,
    mut others: Query<(Played<'_, C>, &Clock)>,
    mut reporter: Reporter<T::Sheet>,
) {
    let mut advance = |(entity, mut component, mut placement): (Entity, Mut<C>, Mut<Placement>),
                       delta: Duration| {
        let Some(player) = component.bypass_change_detection().parts().0.player() else { return };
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
    };
    if !ticks.virtual_time.is_zero() {
        usual.iter_mut().for_each(|played| advance(played, ticks.virtual_time));
    }
    for (played, clock) in others.iter_mut().filter(|(_, clock)| !ticks.of(Some(clock)).is_zero()) {
        advance(played, ticks.of(Some(clock)));
    }
}

/// Takes up what the game and any inspector have done to the subjects.
pub(crate) fn sync<T: Subject, C: Driver<T>>(
    mut entities: Query<(&mut C, &mut Placement), Changed<C>>,
) {
    entities.iter_mut().for_each(|(mut component, mut placement)| {
        let (subject, status, part) = component.bypass_change_detection().parts();
        status.sync(subject);
        let shown = (subject.frame().index(), subject.mirror(), part);
        if shown != (placement.frame, placement.is_mirrored, placement.part) {
            (placement.frame, placement.is_mirrored, placement.part) = shown;
        }
    });
}

/// Makes the new component its entity's only driver.
pub(crate) fn on_insert<T: Subject, C: Driver<T>>(mut world: DeferredWorld, context: HookContext) {
    let HookContext { entity, component_id, .. } = context;
    check_is_added::<T::Sheet>(&world, type_name::<C>());
    let frame = world.get::<C>(entity).map_or(0, |it| it.frame().index());
    let Some(mut placement) = world.get_mut::<Placement>(entity) else { return };
    placement.frame = frame;
    let old = placement.driver.replace((component_id, TypeId::of::<T::Sheet>()));
    if let Some((old, _)) = old.filter(|it| it.0 != component_id) {
        world
            .commands()
            .entity(entity)
            .queue_silenced(move |mut it: EntityWorldMut| _ = it.remove_by_id(old));
    }
}

/// Leaves the entity without slices, unless another driver has taken over.
pub(crate) fn on_remove(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut placement) = world.get_mut::<Placement>(context.entity) {
        placement.driver.take_if(|it| it.0 == context.component_id);
    }
}
