// The preview page against the runtime: its Rust compiles, and its time, its text and its levels are the runtime's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { open, out, preview } from "./open.js";

const user = `${out}/user`;
mkdirSync(user, { recursive: true });

/** What a program of these items and statements prints, as JSON. */
function printed(items, statements) {
  cpSync("Cargo.lock", `${user}/Cargo.lock`);
  writeFileSync(`${user}/Cargo.toml`, `[package]\nname = "user"\nedition = "2024"\n[[bin]]\nname = "user"\npath = "main.rs"
    [dependencies]\ntiny-atlas.path = '${process.cwd()}/tiny-atlas'\n[workspace]`);
  writeFileSync(`${user}/main.rs`, `${items}\nfn main() {\n${statements}\n}`);
  return String(execFileSync("cargo", ["run", "--quiet"], { cwd: user, maxBuffer: 1 << 26 })).trim().split("\n").map((it) => JSON.parse(it));
}

test("every kind of animation shows the frame that a player does", async (t) => {
  const timings = ["", "fps = 4", "fps = 12", "durations = [30, 110, 50, 70]"];
  const kinds = ["forward", "reverse", "pingpong", "pingpong_reverse"].flatMap((direction) => [0, 1, 2, 3].flatMap((repeat) =>
    [...timings.map((it) => `frames = ["walk_0", "walk_1", "walk_2", "walk_3"]\n${it}`), 'frames = ["walk_2"]'].map((it) => `${it}\ndirection = "${direction}"\nrepeat = ${repeat}`)));
  for (let at = 0; at < 4; at++) cpSync("tests/data/red-blue.png", `${user}/art/walk_${at}.png`);
  writeFileSync(`${user}/art/tiny-atlas.toml`, `[animations.walk]\nfps = 4\n${kinds.map((it, at) => `[animations.kind${at}x]\n${it}`).join("\n")}`);
  execFileSync("tiny-atlas", ["pack", "art", "-o", "timed.png"], { cwd: user });
  // Two animations over the same frames, of which only the first has a rate.
  cpSync("tests/data/red-blue.png", `${user}/two.png`);
  writeFileSync(`${user}/two.txt`, 'f 0 0 1 1 0 0 0 1 0 1 1 0 0 0 a "slow" 1 1 0 1 "plain" 1 1 0 1 v 1 fps 2 0 4');
  const sheets = { timed: [`${user}/timed.png`], two: [`${user}/two.png`, "--metadata", `${user}/two.txt`] };

  // Each line is an animation's frame every 10 ms, until a second after it has finished.
  const expected = printed('tiny_atlas::include_atlas!("timed.png"); tiny_atlas::include_atlas!("two.png", metadata = "two.txt");', Object.keys(sheets).map((sheet) => `
    for anim in ${sheet}::Anim::ALL {
        let (mut player, mut frames, mut rested) = (tiny_atlas::Player::new(anim), vec![], 0);
        while frames.len() < 400 && rested < 99 {
            frames.push(player.frame().index());
            player.advance(std::time::Duration::from_millis(10));
            rested += usize::from(player.is_finished());
        }
        println!("{frames:?}");
    }`).join(""));

  const { page } = await open(t, "about:blank");
  // The test, not the screen, says when the next picture is due.
  await page.addInitScript(() => Object.assign(window, { requestAnimationFrame: (next) => ((window.next = next), 1), cancelAnimationFrame() {} }));
  for (const [name, subject] of Object.entries(sheets)) {
    await page.goto(preview(name, ...subject));
    await page.waitForSelector("#animations li");
    const played = await page.evaluate((lengths) => {
      const more = document.querySelector("#animations .more");
      while (!more.hidden) more.click();
      let now = 0;
      window.next(now);
      return [...document.querySelectorAll("#animations .pick")].map((pick, at) => (pick.click(), Array.from({ length: lengths[at] }, () => {
        const { frame } = document.querySelector("#subject canvas").dataset;
        window.next((now += 10));
        return Number(frame);
      })));
    }, expected.map((it) => it.length));
    assert.equal(played.length, name === "two" ? 2 : kinds.length + 1);
    assert.deepEqual(played, expected.splice(0, played.length));
  }
});

