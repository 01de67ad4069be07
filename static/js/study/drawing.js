// Moves drawn over the board. One unit is one hole.

import { FILES, RANKS, readMove } from "../board/notation.js";
import { byId, svg } from "./elements.js";

const centre = (hole) => [FILES.indexOf(hole[0]) + 0.5, RANKS.length - RANKS.indexOf(hole[1]) - 0.5];

const ARROW = "M.2-.07H.66V-.2L1 0 .66.2V.07H.2z";
const DIAMOND = "M0-.21.21 0 0 .21-.21 0z";
const CROSS = "M0-.075.14-.215.215-.14.075 0 .215.14.14.215 0 .075-.14.215-.215.14-.075 0-.215-.14-.14-.215z";

function shapeAt(hole, d, degrees = 0) {
  return svg("path", { d, transform: `translate(${centre(hole)}) rotate(${degrees})` });
}

/** An arrow for a step, a ringed diamond for a drop, and a cross on the piece to take. */
export function advice(move) {
  const { origin, target, victim } = readMove(move);
  const group = svg("g", { class: "advice", "data-move": move });
  if (!target) return group;
  const [x, y] = centre(target);
  if (origin) {
    const [fromX, fromY] = centre(origin);
    group.append(shapeAt(origin, ARROW, (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI));
  } else {
    group.append(svg("circle", { cx: x, cy: y, r: 0.42 }), shapeAt(target, DIAMOND));
  }
  if (victim) group.append(shapeAt(victim, CROSS));
  return group;
}

/** A mark such as "?" on the corner of the hole where `move` landed. */
export function badge(move, mark, grade) {
  const [x, y] = centre(readMove(move).target);
  const disc = svg("g", { class: `badge ${grade}` }, svg("circle", { cx: 0.29, cy: -0.29, r: 0.2 }), svg("text", { x: 0.29, y: -0.2 }, mark));
  return svg("g", { transform: `translate(${x},${y})` }, disc);
}

export function draw(...shapes) {
  byId("drawing").replaceChildren(...shapes);
}
