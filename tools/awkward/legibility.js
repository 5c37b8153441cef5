// Lists the text in a widget that is small, clipped, overlapping, or shortened into other text.
widget => {
  const faults = [];
  if (widget.scrollWidth > widget.clientWidth + 4) faults.push("too wide");

  // A line's box has room above and below its letters, which a neighbour may share.
  const inked = text => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const matrix = text.getScreenCTM(), isUpright = Math.abs(matrix.a) > Math.abs(matrix.b);
    const spare = 0.12 * (isUpright ? bottom - top : right - left);
    const [x, y] = isUpright ? [0, spare] : [spare, 0];
    return { left: left + x, right: right - x, top: top + y, bottom: bottom - y };
  };
  const isSeen = text => text.textContent && text.getBoundingClientRect().width
    && getComputedStyle(text).visibility === "visible"
    && getComputedStyle(text).fill !== "rgba(0, 0, 0, 0)";
  const checkShortened = elements => {
    const short = [...elements].map(e => e.textContent).filter(text => text.includes("…"));
    for (const text of short.filter((text, i) => short.indexOf(text) < i))
      faults.push(`alike: ${text}`);
  };

  for (const figure of widget.querySelectorAll(".bqplot")) {
    const frame = figure.getBoundingClientRect();
    const texts = [...figure.querySelectorAll("text")].filter(isSeen), boxes = texts.map(inked);
    texts.forEach((text, i) => {
      const box = boxes[i];
      if (parseFloat(getComputedStyle(text).fontSize) < 14) faults.push(`small: ${text.textContent}`);
      if (box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1
          || box.bottom > frame.bottom + 1) faults.push(`clipped: ${text.textContent}`);
      boxes.slice(0, i).forEach((other, j) => {
        if (Math.min(box.right, other.right) > Math.max(box.left, other.left)
            && Math.min(box.bottom, other.bottom) > Math.max(box.top, other.top))
          faults.push(`overlap: ${text.textContent} | ${texts[j].textContent}`);
      });
    });
    const marks = [...figure.querySelectorAll(".object_grp")].map(point => point.parentElement);
    for (const mark of new Set(marks)) checkShortened(mark.querySelectorAll("text"));
  }
  for (const list of widget.querySelectorAll(".bw-legend, select")) checkShortened(list.children);
  for (const table of widget.querySelectorAll("table"))
    checkShortened(table.querySelectorAll("td:first-child"));
  for (const label of widget.querySelectorAll(".widget-label, .jupyter-button, .bw-legend"))
    if (label.scrollWidth > label.clientWidth + 1) faults.push(`cut: ${label.textContent}`);

  // A list cuts what it shows without saying so in its text.
  const pen = document.createElement("canvas").getContext("2d");
  for (const list of widget.querySelectorAll("select")) {
    pen.font = getComputedStyle(list).font;
    for (const option of list.clientWidth ? list.options : [])
      if (pen.measureText(option.text).width > list.clientWidth - 12) faults.push(`cut: ${option.text}`);
  }
  return faults;
}
