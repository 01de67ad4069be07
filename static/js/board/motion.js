// Movement is only decoration: the holes already show the result, and input never waits for it.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const OWN_PACE = { delay: 0, duration: 130 };
export const OPPONENT_PACE = { delay: 250, duration: 450 };

/** A loose piece over `hole`, for dragging or fading. */
export function ghostOver(hole, piece) {
  const ghost = document.createElement("span");
  const size = hole.offsetWidth * 0.74;
  const margin = (hole.offsetWidth - size) / 2;
  ghost.className = `ghost ${piece}`;
  Object.assign(ghost.style, {
    width: `${size}px`,
    height: `${size}px`,
    left: `${hole.offsetLeft + margin}px`,
    top: `${hole.offsetTop + margin}px`,
  });
  hole.closest(".frame").append(ghost);
  return ghost;
}

export function animateArrival(target, origin, pace) {
  if (stillness.matches) return;
  const from = origin
    ? { transform: `translate(${origin.offsetLeft - target.offsetLeft}px, ${origin.offsetTop - target.offsetTop}px)` }
    : { transform: "translateY(-35%) scale(1.35)", opacity: 0 };
  const timing = { ...pace, easing: "ease-in-out", fill: "backwards", pseudoElement: "::after" };
  target.animate([from, { transform: "none", opacity: 1 }], timing);
}

export function animateCapture(hole, piece, pace) {
  if (stillness.matches) return;
  const ghost = ghostOver(hole, piece);
  const delay = pace === OWN_PACE ? 0 : pace.delay + pace.duration + 300;
  const leaving = [{}, { transform: "translateY(-45%) scale(1.3)", opacity: 0 }];
  ghost.animate(leaving, { delay, duration: pace.duration + 150 }).onfinish = () => ghost.remove();
}

export function animateRefusal(hole) {
  if (stillness.matches) return;
  hole.animate({ transform: ["none", "translateX(-5%)", "translateX(5%)", "none"] }, 250);
}
