// Finding things by their names, in the art or in Rust, and by nothing else.

/**
 * @typedef {ReturnType<ReturnType<typeof searcher>>} Found
 * @typedef {{frames: Set<number>, animations: Set<number>, others: Set<string>, role?: [number, number]}} Named
 */

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase();

/** Descriptors spell a frame's name as its file's. @param {string} word */
const asInSheet = (word) => word.replaceAll("\\", "/").replace(/\.(png|ase|aseprite|bmp|gif|jpe?g|tga|webp|qoi|psd|tiff?|svg)$/, "");

/** Rust without its spaces, and without the paths before its types. @param {string} rust */
const bareRust = (rust) => rust.replace(/\s+|[,;]\s*$/g, "").replace(/\b([a-z_\d]+::)+/g, "");

/** What each piece of Rust on the page stands for. @param {import("./sheet.js").Sheet} sheet */
function indexRust({ rust, frames, fonts, roles, drawn_levels }) {
  /** @type {Map<string, Named>} */
  const index = new Map();
  /** @param {string} code */
  function of(code) {
    const named = index.get(bareRust(code)) ?? { frames: new Set(), animations: new Set(), others: new Set() };
    index.set(bareRust(code), named);
    return named;
  }
  if (!rust) return index;
  frames.forEach(({ slices, events }, at) => {
    for (const code of [...rust.frames[at], ...slices.map((it) => rust.slices[it.name]), ...events.map((it) => rust.events[it])]) of(code).frames.add(at);
  });
  rust.fonts.forEach((code, at) => of(code).others.add(fonts[at].name));
  for (const level of drawn_levels) of(level.rust ?? "").others.add(level.name);
  rust.casts.forEach((codes, cast) => codes.forEach((code, role) => {
    of(code).animations.add(roles[cast][role]?.[0] ?? 0);
    of(code).role = [cast, role];
  }));
  return index;
}

/** @param {import("./sheet.js").Sheet} sheet */
export function searcher(sheet) {
  const { frames, animations, glyphs, tiles, sharers } = sheet;
  const [frameNames, animationNames] = [frames, animations].map((list) => list.map((it) => (it.name ? [it.name, it.variant ?? ""].map(folded) : [])));
  /** @type {Map<string, Named> | undefined} */
  let byRust;
  /** @param {string} query */
  return (query) => {
    const pasted = query.includes("::") ? (byRust ??= indexRust(sheet)).get(bareRust(query)) : undefined;
    // Of any other path, only the variant is a name.
    const words = folded(query).replace(/\S*::(?=\S)/g, "").split(/\s+/).filter(Boolean).map(asInSheet);
    const whole = words.join(" ");
    /** 2 for the very name, 1 for one that has the words, and else 0. @param {string[]} names */
    const fit = (names) => (names.includes(whole) ? 2 : Number(words.every((word) => names.some((name) => name.includes(word)))));
    const isMarked = (/** @type {number} */ at) => [...frames[at].slices.map((it) => it.name), ...frames[at].events].some((it) => folded(it) === whole);
    const frameFits = frameNames.map((names, at) => (pasted ? 2 * Number(pasted.frames.has(at)) : fit(names) || Number(isMarked(at))));
    const animationFits = animationNames.map((names, at) => (pasted ? 2 * Number(pasted.animations.has(at)) : fit(names)));
    // An animation that is made of other frames has nameless copies of them.
    const copied = new Set(sharers.filter((_, at) => frameFits[at]));
    const matchesBefore = [0];
    const isFrameFound = frames.map((frame, at) => frameFits[at] > 0 || (!pasted && !frame.name && copied.has(sharers[at])));
    isFrameFound.forEach((isFound, at) => matchesBefore.push(matchesBefore[at] + Number(isFound)));
    const isAnimationFound = animations.map((it, at) => animationFits[at] > 0 || matchesBefore[it.end + 1] > matchesBefore[it.start]);
    animations.forEach((it, at) => animationFits[at] && isFrameFound.fill(true, it.start, it.end + 1));
    const isListed = (/** @type {number} */ frame) => pasted || !(glyphs.has(frame) || tiles.has(frame));
    const found = {
      frames: [...frames.keys()].filter((at) => isFrameFound[at] && isListed(at)).sort((a, b) => frameFits[b] - frameFits[a]),
      animations: [...animations.keys()].filter((at) => isAnimationFound[at]).sort((a, b) => animationFits[b] - animationFits[a]),
    };
    const [frame, animation] = [found.frames.at(0), found.animations.at(0)];
    const isFrameBest = frame !== undefined && (animation === undefined || frameFits[frame] > animationFits[animation]);
    /** @type {import("./choice.js").Choice | undefined} */
    const best = isFrameBest ? { frame } : animation === undefined ? undefined : { animation, role: pasted?.role };
    /** @param {string} name */
    const matches = (name) => (pasted ? pasted.others.has(name) : fit([folded(name)]) > 0);
    return { isAll: words.length === 0, ...found, best, matches };
  };
}
