//! Large frames that keep changing, then turns, swaps and fades. It times each commit.

#![no_std]
#![no_main]

use scene::show::{self, TICKS, art};
use stopwatch::{Times, timed, wait_for_blank};
use tiny_atlas_gba::{Hardware, Objects, Ranges};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    rom::start();
    // SAFETY: this is a Game Boy Advance, and nothing else uses its objects.
    let mut objects = Objects::new(Ranges::ALL);
    let mut hardware = unsafe { Hardware::new() };
    let mut times = Times::start();
    for tick in 0..TICKS {
        for act in show::acts(tick) {
            objects.set_effects(act.effects());
            act.batch().draw(&mut objects, &art::PIXELS).expect("the show fits the hardware");
        }
        wait_for_blank();
        times.add(timed(|| objects.commit(&mut hardware)));
    }
    stopwatch::stop()
}
