//! Whole frames beside SDL: a level of three layers and 100 characters, at 480×270 and on 1920×1080.
//!
//! Both are handed the same sprites, and SDL gets frames that were enlarged beforehand.

use benchmarks::art::{Art, Scene};
use benchmarks::peers::Peer;
use benchmarks::peers::sdl::{Sdl, Way};
use benchmarks::{race_all, report, time};
use tiny_atlas::storage::Slot;
use tiny_atlas::{Batch, Canvas, Filter, IntSprite, LevelView, Sprite, Transform};
use world::fighter::{Actor, Facing, State};
use world::levels::Level;

tiny_atlas::include_atlas!("$OUT_DIR/world.png", pixels = rgba8);

const SIZE: [u32; 2] = [480, 270];
const CAMERA: [i16; 2] = [-203, -117];

fn main() {
    let sdl = [2, 3].map(Sdl::load);
    let mut random = fastrand::Rng::with_seed(1);
    let characters = Vec::from_iter((0..100).map(|_| {
        let actor = [Actor::KnightBody, Actor::Goblin, Actor::Slime][random.usize(..3)];
        let mut character = actor
            .character(State::Walk, [Facing::Down, Facing::Up, Facing::Right][random.usize(..3)]);
        character.advance_micros(random.u32(..1_000_000));
        character.int_sprite().at(
            random.i16(..).rem_euclid(480) - CAMERA[0],
            random.i16(..).rem_euclid(270) - CAMERA[1],
        )
    }));
    for (zoom, size) in [(1, "480×270"), (4, "1920×1080")] {
        let mut ints = Batch::new(vec![IntSprite::EMPTY; 2000]);
        ints.set_offset(CAMERA[0], CAMERA[1]);
        ints.set_zoom(zoom);
        let mut floats = Batch::new(vec![Sprite::EMPTY; 2000]);
        let camera = Transform::translation(CAMERA[0].into(), CAMERA[1].into()).scale(zoom.into());
        floats.set_transform(camera);
        let pixels = SIZE.map(|it| it * u32::from(zoom));
        fill(&mut ints, &characters, pixels);
        fill(&mut floats, &characters, pixels);
        let art = Art::from_page(
            world::PNG,
            &tiny_atlas_build::Sheet::open(concat!(env!("OUT_DIR"), "/world.png")).unwrap().pages()
                [0]
            .text,
        );
        let scene = on_screen(&floats, &art, pixels);
        let cuts = Vec::from_iter(art.cuts().iter().map(|it| it.enlarged(zoom.into())));

        let mut all = vec![
            Peer {
                name: "integer sprites".into(),
                draw: Box::new(|screen| {
                    ints.draw(&mut canvas(screen, pixels), &world::PIXELS).unwrap()
                }),
            },
            Peer {
                name: "float sprites".into(),
                draw: Box::new(|screen| {
                    floats.draw(&mut canvas(screen, pixels), &world::PIXELS).unwrap()
                }),
            },
        ];
        all.extend(sdl.iter().map(|it| it.peer(Way::KeyedRle, &scene, &cuts)));
        let mut screens = vec![scene.screen(); all.len()];
        all.iter_mut().zip(&mut screens).for_each(|(peer, screen)| (peer.draw)(screen));
        for (peer, screen) in all.iter().zip(&screens) {
            assert!(
                screen.iter().zip(&screens[0]).all(|(a, b)| a << 8 == b << 8),
                "{} drew another picture",
                peer.name
            );
        }
        let runners = all
            .iter_mut()
            .zip(&mut screens)
            .map(|(peer, screen)| move || time(|| (peer.draw)(screen)));
        let times = race_all(&mut Vec::from_iter(runners));
        let best = if times[2] < times[3] { 2 } else { 3 };
        for ours in 0..2 {
            report(
                &format!("{} sprites on {size}, {}", scene.batch.len(), all[ours].name),
                1,
                times[ours],
                &all[best].name,
                times[best],
            );
        }
    }
}

fn fill<P: Slot<Sheet = world::Sheet> + From<IntSprite<world::Sheet>>>(
    batch: &mut Batch<Vec<P>>,
    characters: &[IntSprite<world::Sheet>],
    [width, height]: [u32; 2],
) {
    batch.push_level(LevelView::new(Level::Land), width, height).unwrap();
    characters.iter().for_each(|&it| batch.push(it.into()).unwrap());
}

fn canvas(screen: &mut [u32], [width, height]: [u32; 2]) -> Canvas<'_> {
    Canvas::rgba8(bytemuck::cast_slice_mut(screen), width, height).unwrap()
}

/// The same sprites, each by the middle of its canvas on the screen.
fn on_screen(batch: &Batch<Vec<Sprite<world::Sheet>>>, art: &Art, size: [u32; 2]) -> Scene {
    let mut placed = Batch::new(Vec::with_capacity(batch.len()));
    for sprite in batch.iter() {
        let (row, [left, top, ..]) = (sprite.frame.row(), sprite.bounds());
        let middle = [
            left - f32::from(row.local_x) + f32::from(row.canvas_width) / 2.0,
            top - f32::from(row.local_y) + f32::from(row.canvas_height) / 2.0,
        ];
        let [x, y] = batch.transform().apply(middle);
        placed
            .push(Sprite::new(art.atlas.frame_at(sprite.frame.index()).unwrap()).at(x, y))
            .unwrap();
    }
    Scene { batch: placed, size, filter: Filter::Nearest }
}
