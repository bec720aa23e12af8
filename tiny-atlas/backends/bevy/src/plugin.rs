//! Adding a sheet to an app.

use std::marker::PhantomData;

use bevy_app::{AnimationSystems, App, FixedPreUpdate, Plugin, PostUpdate, PreUpdate};
use bevy_asset::AssetEventSystems;
use bevy_camera::CameraUpdateSystems;
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::ScheduleSystem;
use bevy_image::ImageSampler;
use bevy_sprite::SpriteSystems;
use bevy_transform::TransformSystems;
use tiny_atlas::__private::{KeyVisitor, Named};
use tiny_atlas::generic::{Actor, AnimKey, FontKey, LevelKey, SliceKey};
use tiny_atlas::{Character, FrameId, Player, Sheet};

use crate::clock::{self, Ticks};
use crate::driver::{self, Driver};
use crate::follow::{self, SliceFinders};
use crate::images::{SheetImages, load_pages};
use crate::placement::Placement;
use crate::{
    AnimationEvent, AnimationFinished, AnimationLooped, AtlasImage, AtlasLevel, AtlasSprite,
    AtlasText, Clock, DollLayer, Flash, FollowSlice, LevelLayer, LevelObject, Subject, doll, flash,
    level, material, sprite, text,
};

/// Plays and shows the art of sheet `S`. Add one for each sheet.
///
/// It needs only `MinimalPlugins`. Where there are no images, it decodes none, and the rest works the same.
///
/// ```
/// # use bevy::prelude::*;
/// # use tiny_atlas_bevy::SheetPlugin;
/// # tiny_atlas::include_atlas!("../../assets/hero.png");
/// fn add_art(app: &mut App) {
///     app.add_plugins(SheetPlugin::<hero::Sheet>::new().with_sampler(bevy::image::ImageSampler::nearest()));
/// }
/// # fn main() {}
/// ```
#[derive(Clone, Debug)]
pub struct SheetPlugin<S> {
    sampler: ImageSampler,
    reload: Option<fn() -> bool>,
    sheet: PhantomData<fn() -> S>,
}

impl<S: Sheet> SheetPlugin<S> {
    /// With the app's default sampler, and no hot reload.
    pub const fn new() -> Self {
        Self { sampler: ImageSampler::Default, reload: None, sheet: PhantomData }
    }

    /// Gives this sheet a sampler of its own, such as `ImageSampler::nearest()` for pixel art.
    #[must_use]
    pub fn with_sampler(self, sampler: ImageSampler) -> Self {
        Self { sampler, ..self }
    }

    /// Takes up saved art in a running app. Give it the `reload` function of the sheet's module, which the
    /// macro's option `reload` adds.
    #[must_use]
    pub fn with_reload(self, reload: fn() -> bool) -> Self {
        Self { reload: Some(reload), ..self }
    }
}

impl<S: Sheet> Default for SheetPlugin<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Sheet<Event: Send + Sync>> Plugin for SheetPlugin<S> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<SharedPlugin>() {
            app.add_plugins(SharedPlugin);
        }
        if let Some(reload) = self.reload {
            app.add_systems(PreUpdate, (move || _ = reload()).before(AtlasSystems::Advance));
        }
        app.insert_resource(SheetImages::<S>::new(self.sampler.clone()))
            .add_message::<AnimationEvent<S>>()
            .add_message::<AnimationLooped<S>>()
            .add_message::<AnimationFinished<S>>()
            .add_systems(PostUpdate, load_pages::<S>.in_set(Step::Load))
            .add_systems(PostUpdate, (sprite::show::<S>, material::show::<S>).in_set(Step::Paint));
        #[cfg(feature = "ui")]
        app.add_systems(PostUpdate, crate::node::show::<S>.in_set(Step::Paint));
        let mut keys = Keys(app);
        keys.subject::<FrameId<S>>();
        S::visit_keys(&mut keys);
    }
}

/// When the plugins do their work, for ordering yours and for run conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
#[non_exhaustive]
pub enum AtlasSystems {
    /// Advances each player by its [`Clock`], and reports what it passed: in `PreUpdate`, for a fixed clock in
    /// `FixedPreUpdate`, and for one that is advanced by hand in `PostUpdate`.
    Advance,
    /// In `PostUpdate`: sets sprites and UI images, moves what follows a slice, and fills in levels.
    Show,
}

/// The parts of those, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
enum Step {
    Tick,
    Advance,
    Load,
    /// Levels and dolls spawn and set subjects.
    Spawn,
    Sync,
    Paint,
    /// A level's chunks, once the cameras are known.
    Stream,
}

/// Adds what each of a sheet's types needs. A scene can then have any of them.
struct Keys<'a>(&'a mut App);

