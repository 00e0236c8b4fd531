/** A short record in the text notation, for someone who wants to type one. */

import { h } from "../ui/dom.js";

export const EXAMPLE = `Seats: Ann, Bob
Deal: W11 W03 W22 W08 B13 B02 B17 B09

1. Ann: take W11 +W30, 1 on W11 d3, 2 on W11 {A quick first point.}
1. Bob: take W22 +W05, 2 on W22, blind B14
2. Ann: swap 2 for 3L, get 1, take W30 +W12
`;

const LEGEND =
  "Deal names the face-up cards, and + each card that is turned up later. A piece goes on cells from a1 at the top " +
  "left to e5. A comment stands in braces. A replay shows the cards' ids if you ask for them under Notes.";

/** Folded away until it is asked for. @param {Child} [more] Stands below it. */
export const notationExample = (more) =>
  h(
    "details.notation",
    {},
    h("summary", {}, "An example of a typed record"),
    h("pre", {}, EXAMPLE),
    h("p.muted", {}, LEGEND),
    more,
  );
