// Dragging a piece, by mouse or finger. board.css keeps the page from scrolling meanwhile.

import { ghostOver } from "./motion.js";

const SLACK = 8; // A tap wobbles by up to this many pixels.

/** `onLift` returns whether the piece may be dragged. */
export function enableDragging(element, { onLift, onRelease }) {
  let drag = null;
  let releasedAt = -Infinity;

  element.addEventListener("pointerdown", (event) => {
    const hole = event.target.closest(".movable, .stuck");
    if (!hole || !event.isPrimary || event.button !== 0) return;
    drag = { hole, id: event.pointerId, x: event.pageX, y: event.pageY, ghost: null };
  });

  document.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.id) return;
    const [across, down] = [event.pageX - drag.x, event.pageY - drag.y];
    if (!drag.ghost) {
      if (Math.hypot(across, down) < SLACK) return;
      if (!onLift(drag.hole.dataset.hole)) return void (drag = null);
      drag.ghost = ghostOver(drag.hole, drag.hole.dataset.piece);
    }
    drag.ghost.style.transform = `translate(${across}px, ${down}px) scale(1.2)`;
  });

  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, (event) => {
      if (event.pointerId !== drag?.id) return;
      const { ghost } = drag;
      drag = null;
      if (!ghost) return;
      ghost.remove();
      releasedAt = event.timeStamp;
      const under = type === "pointerup" ? document.elementFromPoint(event.clientX, event.clientY) : null;
      onRelease(under?.closest("[data-hole]")?.dataset.hole, event);
    });
  }

  // The click that ends a drag is no tap.
  element.addEventListener("click", (event) => {
    if (event.detail && event.timeStamp - releasedAt < 20) event.stopImmediatePropagation();
  }, true);
}
