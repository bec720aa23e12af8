//! What an advance passed. Each is a message for systems, and an event for observers of the entity.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use tiny_atlas::generic::{Actor, AnimKey};
use tiny_atlas::{FrameId, Progress, Role, Sheet, ShownFrame};

/// An entity reached a frame that has an event, even if it was too brief to show.
///
/// ```
/// # use bevy::prelude::*;
/// # use tiny_atlas_bevy::AnimationEvent;
/// # tiny_atlas::include_atlas!("../../assets/hero.png");
/// fn sounds(mut reached: MessageReader<AnimationEvent<hero::Sheet>>) {
///     for it in reached.read() {
///         match it.event {
///             hero::Event::Footstep => info!("{} steps", it.entity),
///             hero::Event::Swing => info!("{} swings", it.entity),
///         }
///     }
/// }
/// # fn main() {}
/// ```
#[derive(Clone, EntityEvent, Message)]
#[non_exhaustive]
pub struct AnimationEvent<S: Sheet<Event: Send + Sync>> {
    /// Whose animation it is.
    pub entity: Entity,
    /// A variant of the sheet's `Event`.
    pub event: S::Event,
    /// The frame that has it, which a long update may have left already.
    pub frame: FrameId<S>,
    /// Whether a character showed that frame flipped left to right, as a mirrored facing does.
    pub is_mirrored: bool,
}

impl<S: Sheet<Event: Send + Sync + fmt::Debug>> fmt::Debug for AnimationEvent<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnimationEvent")
            .field("entity", &self.entity)
            .field("event", &self.event)
            .field("frame", &self.frame)
            .field("is_mirrored", &self.is_mirrored)
            .finish()
    }
}

/// An entity's animation started over.
#[derive(Clone, Debug, EntityEvent, Message)]
pub struct AnimationLooped<S: Sheet> {
    /// Whose animation it is.
    pub entity: Entity,
    /// How many times it did in this update.
    pub count: u64,
    sheet: PhantomData<fn() -> S>,
}

/// An entity's animation reached its end, or a queued one took over from it.
#[derive(Clone, Debug, EntityEvent, Message)]
pub struct AnimationFinished<S: Sheet> {
    /// Whose animation it was.
    pub entity: Entity,
    /// An `Anim` or a `Role`. A sheet's plugin cannot know the types of its casts.
    key: Arc<dyn Any + Send + Sync>,
    sheet: PhantomData<fn() -> S>,
}

impl<S: Sheet> AnimationFinished<S> {
    /// Which it was, if a `Player` played it: `end.anim() == Some(Anim::Attack)`.
    pub fn anim<A: AnimKey<Sheet = S> + 'static>(&self) -> Option<A> {
        self.key.downcast_ref().copied()
    }

    /// Which it was, if a `Character` of that cast played it: `end.state::<Actor>() == Some(State::Attack)`.
    pub fn state<A: Actor<Sheet = S>>(&self) -> Option<A::State> {
        self.anim::<Role<A>>().map(|role| role.state)
    }
}

#[derive(SystemParam)]
pub(crate) struct Reporter<'w, 's, S: Sheet<Event: Send + Sync>> {
    commands: Commands<'w, 's>,
    events: MessageWriter<'w, AnimationEvent<S>>,
    loops: MessageWriter<'w, AnimationLooped<S>>,
    ends: MessageWriter<'w, AnimationFinished<S>>,
}

impl<S: Sheet<Event: Send + Sync>> Reporter<'_, '_, S> {
    /// `key` is what was playing before the advance.
    pub(crate) fn report<K>(&mut self, entity: Entity, key: K, progress: Progress<K>)
    where
        K: AnimKey<Sheet = S> + Send + Sync + 'static,
    {
        for (event, frame) in progress.events_with_frames() {
            let shown: ShownFrame<S> = frame.into();
            let reached = AnimationEvent {
                entity,
                event,
                frame: shown.id(),
                is_mirrored: shown.is_mirrored(),
            };
            self.events.write(reached.clone());
            self.commands.trigger(reached);
        }
        if progress.loops() > 0 {
            let looped = AnimationLooped { entity, count: progress.loops(), sheet: PhantomData };
            self.loops.write(looped.clone());
            self.commands.trigger(looped);
        }
        if progress.finished() {
            let end = AnimationFinished { entity, key: Arc::new(key), sheet: PhantomData };
            self.ends.write(end.clone());
            self.commands.trigger(end);
        }
    }
}
