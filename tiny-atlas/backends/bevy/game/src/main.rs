//! A knight among monsters, in the example game's levels. Run with the arrows, and swing with space.

mod fight;
mod hud;
mod room;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use tiny_atlas_bevy::SheetPlugin;

tiny_atlas::include_atlas!("$OUT_DIR/art.png", reload = cfg(feature = "reload"));

const ZOOM: f32 = 3.0;
/// In pixels of the art.
const VIEW: Vec2 = Vec2::new(320.0, 180.0);

fn main() -> AppExit {
    let window =
        Window { title: "knight".into(), resolution: (VIEW * ZOOM).as_uvec2().into(), ..default() };
    App::new()
        .add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: Some(window), ..default() })
                .set(ImagePlugin::default_nearest()),
        )
        .add_plugins(SheetPlugin::<art::Sheet>::new().with_reload(art::reload))
        .add_plugins((room::plugin, fight::plugin, hud::plugin))
        .insert_resource(UiScale(ZOOM))
        .run()
}
