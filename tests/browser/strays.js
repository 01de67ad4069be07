// Names each text and control that is off the screen, cut off, squeezed, overlapped or out of its
// box: as the page stands, with everything unfolded, and with each menu and dialog open.
// With `isStrict`, also each last word that hangs alone, and each ellipsis but a nickname's.
(isStrict) => {
  const UNREAD = ".unseen, .skip, .frame, svg, .more .status-card";
  const strays = new Set();
  const width = document.documentElement.clientWidth;
  const shortWords = /(?<!\S)[\p{L}\d+.%]{2,9}(?!\S)/gu;
  const pen = document.createElement("canvas").getContext("2d");
  const isInline = (element) => ["inline", "contents"].includes(getComputedStyle(element).display);

  // A line of text is taller than its letters.
  const inked = ({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 4, bottom: bottom - height / 4 });

  function rectsOf(text, from = 0, to = text.length) {
    const range = new Range();
    range.setStart(text, from);
    range.setEnd(text, to);
    return [...range.getClientRects()].filter((rect) => rect.width);
  }

  function checkRoom(box, holder, name) {
    let { left, right, top, bottom } = inked(box);
    for (let outer = holder; outer !== document.body; outer = outer.parentElement) {
      if (isInline(outer)) continue;
      const style = getComputedStyle(outer);
      const room = outer.getBoundingClientRect();
      const mayBeCut = style.textOverflow === "ellipsis" && (!isStrict || name.startsWith("WWW"));
      if (mayBeCut) ({ left, right, top, bottom } = room);
      if (style.overflowY === "auto") ({ top, bottom } = room);
      if (Math.max(room.left - left, right - room.right, room.top - top, bottom - room.bottom) > 1) {
        strays.add(`${name} leaves ${outer.id || outer.className || outer.tagName}`);
      }
      if (["absolute", "fixed"].includes(style.position)) break;
    }
    if (left < -1 || right > width + 1) strays.add(`${name} leaves the screen`);
  }

  function checkWords(text, element) {
    for (const { 0: word, index } of text.data.matchAll(shortWords)) {
      const lines = new Set(rectsOf(text, index, index + word.length).map(({ top }) => top));
      if (lines.size > 1) strays.add(`${word} is broken in two in ${element.parentElement.className || element.parentElement.tagName}`);
    }
    const { 1: word, index } = /(\S+)\s*$/.exec(text.data);
    const [lines, [last]] = [rectsOf(text), rectsOf(text, index, index + word.length)];
    const runsOn = text.nextSibling ?? (isInline(element) && element.nextSibling?.textContent.trim());
    const isAlone = lines.length > 1 && last && Math.abs(lines.at(-1).width - last.width) < 1 && !runsOn;
    const longest = Math.max(...lines.map((line) => line.width));
    if (isStrict && isAlone && last.width < longest / 4 && !element.closest(".code") && !text.data.includes("WWW")) {
      strays.add(`${word} hangs under ${text.data.trim().slice(0, 30)}`);
    }
  }

  function checkField(field) {
    pen.font = getComputedStyle(field).font;
    const arrowAndPadding = 28;
    for (const { text } of field.options ?? []) {
      const isCut = pen.measureText(text).width > field.clientWidth - arrowAndPadding;
      if (isCut && !text.startsWith("WWW")) strays.add(`${text} is cut in its list`);
    }
    if (field.id === "share-url" && field.scrollHeight > field.clientHeight + 1) strays.add("the link is cut");
  }

  /** What floats, or scrolls by itself, is compared only with its own kind. */
  function layerOf(element) {
    const floats = ({ position, overflowY }) => position === "sticky" || overflowY === "auto";
    while (element !== document.body && !floats(getComputedStyle(element))) element = element.parentElement;
    return element;
  }

  function checkOverlaps(lines) {
    lines.sort((one, other) => one.top - other.top);
    lines.forEach((one, place) => {
      for (const other of lines.slice(place + 1)) {
        if (other.top >= one.bottom) break;
        const shared = Math.min(one.right, other.right) - Math.max(one.left, other.left);
        if (shared > 1 && one.layer === other.layer) strays.add(`${one.name} overlaps ${other.name}`);
      }
    });
  }

  function check(root) {
    if (document.documentElement.scrollWidth > width) strays.add("the page scrolls sideways");
    const lines = [];
    for (const element of root.querySelectorAll("*")) {
      if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(UNREAD)) continue;
      for (const text of element.matches("textarea") ? [] : element.childNodes) {
        if (text.nodeType !== Node.TEXT_NODE || !text.data.trim()) continue;
        const name = text.data.trim().slice(0, 30);
        for (const line of rectsOf(text)) {
          checkRoom(line, element, name);
          if (getComputedStyle(element).textOverflow !== "ellipsis") lines.push({ ...inked(line), name, layer: layerOf(element) });
        }
        checkWords(text, element);
      }
      if (element.matches(".icon") && element.offsetWidth < element.offsetHeight - 1) strays.add(`${element.className} is squeezed`);
      if (element.matches("a, button, input, select, textarea, summary") && element.offsetWidth) {
        checkRoom(element.getBoundingClientRect(), element, element.outerHTML.slice(0, 50));
      }
      if (isStrict && element.matches("select, textarea")) checkField(element);
    }
    checkOverlaps(lines);
  }

  const folded = [...document.querySelectorAll("main details:not([open])")];
  const side = document.querySelector("#game .panel:not(.more)");
  check(document.body);
  for (const words of isStrict && !document.querySelector(".door") ? document.querySelectorAll("#game #status > :not(:empty)") : []) {
    const { left, width: across, bottom } = words.getBoundingClientRect();
    const onTop = document.elementFromPoint(left + across / 2, bottom - 4);
    if (!words.contains(onTop)) strays.add(`${words.textContent} is covered or out of sight`);
  }
  for (const isOpen of [true, false]) {
    for (const details of folded) details.open = isOpen;
    side?.classList.toggle("more", isOpen);
    if (isOpen && (side || folded.length)) check(document.body);
  }
  for (const menu of document.querySelectorAll(".menu")) {
    menu.open = true;
    check(menu);
    menu.open = false;
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.showModal();
    check(dialog);
    dialog.close();
  }
  return [...strays];
};