test("every expression on the page compiles, and is the frame or animation that it stands by", async (t) => {
  cpSync("tests/data/red-blue.png", `${user}/2 odd.png`);
  writeFileSync(`${user}/odd.txt`, `f "a+" 0 0 1 1 0 0 0 "a-" 0 0 1 1 0 0 0 "self" 0 0 1 1 0 0 0 ${[..."345678"].map((it) => `"${it}" 1 0 1 1 0 0 0`).join(" ")}
    a "1st/go" 1 1 3 4 v 1 anon 2 3 8
    grid 4 "floor" 1 5 6 font 8 "quotes" 1 1 -1 1 34 2 7 cast 6 "runtime" "{actor}/{state}" 0 "1st" 1 "go"`);
  execFileSync("tiny-atlas", ["pack", "examples/game/art", "-o", `${user}/art.png`]);
  cpSync("tests/data/red-blue.png", `${user}/cut.png`);
  const sheets = [
    ['"art.png"', [`${user}/art.png`]],
    ['"2 odd.png", metadata = "odd.txt"', [`${user}/2 odd.png`, "--metadata", `${user}/odd.txt`]],
    ['"cut.png", grid = (1, 1)', [`${user}/cut.png`, "--grid", "1x1"]],
  ];
  const { page } = await open(t, "about:blank", { reducedMotion: "reduce" });
  const shown = new Map();
  for (const [at, [, subject]] of sheets.entries()) {
    await page.goto(preview(`rust${at}`, ...subject));
    await page.waitForSelector("#frames li");
    const pairs = await page.evaluate(() => {
      for (const more of document.querySelectorAll(".more")) while (!more.hidden) more.click();
      const codes = (within) => [...within.querySelectorAll("code")].map((it) => it.textContent);
      const beside = [...document.querySelectorAll(".pick")].flatMap((pick) => {
        pick.click();
        const frame = Number(document.querySelector("#subject canvas").dataset.frame);
        return [...codes(pick.parentElement), ...codes(document.querySelector("#viewer"))].map((it) => [it, frame]);
      });
      const { rust } = JSON.parse(document.querySelector("#content").textContent).sheet;
      return [...codes(document.querySelector("#fonts")).map((it) => [it, null]), ...rust.frames.flatMap((ways, at) => ways.map((it) => [it, at])), ...beside];
    });
    for (const [code, frame] of pairs) shown.set(code, frame);
  }
  const indexOf = (code) =>
    /::(Slice|Event)::/.test(code) ? `(${code}.name(), ${shown.get(code)}).1`
    : /^\w+::Font::/.test(code) ? `(${code}.line_height(), "null").1`
    : code.includes("Text::new") ? `{ let mut batch = tiny_atlas::Batch::new([tiny_atlas::Sprite::EMPTY]); batch.push_text(${code}).unwrap(); batch.sprites()[0].frame.index() }`
    : /::Anim::\w+$/.test(code) ? `tiny_atlas::Player::new(${code}).frame().index()`
    : code.includes(".character(") ? `${code}.sprite().frame.index()`
    : `tiny_atlas::Sprite::new(${code}).frame.index()`;
  for (const kind of ["::Frame::", ".frame(", "from_index", "cut::cell(1, 0)", "Grid::Floor.cell(0, 1)", "Text::new", "runtime_::Actor", "Facing::Left", "Slice::Hitbox", "Event::Swing"]) {
    assert.ok([...shown.keys()].some((it) => it.includes(kind)), kind);
  }
  const macros = sheets.map(([macro]) => `tiny_atlas::include_atlas!(${macro});`).join("\n");
  assert.deepEqual(printed(macros, [...shown.keys()].map((it) => `println!("{}", ${indexOf(it)});`).join("\n")), [...shown.values()]);
});

