// Setting text in lines, by the runtime's rules. A test compares the two.

/**
 * @typedef {{character: string, glyph: import("./sheet.js").Glyph, x: number, y: number, isMissing: boolean}} Letter
 * @typedef {{word: number, wordStart: number}} Gap A place to break: the pen at the word after it, and that word's first letter.
 */

const SPACES_IN_A_TAB = 4;
const NO_BREAK = /[\u00a0\u2007\u202f]/;
const INVISIBLE = /[\u00ad\u200b\u200c\u200e\u2060\u2066\u2068\u2069\ufeff]|[\ufe00-\ufe0f]/;
const UNSPACED = /[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\u{20000}-\u{3ffff}]/u;
const OPENS = /[([{$£¥‘“〈《「『【〔〖〘〚〝（［｛｢＄￥]/;
const CLOSES = /[\u31f0-\u31ff\uff67-\uff70!%),.:;?\]}’”…‥—\u3000、。々〉》」』】〕〗〙〛〜〟゛゜ゝゞ・ーヽヾ！％），．：；？］｝～｡｣､･\uff9e\uff9fぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ]/;

/** Whether a line may break between two characters that are no plain spaces. @param {string} before @param {string} after */
function mayBreak(before, after) {
  const joins = (before + after).includes("\u2060") || NO_BREAK.test(before + after);
  return before === "\u200b" || (UNSPACED.test(before + after) && !(joins || OPENS.test(before) || CLOSES.test(after)));
}

/** What sets a text in `font`, with lines that are no wider than a width. @param {import("./sheet.js").Font} font */
export function typesetter(font) {
  const glyphs = new Map(font.glyphs.map((it) => [it.character, it]));
  const kerning = new Map(font.kerning.map(([first, second, amount]) => [first + second, amount]));
  const space = glyphs.get(" ");
  const standIn = glyphs.get(font.fallback ?? "") ?? (space && { ...space, frame: null });
  /** @param {string} character */
  const ownGlyph = (character) => (character === "\u00a0" ? space : (glyphs.get(character) ?? (NO_BREAK.test(character) ? space : undefined)));
  /** @param {string} text @param {number} width */
  return (text, width) => {
    /** @type {Letter[]} */
    const letters = [];
    /** @type {Gap | undefined} */
    let gap;
    let [pen, y, previous, last, isAfterSpace] = [0, 0, "", "", false];
    const breakLine = () => ([y, gap, isAfterSpace] = [y + font.line_height, undefined, false]);
    /** @param {boolean} isSpace @param {number} x */
    function noteGap(isSpace, x) {
      if (isSpace && !isAfterSpace && pen > 0) gap = { word: pen, wordStart: 0 };
      if (!isSpace && isAfterSpace && gap) gap = { ...gap, word: x, wordStart: letters.length };
      isAfterSpace = isSpace;
    }
    /** Where a glyph at `x` goes, if it would pass the width. @param {number} x @param {number} advance */
    function wrap(x, advance) {
      if (gap) {
        const { word, wordStart } = gap;
        breakLine();
        for (const it of letters.slice(wordStart)) [it.x, it.y] = [it.x - word, it.y + font.line_height];
        x -= word;
      }
      if (x + advance <= width || x <= 0) return x;
      breakLine();
      return 0;
    }
    for (const character of text) {
      const [before, needsGlyph] = [last, !INVISIBLE.test(character) && !"\t\n\r".includes(character)];
      const own = needsGlyph ? ownGlyph(character) : undefined;
      const glyph = needsGlyph ? (own ?? standIn) : undefined;
      last = character;
      if (!glyph) {
        if (needsGlyph) letters.push({ character, glyph: { character, frame: null, advance: 0, icon: false }, x: pen, y, isMissing: true });
        if (character === "\n") breakLine();
        if (character === "\t") noteGap(true, pen);
        pen = character === "\n" ? 0 : pen + (character === "\t" ? SPACES_IN_A_TAB * (space?.advance ?? 0) : 0);
        if (!INVISIBLE.test(character)) previous = "";
        continue;
      }
      let x = pen + (previous ? (kerning.get(previous + glyph.character) ?? 0) : 0);
      if (!isAfterSpace && character !== " " && pen > 0 && mayBreak(before, character)) gap = { word: x, wordStart: letters.length };
      noteGap(character === " ", x);
      if (character !== " " && x + glyph.advance > width) x = wrap(x, glyph.advance);
      letters.push({ character, glyph, x, y, isMissing: !own });
      [pen, previous] = [x + glyph.advance, glyph.character];
    }
    return { letters, height: y + font.line_height };
  };
}
