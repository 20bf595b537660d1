// The art. Each map has a pyramid of its own, and they need not line up with each other, so the
// layer's tiles are canvases on which the pyramids' tiles are put together.
/* global world, element, touches */
/* exported CanvasLayer, pictureLayer */
"use strict";

const TILE_SIDE = 256;

/**
 * A layer whose tiles `paint(context, box, zoom)` draws, in the plane's coordinates. If that fails,
 * it is called again, ever less often, for as long as the tile is in use.
 */
const CanvasLayer = L.GridLayer.extend({
  options: {minZoom: -Infinity, updateWhenZooming: false},

  createTile({x, y, z}, done) {
    const side = Math.round(TILE_SIDE * Math.min(devicePixelRatio, 2));
    const span = TILE_SIDE / 2 ** z;
    const canvas = element("canvas", {width: side, height: side});
    const attempt = async wait => {
      const context = canvas.getContext("2d");
      context.setTransform(side / span, 0, 0, side / span, -x * side, -y * side);
      try {
        await this.options.paint(context, [x * span, y * span, span, span], z);
      } catch (error) {
        console.warn(error.message);
        setTimeout(() => canvas.isConnected && attempt(Math.min(2 * wait, 10000)), wait);
      }
    };
    attempt(500).then(() => canvas.isConnected && done(null, canvas));
    return canvas;
  },
});

/** The tiles of a pyramid that lie in `box`, from the coarsest level that is sharp at `scale`. */
function tilesIn({path, query, size, box: [left, top, width, height]}, box, scale) {
  const deepest = Math.max(0, Math.ceil(Math.log2(Math.max(...size) / TILE_SIDE)));
  const wanted = deepest + Math.ceil(Math.log2(scale * width / size[0]) - 0.1);
  const level = Math.max(0, Math.min(deepest, wanted));
  const side = TILE_SIDE * 2 ** (deepest - level);
  const [across, down] = [side * width / size[0], side * height / size[1]];
  const range = (from, length, span, pixels) =>
    [Math.max(0, Math.floor(from / span)),
      Math.min(Math.ceil(pixels / side), Math.ceil((from + length) / span))];
  const [firstX, endX] = range(box[0] - left, box[2], across, size[0]);
  const [firstY, endY] = range(box[1] - top, box[3], down, size[1]);
  const tiles = [];
  for (let y = firstY; y < endY; y++) {
    for (let x = firstX; x < endX; x++) {
      tiles.push({url: `${path}${level}/${x}/${y}${world.extension}${query}`,
        box: [left + x * across, top + y * down, across, down]});
    }
  }
  return tiles;
}

/** Null if it cannot be loaded. */
const loadImage = src => new Promise(resolve => {
  const image = element("img", {src, onload: () => resolve(image), onerror: () => resolve(null)});
});

async function paintPictures(context, box, zoom) {
  const toCanvas = context.getTransform();
  context.imageSmoothingQuality = "high";
  const {overview} = world;
  // From afar, one picture of everything spares loading every map.
  const far = overview && 2 ** zoom * overview.box[2] <= overview.size[0];
  const own = far ? [] : world.stack.map(map => map.picture).filter(Boolean);
  const tiles = (own.length > 0 ? own : [overview])
    .filter(picture => touches(picture.box, box))
    .flatMap(picture => tilesIn(picture, box, toCanvas.a));
  const images = await Promise.all(tiles.map(tile => loadImage(tile.url)));

  context.clearRect(...box);
  context.resetTransform();
  // Edges are rounded, not sizes, so that no gap opens between tiles.
  const corner = (x, y) => [x * toCanvas.a + toCanvas.e, y * toCanvas.d + toCanvas.f].map(Math.round);
  tiles.forEach(({box: [x, y, width, height]}, i) => {
    const [from, to] = [corner(x, y), corner(x + width, y + height)];
    context.imageSmoothingEnabled = to[0] - from[0] < 1.5 * TILE_SIDE;
    if (images[i]) context.drawImage(images[i], ...from, to[0] - from[0], to[1] - from[1]);
  });
  if (images.includes(null)) throw new Error(`${tiles[images.indexOf(null)].url} could not be loaded`);
}

const pictureLayer = new CanvasLayer({paint: paintPictures, zIndex: 1});
