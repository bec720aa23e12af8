// Usage: node pack.js free-tex-packer-core|AssetPack FOLDER OUTPUT
// Packs a flat folder of PNGs: trimmed, unrotated and 2 px apart, on pages of up to 4096.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";

const [peer, folder, output] = process.argv.slice(2);
const images = readdirSync(folder).map((path) => ({ path, contents: readFileSync(`${folder}/${path}`) }));
const shared = { width: 4096, height: 4096, padding: 2, allowRotation: false, allowTrim: true };

/** @returns {Promise<{name: string, buffer: Buffer}[]>} */
async function pack() {
  if (peer === "AssetPack") {
    // Its packing step alone, without the pipeline round it.
    const { packTextures } = await import("./node_modules/@assetpack/core/dist/texture-packer/packer/packTextures.js");
    const { textures, jsons } = await packTextures({ ...shared, texturesToPack: images, textureName: "sheet" });
    return [...textures, ...jsons.map(({ name, json }) => ({ name, buffer: Buffer.from(JSON.stringify(json)) }))];
  }
  const { default: packer } = await import("free-tex-packer-core");
  return packer.packAsync(images, { ...shared, packer: "MaxRectsBin", textureName: "sheet" });
}

for (const { name, buffer } of await pack()) writeFileSync(`${output}/${name}`, buffer);
