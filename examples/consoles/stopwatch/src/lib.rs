//! Counts a Game Boy Advance's cycles, for the emulator's harness to read.

#![no_std]

const LINE: usize = 0x0400_0006;
const TIMER: usize = 0x0400_0104;
const BEAM_TIMER: usize = 0x0400_0108;
const BLANK_COUNTER: usize = 0x0400_010c;
/// Turns the timer on, with a tick for each 64 cycles.
const TIMER_ON: u32 = (1 << 7 | 1) << 16;
/// Turns a timer on, with a tick each time the one before it comes round.
const COUNTER_ON: u32 = (1 << 7 | 1 << 2) << 16;
const CYCLES_PER_TICK: u32 = 64;
const TICKS_PER_FRAME: u16 = 4389;
/// Where the harness looks: the end of the external RAM, which these programs do not reach.
const RESULTS: usize = 0x0203_fff0;

fn read(address: usize) -> u16 {
    // SAFETY: each address above is the console's own, aligned, and no Rust value's.
    unsafe { (address as *const u16).read_volatile() }
}

fn write(address: usize, value: u32) {
    // SAFETY: as for `read`.
    unsafe { (address as *mut u32).write_volatile(value) }
}

/// Leaves the harness the first of some times, and the mean and the worst of the others.
pub struct Times {
    count: u32,
    sum: u32,
    worst: u32,
}

impl Times {
    /// Starts the clock.
    pub fn start() -> Self {
        write(TIMER, TIMER_ON);
        Self { count: 0, sum: 0, worst: 0 }
    }

    /// Counts a frame that took so many `cycles`.
    pub fn add(&mut self, cycles: u32) {
        match (self.sum + cycles).checked_div(self.count) {
            None => write(RESULTS, cycles),
            Some(mean) => {
                self.sum += cycles;
                self.worst = self.worst.max(cycles);
                write(RESULTS + 4, mean);
                write(RESULTS + 8, self.worst);
            }
        }
        self.count += 1;
    }
}

/// How many cycles `work` takes.
#[inline(never)]
pub fn timed(work: impl FnOnce()) -> u32 {
    let start = read(TIMER);
    work();
    u32::from(read(TIMER).wrapping_sub(start)) * CYCLES_PER_TICK
}

/// Waits for the start of the next vertical blank.
pub fn wait_for_blank() {
    while read(LINE) >= 160 {}
    while read(LINE) < 160 {}
}

/// Knows where the display is within its frame.
pub struct Beam {
    /// The count of vertical blanks at the last mark.
    marked: u16,
}

impl Beam {
    /// Waits for a vertical blank, and starts a timer that comes round at each one, and another that counts those.
    pub fn start() -> Self {
        wait_for_blank();
        write(BEAM_TIMER, TIMER_ON | u32::from(TICKS_PER_FRAME.wrapping_neg()));
        write(BLANK_COUNTER, COUNTER_ON);
        Self { marked: u16::MAX }
    }

    /// Notes the frame that it is now, and gives the cycles since that frame's vertical blank started.
    pub fn mark(&mut self) -> u32 {
        self.marked = read(BLANK_COUNTER);
        u32::from(read(BEAM_TIMER).wrapping_add(TICKS_PER_FRAME)) * CYCLES_PER_TICK
    }

    /// Whether a vertical blank has started since the last mark.
    pub fn has_passed_blank(&self) -> bool {
        read(BLANK_COUNTER) != self.marked
    }
}

/// Leaves the screen as it is.
pub fn stop() -> ! {
    loop {
        read(LINE);
    }
}