impl Keys<'_> {
    fn subject<T: Subject>(&mut self) {
        self.driver::<T, AtlasSprite<T>>();
        self.driver::<T, AtlasImage<T>>();
        #[cfg(feature = "ui")]
        self.driver::<T, crate::AtlasNode<T>>();
    }

    fn driver<T: Subject, C: Driver<T>>(&mut self) {
        self.0
            .register_type::<C>()
            .add_systems(PostUpdate, driver::sync::<T, C>.in_set(Step::Sync));
        if !T::IS_STILL {
            add_to_each_clock(self.0, || driver::advance::<T, C>);
        }
    }
}

impl<S: Sheet<Event: Send + Sync>> KeyVisitor<S> for Keys<'_> {
    fn anim<A: AnimKey<Sheet = S> + Named>(&mut self) {
        self.subject::<Player<A>>();
    }

    fn slice<K: SliceKey<Sheet = S> + Named>(&mut self) {
        self.0.world_mut().resource_mut::<SliceFinders>().add::<K>();
    }

    fn font<F: FontKey<Sheet = S> + Named>(&mut self) {
        self.0
            .insert_resource(text::Typesetter::new::<F>())
            .add_systems(PostUpdate, text::show::<S>.in_set(Step::Paint));
        #[cfg(feature = "ui")]
        self.0.add_systems(PostUpdate, crate::node::show_text::<S>.in_set(Step::Paint));
    }

    fn actor<A: Actor<Sheet = S, State: Named, Facing: Named> + Named>(&mut self) {
        self.subject::<Character<A>>();
        self.0
            .register_type::<DollLayer<A>>()
            .add_systems(PostUpdate, doll::follow::<A>.in_set(Step::Spawn));
    }

    fn level<L: LevelKey<Sheet = S, Layer: Named, Kind: Send + Sync> + Named>(&mut self) {
        self.0
            .register_type::<AtlasLevel<L>>()
            .register_type::<LevelLayer<L>>()
            .register_type::<LevelObject<L>>()
            .register_type::<level::Chunk>()
            .add_systems(
                PostUpdate,
                (level::spawn::<L>.in_set(Step::Spawn), level::stream::<L>.in_set(Step::Stream)),
            );
        add_to_each_clock(self.0, || level::advance::<L>);
    }
}

fn add_to_each_clock<M, F: IntoScheduleConfigs<ScheduleSystem, M>>(
    app: &mut App,
    system: impl Fn() -> F,
) {
    for schedule in [PreUpdate.intern(), FixedPreUpdate.intern(), PostUpdate.intern()] {
        app.add_systems(schedule, system().in_set(Step::Advance));
    }
}

/// What all sheets share.
struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        for schedule in [PreUpdate.intern(), FixedPreUpdate.intern(), PostUpdate.intern()] {
            app.configure_sets(
                schedule,
                (Step::Tick, Step::Advance).chain().in_set(AtlasSystems::Advance),
            );
        }
        let show = AtlasSystems::Show
            .after(AtlasSystems::Advance)
            .before(AssetEventSystems)
            .before(SpriteSystems::ComputeSlices)
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::CalculateBounds)
            .before(VisibilitySystems::VisibilityPropagate);
        let steps =
            (Step::Load, Step::Spawn, Step::Sync, Step::Paint).chain().in_set(AnimationSystems);
        let stream = Step::Stream.after(Step::Paint).after(CameraUpdateSystems);
        let hide = follow::hide
            .after(VisibilitySystems::VisibilityPropagate)
            .before(VisibilitySystems::CheckVisibility);
        app.init_resource::<Ticks>()
            .init_resource::<SliceFinders>()
            .register_type::<AtlasText>()
            .register_type::<Clock>()
            .register_type::<Flash>()
            .register_type::<FollowSlice>()
            .register_type::<Placement>()
            .configure_sets(PostUpdate, (show, (steps, stream).in_set(AtlasSystems::Show)))
            .add_systems(PreUpdate, clock::tick_update.in_set(Step::Tick))
            .add_systems(FixedPreUpdate, clock::tick_fixed.in_set(Step::Tick))
            .add_systems(
                PostUpdate,
                (
                    clock::tick_by_hand.in_set(Step::Tick),
                    (clock::settle, text::place).in_set(Step::Load),
                    hide,
                ),
            )
            .add_systems(
                PostUpdate,
                follow::follow_slices
                    .after(Step::Paint)
                    .before(Step::Stream)
                    .in_set(AtlasSystems::Show)
                    .in_set(AnimationSystems),
            );
        add_to_each_clock(app, || flash::advance);
    }
}
