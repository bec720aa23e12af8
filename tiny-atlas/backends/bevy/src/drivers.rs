//! The systems for each type of component that a game spawns.
//!
//! A sheet's plugin cannot name the types of its animations and casts. So a type's systems are made when
//! it is first inserted, and two systems of the plugin's run them all.

use std::any::{TypeId, type_name};
use std::collections::HashSet;
use std::ops::DerefMut;

use bevy_ecs::component::Mutable;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::GetTypeRegistration;

use crate::Subject;
use crate::advance::advance;
use crate::images::SheetImages;
use crate::placement::Placement;

/// A component that holds a subject, and drives one of Bevy's.
pub(crate) trait Driver<T: Subject>:
    Component<Mutability = Mutable> + DerefMut<Target = T> + GetTypeRegistration
{
    /// The system that keeps Bevy's component up to date.
    fn show() -> BoxedSystem;
}

pub(crate) const ADVANCE: usize = 0;
pub(crate) const SHOW: usize = 1;

#[derive(Default, Resource)]
pub(crate) struct Drivers {
    known: HashSet<TypeId>,
    stages: [Vec<BoxedSystem>; 2],
}

pub(crate) fn run<const STAGE: usize>(world: &mut World) {
    let mut systems = std::mem::take(&mut world.resource_mut::<Drivers>().stages[STAGE]);
    for system in &mut systems {
        if let Err(error) = system.run_without_applying_deferred((), world) {
            log::error!(
                "animations cannot be played: {error}; add `MinimalPlugins` or `DefaultPlugins`"
            );
        }
    }
    // Only now do observers run, so that they find every entity advanced.
    systems.iter_mut().for_each(|system| system.apply_deferred(world));
    // One may have spawned a new type meanwhile.
    world.resource_mut::<Drivers>().stages[STAGE].splice(..0, systems);
}

/// Makes the new component its entity's only driver.
pub(crate) fn on_insert<T: Subject, C: Driver<T>>(mut world: DeferredWorld, context: HookContext) {
    let HookContext { entity, component_id, .. } = context;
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
    if !world.get_resource::<Drivers>().is_some_and(|it| it.known.contains(&TypeId::of::<C>())) {
        world.commands().queue(add_systems::<T, C>);
    }
}

/// Leaves the entity without slices, unless another driver has taken over.
pub(crate) fn on_remove(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut placement) = world.get_mut::<Placement>(context.entity) {
        placement.driver.take_if(|it| it.0 == context.component_id);
    }
}

fn add_systems<T: Subject, C: Driver<T>>(world: &mut World) {
    if !world.get_resource_or_init::<Drivers>().known.insert(TypeId::of::<C>()) {
        return;
    }
    if !world.contains_resource::<SheetImages<T::Sheet>>() {
        let sheet = type_name::<T::Sheet>();
        log::error!(
            "nothing of `{sheet}` can be shown: add `SheetPlugin::<{sheet}>::new()` to the app first"
        );
        return;
    }
    if let Some(registry) = world.get_resource::<AppTypeRegistry>() {
        registry.write().register::<C>();
    }
    let advance: BoxedSystem = Box::new(IntoSystem::into_system(advance::<T, C>));
    let systems = [(SHOW, C::show()), (ADVANCE, advance)];
    for (stage, mut system) in systems.into_iter().filter(|it| it.0 == SHOW || !T::IS_STILL) {
        system.initialize(world);
        world.resource_mut::<Drivers>().stages[stage].push(system);
    }
}
