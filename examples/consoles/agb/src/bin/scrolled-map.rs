//! The valley's scrolling by agb alone: its converter, a 16-bit tile for each cell, and `InfiniteScrolledMap`.

#![no_std]
#![no_main]

use agb::display::Priority;
use agb::display::tiled::{
    InfiniteScrolledMap, PartialUpdateStatus, RegularBackground, RegularBackgroundSize, TileFormat,
    TileSetting,
};
use agb::fixnum::Vector2D;
use scene::valley::{self, SCROLLING};
use stopwatch::{Beam, Times, timed};

const COLUMNS: usize = 168;
const ROWS: usize = 22;

agb::include_background_gfx!(mod converted, TILES => deduplicate "../scene/valley/valley-tiles.png");
/// Each cell of each layer, from the lowest: 0, or 1 more than its tile.
static CONVERTED_CELLS: [[u16; COLUMNS * ROWS]; 3] =
    include!(concat!(env!("OUT_DIR"), "/cells.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    let mut beam = Beam::start();
    graphics.set_background_palettes(converted::PALETTES);
    let mut maps = [Priority::P3, Priority::P2, Priority::P1].map(|priority| {
        let size = RegularBackgroundSize::Background32x32;
        InfiniteScrolledMap::new(RegularBackground::new(priority, size, TileFormat::FourBpp))
    });
    let empty = with_agb::empty_commit(&mut graphics, &mut beam);
    let mut times = Times::start();
    for tick in 0..SCROLLING {
        let mut frame = graphics.frame();
        let [x, y] = valley::camera(tick);
        let showing = timed(|| {
            for ((map, cells), x) in maps.iter_mut().zip(&CONVERTED_CELLS).zip([x / 2, x, x]) {
                let tile = |at| (&converted::TILES.tiles, setting(cells, at));
                while map.set_scroll_pos((x, y), tile) != PartialUpdateStatus::Done {}
                map.show(&mut frame);
            }
        });
        times.add(showing + with_agb::commit(frame, &mut beam) - empty);
    }
    stopwatch::stop()
}

fn setting(cells: &[u16], at: Vector2D<i32>) -> TileSetting {
    match cells.get(at.y as usize * COLUMNS + at.x as usize) {
        None | Some(0) => TileSetting::BLANK,
        Some(&tile) => converted::TILES.tile_settings[usize::from(tile) - 1],
    }
}
