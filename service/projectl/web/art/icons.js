import { h } from "../ui/dom.js";

const STROKES = {
  help: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17v.01",
  rotate: "M19 12a7 7 0 1 1-2.5-5.4L19 9M19 4v5h-5",
  flip: "M12 3v18M8 7v10H3zM16 7v10h5z",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "m16 5 4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  recycle: "M4 11a8 7 0 0 1 15-3M19 3v5h-5M20 13a8 7 0 0 1-15 3M5 21v-5h5",
  upgrade: "m6 12 6-6 6 6M6 18l6-6 6 6",
  master: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  flag: "M6 21V4h12l-3 4 3 4H6",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  replay: "M5 12a7.5 7.5 0 1 0 2.5-5.6L5 9M5 4v5h5M12.5 9v3.5l2.5 1.5",
  table: "M4 6h16v12H4zM9 6v12M15 6v12",
  fork: "M7 4v16M7 15q0-4 5-4t5-4V4M14 6l3-3 3 3",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  clock: "M12 4a8 8 0 1 0 0 16a8 8 0 0 0 0-16M12 8v4l3 2",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M5 20q1-5 7-5t7 5",
  trophy: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4q0 5 4 5M16 6h4q0 5-4 5M12 14v5M8 20h8",
  comment: "M4 5h16v11h-9l-4 4v-4H4z",
  bulb: "M9 17v-2a6 6 0 1 1 6 0v2zM10 21h4",
  explore: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5 20 20",
  close: "m6 6 12 12M18 6 6 18",
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "m15 6-7 6 7 6",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  next: "m9 6 7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
};

/** @param {keyof typeof STROKES} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: STROKES[name] }));
