//! The crowd of 120 by agb alone, which keeps an `Object` for each, and changes its sprite only when it has to.
//! It times all but their players.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

use agb::display::object::{Object, Size, Sprite};
use agb::display::{Palette16, Rgb15};
use scene::crowd::{self, STEPS, art};
use stopwatch::{Beam, Times, timed};
use tiny_atlas::pixels::GbaObject;
use tiny_atlas::{IntSprite, Rect};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    let mut beam = Beam::start();
    with_agb::set_backdrop(&mut graphics);
    let frames = frames();
    let mut crowd = crowd::new::<120>([15, 20]);
    let mut objects = Vec::from_iter((0..120).map(|_| Object::new(&frames[0].0)));

    let mut shown = [0; 120];
    let mut times = Times::start();
    for _ in 0..STEPS {
        crowd::step(&mut crowd, 240);
        let mut frame = None;
        let graphics = &mut graphics;
        let showing = timed(|| {
            let frame = frame.insert({ graphics }.frame());
            for ((object, shown), it) in
                objects.iter_mut().zip(&mut shown).zip(crowd.sprites()).rev()
            {
                let (sprite, offsets) = &frames[it.frame.index()];
                if core::mem::replace(shown, it.frame.index()) != it.frame.index() {
                    object.set_sprite(sprite);
                }
                let [flip_x, flip_y] = it.flips();
                let position = (
                    i32::from(it.x) + offsets[usize::from(flip_x)][0],
                    i32::from(it.y) + offsets[usize::from(flip_y)][1],
                );
                object.set_pos(position).set_hflip(flip_x).set_vflip(flip_y).show(frame);
            }
        });
        times.add(showing + frame.map_or(0, |it| with_agb::commit(it, &mut beam)));
    }
    stopwatch::stop()
}

/// The same pixels as agb's converter would give them, each with its offset when upright and when flipped.
fn frames() -> &'static [(Sprite, [[i32; 2]; 2])] {
    let page = &art::PIXELS_GBA.pages()[0];
    let palettes =
        Vec::from_iter(page.palettes.iter().map(|it| Palette16::new(it.map(Rgb15)))).leak();
    let frames = page.frames.iter().zip(art::FRAMES).map(|(frame, row)| {
        let GbaObject { x, y, tile, palette, width, height, .. } =
            page.objects[usize::from(frame.first)];
        let size = Size::from_width_height(width.into(), height.into());
        let tiles =
            &page.tiles[32 * usize::from(tile)..][..usize::from(width) * usize::from(height) / 2];
        // SAFETY: the tiles lie on a word's boundary, and are as many as the size has.
        let sprite = unsafe { Sprite::new(&palettes[usize::from(palette)], tiles, size) };
        let area = Rect::new(x.into(), y.into(), width.into(), height.into());
        let placed = |is_flipped| {
            IntSprite::<art::Sheet>::EMPTY.flip_x(is_flipped).flip_y(is_flipped).place(row, area)
        };
        (sprite, [false, true].map(placed).map(|it| [it.x, it.y]))
    });
    Vec::from_iter(frames).leak()
}
