//! Bevy's renderer, without a window.

use std::time::{Duration, Instant};

use bevy::camera::{CompositingSpace, RenderTarget};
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
pub(crate) const HALF: f32 = 256.0;

pub(crate) struct Screen {
    pub(crate) app: App,
    pub(crate) target: Handle<Image>,
    pub(crate) camera: Entity,
}

#[derive(Resource)]
struct Picture(Vec<[u8; 4]>);

impl Screen {
    /// Its camera blends as the canvas does.
    pub(crate) fn blending_in_srgb() -> Self {
        let mut screen = Self::new();
        screen.app.world_mut().entity_mut(screen.camera).insert(CompositingSpace::Srgb);
        screen
    }

    pub(crate) fn new() -> Self {
        Self::with(())
    }

    /// With a default `Camera2d`. Its clock stands still, and its top left corner is the world's origin.
    pub(crate) fn with<M>(more: impl bevy::app::Plugins<M>) -> Self {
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
                SheetPlugin::<crate::hero::Sheet>::new(),
            ))
            .add_plugins(more)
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
        let camera = app
            .world_mut()
            .spawn((
                (Camera2d, IsDefaultUiCamera, RenderTarget::from(target.clone())),
                Transform::from_xyz(SIZE[0] as f32 / 2.0, SIZE[1] as f32 / -2.0, 0.0),
            ))
            .id();
        Self { app, target, camera }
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
        assert_agree(name, levels, expected.as_chunks().0, &self.read());
    }

    /// Asserts that the left half shows what the right one does, which is not nothing.
    #[track_caller]
    pub(crate) fn assert_halves_agree(&mut self, name: &str, levels: u8) {
        let picture = self.read();
        let swapped = picture
            .chunks(SIZE[0] as usize)
            .flat_map(|row| row[HALF as usize..].iter().chain(&row[..HALF as usize]));
        assert_agree(name, levels, &Vec::from_iter(swapped.copied()), &picture);
    }

    /// The picture, once anything has been drawn.
    pub(crate) fn read(&mut self) -> Vec<[u8; 4]> {
        // Bevy's shaders are assets, which take some updates to load.
        (0..10).for_each(|_| self.app.update());
        let keep = |done: On<ReadbackComplete>, mut commands: Commands| {
            commands.insert_resource(Picture(done.data.as_chunks().0.into()))
        };
        let reader =
            self.app.world_mut().spawn(Readback::texture(self.target.clone())).observe(keep).id();
        let start = Instant::now();
        loop {
            self.app.update();
            let picture = self.app.world_mut().remove_resource::<Picture>();
            if let Some(Picture(picture)) =
                picture.filter(|it| it.0.iter().any(|&it| it != BACKGROUND && it[3] != 0))
            {
                self.app.world_mut().despawn(reader);
                return picture;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "nothing was drawn");
        }
    }
}

#[track_caller]
pub(crate) fn assert_agree(name: &str, levels: u8, expected: &[[u8; 4]], actual: &[[u8; 4]]) {
    let folder = env!("CARGO_TARGET_TMPDIR");
    for (kind, pixels) in [("expected", expected), ("bevy", actual)] {
        let mut image = tiny_atlas_build::Image::new(SIZE.map(|it| it as u16));
        image.pixels_mut().copy_from_slice(pixels);
        std::fs::write(format!("{folder}/{name}-{kind}.png"), image.to_png()).unwrap();
    }
    let differs =
        |(a, b): (&[u8; 4], &[u8; 4])| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > levels);
    let wrong = expected
        .iter()
        .zip(actual)
        .position(differs)
        .map(|at| ([at as u32 % SIZE[0], at as u32 / SIZE[0]], expected[at], actual[at]));
    assert_eq!(wrong, None, "see {folder}/{name}-*.png");
}

/// A place on the screen, in which y points down.
pub(crate) fn placed([x, y]: [f32; 2]) -> Transform {
    Transform::from_xyz(x, -y, 0.0)
}

/// The same for the user interface.
pub(crate) fn node([x, y]: [f32; 2]) -> Node {
    Node { position_type: PositionType::Absolute, left: px(x), top: px(y), ..default() }
}
