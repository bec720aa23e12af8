// Finding things by their names, in the art or in Rust, and by nothing else.

/** @typedef {ReturnType<ReturnType<typeof searcher>>} Found */

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase();

/** @param {import("./sheet.js").Sheet} sheet */
export function searcher({ frames, animations, glyphs, sharers }) {
  const [frameNames, animationNames] = [frames, animations].map((list) => list.map((it) => folded(it.name ? `${it.name} ${it.variant}` : "")));
  /** @param {string} query */
  return (query) => {
    // Of a pasted path, only the variant is a name.
    const words = folded(query).replace(/\S*::(?=\S)/g, "").split(/\s+/).filter(Boolean);
    /** @param {string} name */
    const hasWords = (name) => words.every((word) => name.includes(word));
    const [isFrameNamed, isAnimationNamed] = [frameNames.map(hasWords), animationNames.map(hasWords)];
    // An animation that is made of other frames has nameless copies of them.
    const copied = new Set(sharers.filter((_, at) => isFrameNamed[at]));
    const matchesBefore = [0];
    const isFrameFound = frames.map((frame, at) => isFrameNamed[at] || (!frame.name && copied.has(sharers[at])));
    isFrameFound.forEach((isFound, at) => matchesBefore.push(matchesBefore[at] + Number(isFound)));
    const isAnimationFound = animations.map((it, at) => isAnimationNamed[at] || matchesBefore[it.end + 1] > matchesBefore[it.start]);
    animations.forEach((it, at) => isAnimationNamed[at] && isFrameFound.fill(true, it.start, it.end + 1));
    return {
      isAll: words.length === 0,
      frames: [...frames.keys()].filter((at) => isFrameFound[at] && !glyphs.has(at)),
      animations: [...animations.keys()].filter((at) => isAnimationFound[at]),
      /** @param {string} name */
      matches: (name) => hasWords(folded(name)),
    };
  };
}