test("text is set as the runtime sets it", async () => {
  const source = readFileSync("tiny-atlas-build/cli/src/preview/web/typesetting.js", "base64");
  const { typesetter } = await import(`data:text/javascript;base64,${source}`);
  const drawn = [..."(.?abc「」。あっ日\u2007"].map((it) => it.codePointAt(0)).sort((a, b) => a - b);
  const kerning = [[32, 97, -1], [63, 63, 2], [97, 32, 1], [97, 98, -2], [0x65e5, 0x3002, -3]];
  /** With a fallback and a space, with only the space, and with neither. */
  const fonts = [[63, true], [-1, true], [-1, false]].map(([fallback, hasSpace], at) => {
    const glyphs = [...(hasSpace ? [[32, 3, -1]] : []), ...drawn.map((code, index) => [code, 3 + (index % 5), index])];
    const tokens = [`"f${at}"`, 7, 5, fallback, glyphs.length, ...glyphs.flat(), ...kerning.filter((it) => hasSpace || !it.includes(32)).flat()];
    return `font ${tokens.length} ${tokens.join(" ")}`;
  });
  cpSync("tests/data/red-blue.png", `${user}/fonts.png`);
  writeFileSync(`${user}/fonts.txt`, `f ${drawn.map(() => "0 0 1 1 0 0 0").join(" ")} v 1 ${fonts.join(" ")}`);
  const alphabet = [..."aaabbc    (.?「」。あっ日日é語\t\n\r\u00a0\u00ad\u2007\u202f\u200b\u2060\ufe0f\u0007"];
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const cases = Array.from({ length: 1500 }, (_, at) => [at % 3, 1 + below(50), Array.from({ length: below(30) }, () => alphabet[below(alphabet.length)]).join("")]);
  const literal = (text) => `"${[...text].map((it) => `\\u{${it.codePointAt(0).toString(16)}}`).join("")}"`;
  const expected = printed('tiny_atlas::include_atlas!("fonts.png", metadata = "fonts.txt");', `
    for (font, width, text) in [${cases.map(([font, width, text]) => `(${font}, ${width}, ${literal(text)})`)}] {
        let text = tiny_atlas::IntText::new(fonts::Font::ALL[font], text).wrap(width);
        let mut batch = tiny_atlas::Batch::new([tiny_atlas::IntSprite::EMPTY; 32]);
        batch.push_text(text).unwrap();
        println!("[{}, {:?}]", text.measure()[1], Vec::from_iter(batch.sprites().iter().map(|it| [it.frame.index() as i16, it.x, it.y])));
    }`);
  const setters = JSON.parse(execFileSync("tiny-atlas", ["inspect", "fonts.png", "--metadata", "fonts.txt", "--json"], { cwd: user })).fonts.map(typesetter);
  cases.forEach(([font, width, text], at) => {
    const { letters, height } = setters[font](text, width);
    assert.deepEqual([height, letters.filter((it) => it.glyph.frame !== null).map((it) => [it.glyph.frame, it.x, it.y])], expected[at], JSON.stringify(cases[at]));
  });
});

test("a level is drawn as the canvas draws it", async (t) => {
  execFileSync("tiny-atlas", ["pack", "examples/game/art", "examples/game/levels/hall.tmx", "examples/game/levels/crypt.ldtk", "-o", `${user}/world.png`]);
  const expected = printed('tiny_atlas::include_atlas!("world.png", pixels = rgba8);', `
    for level in world::levels::Level::ALL {
        let [width, height] = level.size();
        let (mut pixels, mut batch) = (vec![0; 4 * (width * height) as usize], tiny_atlas::Batch::new([tiny_atlas::IntSprite::EMPTY; 2000]));
        batch.push_level(tiny_atlas::LevelView::new(level), width, height).unwrap();
        batch.draw(&mut tiny_atlas::Canvas::rgba8(&mut pixels, width, height).unwrap(), &world::PIXELS).unwrap();
        println!("[{:?}, {width}, {height}, {pixels:?}]", level.name());
    }`);
  const { page } = await open(t, preview("world", `${user}/world.png`), { reducedMotion: "reduce" });
  await page.uncheck("#level-objects");
  for (const [name, width, height, pixels] of expected) {
    await page.selectOption("#level-choice", name);
    const shown = Buffer.from(await page.locator("#level").evaluate((it, size) => {
      const [left, top, zoom] = it.dataset.camera.split(" ").map(Number);
      const { data } = it.getContext("2d").getImageData(-left * zoom, -top * zoom, size[0] * zoom, size[1] * zoom);
      return btoa(Array.from(data.filter((_, at) => (at >> 2) % zoom === 0 && Math.floor((at >> 2) / (size[0] * zoom)) % zoom === 0), (it) => String.fromCharCode(it)).join(""));
    }, [width, height]), "base64");
    assert.equal(shown.length, pixels.length);
    assert.equal(pixels.findIndex((it, at) => pixels[at | 3] === 255 && Math.abs(it - shown[at]) > 1), -1, name);
    assert.ok(pixels.filter((it, at) => at % 4 === 3 && it === 255).length > (width * height) / 2);
  }
});
