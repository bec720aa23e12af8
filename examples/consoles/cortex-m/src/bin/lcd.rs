//! Draws 64 sprites on 320×240 through a buffer of four rows. A file stands in for the display.

#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hprintln, nr, syscall};
use scene::BACKGROUND;
use scene::crowd::{self, STEPS, art};
use tiny_atlas::{Canvas, SizeError};

const ROWS: usize = 4;
const RAM: core::ops::Range<usize> = 0x2000_0000..0x2000_2000;
const UNTOUCHED: u32 = 0xcccc_cccc;

#[cortex_m_rt::entry]
fn main() -> ! {
    let result = run();
    hprintln!("RAM used, stack included: {} bytes", ram_used());
    exit(result.is_ok())
}

#[inline(never)]
fn run() -> Result<(), SizeError> {
    let mut crowd = crowd::new::<64>([20, 60]);
    (0..STEPS).for_each(|_| crowd::step(&mut crowd, 320));

    // One picture from each format of pixels.
    let display = Display::open();
    let mut strip = [0; 320 * ROWS * 2];
    for is_indexed in [false, true] {
        for top in (0..240).step_by(ROWS) {
            let mut canvas = Canvas::rgb565_be(&mut strip, 320, ROWS as u32)?.at(0, top);
            canvas.clear(BACKGROUND);
            match is_indexed {
                false => crowd.draw(&mut canvas, &art::PIXELS_RGB565)?,
                true => crowd.draw(&mut canvas, &art::PIXELS_INDEXED8)?,
            }
            display.send(&strip);
        }
    }
    Ok(())
}

/// `screen.raw` on the debugger's machine.
struct Display(usize);

impl Display {
    fn open() -> Self {
        let name = c"screen.raw";
        // SAFETY: the name ends in a zero, and outlives the call.
        Self(unsafe { syscall!(OPEN, name.as_ptr(), nr::open::W_TRUNC_BINARY, name.count_bytes()) })
    }

    fn send(&self, bytes: &[u8]) {
        // SAFETY: the debugger reads only these bytes.
        unsafe { syscall!(WRITE, self.0, bytes.as_ptr(), bytes.len()) };
    }
}

/// All of RAM but what still holds the paint that cortex-m-rt gave the stack.
fn ram_used() -> usize {
    // SAFETY: these are words of RAM, read as plain numbers.
    let is_untouched =
        |&address: &usize| unsafe { (address as *const u32).read_volatile() } == UNTOUCHED;
    RAM.len()
        - 4 * RAM.step_by(4).skip_while(|it| !is_untouched(it)).take_while(is_untouched).count()
}

fn exit(is_success: bool) -> ! {
    loop {
        debug::exit(if is_success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(false)
}
