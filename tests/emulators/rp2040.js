// Usage: node rp2040.js PROGRAM PICTURES
// Runs a flash image on an emulated RP2040. Prints the cycles of what it asks to have counted, and
// writes the pictures that it sends. examples/consoles/rp2040/src/emulator.rs is the other side.

import { readFileSync, writeFileSync } from "node:fs";
import { ConsoleLogger, LogLevel, RP2040 } from "rp2040js";

const [START, STOP, PICTURE, EXIT] = [1, 2, 3, 4];
const MAX_CYCLES = 1e9;

const chip = new RP2040();
chip.logger = new ConsoleLogger(LogLevel.Error);
chip.flash.set(readFileSync(process.argv[2]));
chip.core.SP = chip.flashView.getUint32(0, true);
chip.core.PC = chip.flashView.getUint32(4, true) & ~1;

const counts = new Map();
const pictures = [];
let status;

function* listen() {
  for (let name = "", start = 0; ; ) {
    const byte = yield;
    if (byte === START) {
      start = chip.core.cycles;
    } else if (byte === STOP) {
      counts.set(name, Math.max(counts.get(name) ?? 0, chip.core.cycles - start));
      name = "";
    } else if (byte === PICTURE) {
      const length = Buffer.from([yield, yield, yield, yield]).readUint32LE();
      for (let at = 0; at < length; at++) pictures.push(yield);
    } else if (byte === EXIT) {
      status = yield;
    } else {
      name += String.fromCharCode(byte);
    }
  }
}

const listener = listen();
listener.next();
chip.uart[0].onByte = (byte) => listener.next(byte);
while (status === undefined && chip.core.cycles < MAX_CYCLES) chip.core.executeInstruction();

counts.forEach((cycles, name) => console.log(`${name}: ${cycles}`));
writeFileSync(process.argv[3], Buffer.from(pictures));
if (status !== 0) {
  console.error(status === undefined ? "the program never finished" : "the program panicked");
  process.exit(1);
}
