//! Adding a sheet to an app.

use std::marker::PhantomData;

use bevy_app::{AnimationSystems, App, Plugin, PostUpdate, PreUpdate};
use bevy_asset::AssetEventSystems;
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_image::ImageSampler;
use bevy_transform::TransformSystems;
use tiny_atlas::Sheet;

use crate::drivers::{ADVANCE, Drivers, SHOW, run};
use crate::follow::follow_slices;
use crate::images::{SheetImages, load_pages};
use crate::placement::Placement;
use crate::{AnimationEvent, AnimationFinished, AnimationLooped, FollowSlice};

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
            .add_systems(
                PostUpdate,
                load_pages::<S>.in_set(AtlasSystems::Show).before(run::<SHOW>),
            );
    }
}

/// When the plugins do their work, for ordering yours and for run conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
#[non_exhaustive]
pub enum AtlasSystems {
    /// In `PreUpdate`: advances every player by `Time<Virtual>`, and reports what it passed.
    Advance,
    /// In `PostUpdate`: sets sprites and UI images, and moves what follows a slice.
    Show,
}

/// What all sheets share.
struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        let show = AtlasSystems::Show
            .in_set(AnimationSystems)
            .before(AssetEventSystems)
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::CalculateBounds)
            .before(VisibilitySystems::VisibilityPropagate);
        app.init_resource::<Drivers>()
            .register_type::<FollowSlice>()
            .register_type::<Placement>()
            .configure_sets(PostUpdate, show)
            .add_systems(PreUpdate, run::<ADVANCE>.in_set(AtlasSystems::Advance))
            .add_systems(
                PostUpdate,
                (run::<SHOW>, follow_slices).chain().in_set(AtlasSystems::Show),
            );
    }
}
