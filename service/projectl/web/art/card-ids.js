/** Whether the cards print their ids. Every card asks at every draw, so ui/storage.js keeps this up to date. */
export const cardIds = { areShown: false };
