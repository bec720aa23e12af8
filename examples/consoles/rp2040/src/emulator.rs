//! Talking to the emulator, which watches the first serial port.

const DATA: usize = 0x4003_4000;
const START: u8 = 1;
const STOP: u8 = 2;
const PICTURE: u8 = 3;
const EXIT: u8 = 4;

fn send(byte: u8) {
    // SAFETY: this is the port's data register, and no Rust value's address.
    unsafe { (DATA as *mut u32).write_volatile(byte.into()) }
}

/// Has the emulator count the cycles of `work`. Of several counts with one name, it keeps the highest.
#[inline(never)]
pub fn count(name: &str, work: &mut dyn FnMut()) {
    name.bytes().for_each(send);
    send(START);
    work();
    send(STOP);
}

/// Adds bytes to the emulator's file of pictures.
pub fn show(bytes: &[u8]) {
    send(PICTURE);
    (bytes.len() as u32).to_le_bytes().iter().chain(bytes).copied().for_each(send);
}

pub fn exit(is_success: bool) -> ! {
    loop {
        [EXIT, (!is_success).into()].into_iter().for_each(send);
    }
}
