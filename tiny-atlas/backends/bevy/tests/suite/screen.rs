//! Bevy's renderer, without a window.

use std::time::{Duration, Instant};

use bevy::camera::{CompositingSpace, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use tiny_atlas::Canvas;
use tiny_atlas_bevy::SheetPlugin;
use tiny_atlas_conformance::{BACKGROUND, sheet};

pub(crate) const SIZE: [u32; 2] = [512, 256];

pub(crate) struct Screen {
    pub(crate) app: App,
    pub(crate) target: Handle<Image>,
}

#[derive(Resource)]
struct Picture(Vec<u8>);

impl Screen {
    /// Its clock stands still, and its top left corner is the world's origin.
    pub(crate) fn new(space: CompositingSpace) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(ImagePlugin::default_nearest());
        let mut app = App::new();
        app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>())
            .add_plugins((
                SheetPlugin::<sheet::Sheet>::new(),
                SheetPlugin::<crate::art::Sheet>::new(),
            ))
            .insert_resource(ClearColor(Color::srgb_u8(
                BACKGROUND[0],
                BACKGROUND[1],
                BACKGROUND[2],
            )))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        let mut image =
            Image::new_target_texture(SIZE[0], SIZE[1], TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        app.world_mut().spawn((
            (Camera2d, IsDefaultUiCamera, RenderTarget::from(target.clone())),
            (Msaa::Off, Tonemapping::None, space),
            Transform::from_xyz(SIZE[0] as f32 / 2.0, SIZE[1] as f32 / -2.0, 0.0),
        ));
        Self { app, target }
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    /// Asserts that each channel is within `levels` of what `draw` paints. Both pictures are saved.
    #[track_caller]
    pub(crate) fn assert_shows(
        &mut self,
        name: &str,
        levels: u8,
        draw: impl FnOnce(&mut Canvas<'_>),
    ) {
        let mut expected = BACKGROUND.repeat((SIZE[0] * SIZE[1]) as usize);
        draw(&mut Canvas::rgba8(&mut expected, SIZE[0], SIZE[1]).unwrap());
        let actual = self.read();
        let folder = env!("CARGO_TARGET_TMPDIR");
        for (kind, bytes) in [("canvas", &expected), ("bevy", &actual)] {
            let mut image = tiny_atlas_build::Image::new(SIZE.map(|it| it as u16));
            image.pixels_mut().as_flattened_mut().copy_from_slice(bytes);
            std::fs::write(format!("{folder}/{name}-{kind}.png"), image.to_png()).unwrap();
        }
        let wrong = expected.iter().zip(&actual).position(|(a, b)| a.abs_diff(*b) > levels);
        let pixel = wrong.map(|at| [at as u32 / 4 % SIZE[0], at as u32 / 4 / SIZE[0]]);
        assert_eq!(pixel, None, "see {folder}/{name}-*.png");
    }

    fn read(&mut self) -> Vec<u8> {
        // Bevy's shaders are assets, which take some updates to load.
        (0..10).for_each(|_| self.app.update());
        let keep = |done: On<ReadbackComplete>, mut commands: Commands| {
            commands.insert_resource(Picture(done.data.clone()))
        };
        self.app.world_mut().spawn(Readback::texture(self.target.clone())).observe(keep);
        let start = Instant::now();
        loop {
            self.app.update();
            let picture = self.app.world_mut().remove_resource::<Picture>();
            match picture.filter(|it| it.0.chunks(4).any(|pixel| pixel != &it.0[..4])) {
                Some(picture) => return picture.0,
                None => assert!(start.elapsed() < Duration::from_secs(60), "nothing was drawn"),
            }
        }
    }
}
