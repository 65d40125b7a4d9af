// Drawing each kind of stimulus. Sizes are the study's pixels times `scale`, and
// angles run counterclockwise.

/** @import { Grating, Line, Look, Picture, Shape } from "./types.js" */

import { el, svg, warn } from "./dom.js";

/**
 * Returns a stimulus that is ready to appear within one frame.
 * @param {Look} look
 * @param {number} scale
 * @returns {Promise<Element>}
 */
export async function draw(look, scale) {
  switch (look.kind) {
    case "line":
      return line(look, scale);
    case "grating":
      return grating(look, scale);
    case "shape":
      return shape(look, scale);
    case "tone":
      return loudspeaker();
    case "cues":
      return el("ul", { className: "cues" }, ...look.cues.map((cue) => el("li", {}, cue)));
    case "image":
      return picture(look, scale);
  }
}

/**
 * A drawing with its origin in the middle.
 * @param {number} width
 * @param {number} height
 * @param {number} scale
 * @param {...Element} parts
 */
function figure(width, height, scale, ...parts) {
  // A viewBox would take its scale from the box's rounded size, which shortens a thin line.
  const transform = `scale(${scale}) translate(${width / 2} ${height / 2})`;
  return svg("svg", { width: width * scale, height: height * scale }, svg("g", { transform }, ...parts));
}

/**
 * @param {Line} look
 * @param {number} scale
 */
function line({ length, angle, thickness, color }, scale) {
  const x = (length / 2) * Math.cos((angle * Math.PI) / 180);
  const y = (length / 2) * Math.sin((angle * Math.PI) / 180);
  const stroke = svg("line", { x1: -x, y1: y, x2: x, y2: -y, stroke: color, "stroke-width": thickness });
  return figure(2 * Math.abs(x) + thickness, 2 * Math.abs(y) + thickness, scale, stroke);
}

const SPACING = 115;

/** @type {Record<string, string>} Outlines that fit a box of 100 around the origin. */
const FORMS = {
  circle: "M-50 0a50 50 0 1 0 100 0a50 50 0 1 0-100 0Z",
  square: "M-50-50H50V50H-50Z",
  triangle: "M0-43.3L50 43.3H-50Z",
  diamond: "M0-50L50 0L0 50L-50 0Z",
  cross: "M-17-50H17V-17H50V17H17V50H-17V17H-50V-17H-17Z",
  dial: "M-50 25a50 50 0 0 1 100 0Z",
};

/**
 * @param {Shape} look
 * @param {number} scale
 */
function shape({ form, size, color, brightness, angle, number }, scale) {
  const pen = { stroke: "black", "stroke-width": 2, "stroke-linejoin": "round", "vector-effect": "non-scaling-stroke" };
  const body = svg("path", { d: FORMS[form], fill: color, ...pen });
  const turn = `rotate(${-angle})`;
  // A dial stands still, and its hand turns.
  const parts =
    form === "dial"
      ? [body, svg("path", { d: "M0 0H50", transform: `translate(0 25) ${turn}`, ...pen })]
      : [svg("g", { transform: turn }, body)];
  const copies = Array.from({ length: number }, (_, i) =>
    svg("g", { transform: `translate(${SPACING * (i - (number - 1) / 2)})` }, ...parts.map((p) => p.cloneNode(true))),
  );
  const drawing = figure(100 + SPACING * (number - 1), 100, (size * scale) / 100, ...copies);
  if (brightness < 1) drawing.style.filter = `brightness(${brightness})`;
  return drawing;
}

/**
 * A sine grating in a Gaussian window, at the screen's full resolution.
 * @param {Grating} look
 * @param {number} scale
 */
function grating({ frequency, angle, contrast, size }, scale) {
  const side = Math.max(1, Math.round(size * scale * devicePixelRatio));
  const image = new ImageData(side, side);
  const across = { x: Math.sin((angle * Math.PI) / 180), y: Math.cos((angle * Math.PI) / 180) };
  for (let i = 0; i < side * side; i++) {
    const x = ((i % side) + 0.5) / side - 0.5;
    const y = (Math.floor(i / side) + 0.5) / side - 0.5;
    const wave = Math.cos(2 * Math.PI * frequency * (x * across.x + y * across.y));
    // The window's SD is a seventh of the size, so it has faded out at the edge.
    const gray = 128 + 127 * contrast * wave * Math.exp((-(x * x + y * y) * 49) / 2);
    image.data[4 * i] = image.data[4 * i + 1] = image.data[4 * i + 2] = gray;
    image.data[4 * i + 3] = 255;
  }
  const canvas = el("canvas", { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  canvas.style.width = canvas.style.height = `${side / devicePixelRatio}px`;
  return canvas;
}

function loudspeaker() {
  const cone = svg("path", { d: "M-26-9H-15L0-22V22L-15 9H-26Z", fill: "#555" });
  const waves = svg("path", { d: "M8-10a14 14 0 0 1 0 20M16-19a26 26 0 0 1 0 38", fill: "none", stroke: "#555" });
  waves.setAttribute("stroke-width", "4");
  return figure(60, 60, 1.5, cone, waves);
}

/**
 * @param {Picture} look
 * @param {number} scale
 */
async function picture({ image, size }, scale) {
  const img = await load(image);
  img.style.width = img.style.height = `${size * scale}px`;
  return img;
}

/**
 * Fetches and decodes an image, however many tries that takes. The browser keeps it in its cache.
 * @param {string} name
 */
export async function load(name) {
  for (let tries = 0; ; tries++) {
    const img = el("img", { src: `image/${name}`, alt: "", draggable: false });
    try {
      await img.decode();
      if (tries > 0) warn("");
      return img;
    } catch {
      warn("A picture did not load. Trying again…");
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
