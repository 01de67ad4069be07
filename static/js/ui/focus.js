/** Focuses `element` and scrolls nothing. Android and iOS 15.4 ignore `preventScroll`. */
export function focusInPlace(element) {
  const places = [];
  for (let box = element.parentElement; box; box = box.parentElement) places.push([box, box.scrollLeft, box.scrollTop]);
  element.focus({ preventScroll: true }); // eslint-disable-line browsers/scripts
  for (const [box, left, top] of places) {
    if (box.scrollLeft !== left || box.scrollTop !== top) box.scrollTo(left, top);
  }
}
