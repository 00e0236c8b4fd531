"""A second, slow referee for single actions. It reads only the public view, and shares no logic with the engine."""

from functools import cache
from itertools import combinations

from projectl.engine import Finish, Pass, Place, Recycle, Take, TakeBlind, Upgrade

SHAPES = ("1", "2", "3I", "3L", "4I", "4O", "4L", "4S", "4T")

# The squared distances between a shape's cells tell it from every other, however it is turned or flipped.
_BY_DISTANCES = {
    (): "1",
    (1,): "2",
    (1, 1, 4): "3I",
    (1, 1, 2): "3L",
    (1, 1, 1, 4, 4, 9): "4I",
    (1, 1, 1, 1, 2, 2): "4O",
    (1, 1, 1, 2, 4, 5): "4L",
    (1, 1, 1, 2, 2, 5): "4S",
    (1, 1, 1, 2, 2, 4): "4T",
}


@cache
def pieces_within(cells):
    """Each shape with each set of the cells that forms it."""
    found = []
    for size in range(1, 5):
        for subset in combinations(cells, size):
            distances = tuple(sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(subset, 2)))
            if distances in _BY_DISTANCES:
                found.append((_BY_DISTANCES[distances], subset))
    return found


def legal(view, seat):
    if seat not in view["to_act"]:
        return set()
    if view["phase"] == "finishing_touches":
        return {Finish()}
    actions = {*_card_actions(view, seat), *_upgrades(view, seat)}
    player = view["players"][seat]
    for puzzle in player["puzzles"]:
        for shape, cells in pieces_within(tuple(map(tuple, puzzle["free"]))):
            if shape in player["supply"]:
                actions.add(Place(puzzle["id"], shape, cells))
    return actions | {Pass()} if view["rules"]["may_pass"] or not actions else actions


def _card_actions(view, seat):
    player, rules, solo = view["players"][seat], view["rules"], view["mode"] == "solo"
    on_the_right = "markers" in view and view["markers"]["black"] == seat
    rows = {name: cards for name, cards in view["rows"].items() if name.endswith("_right") == on_the_right}
    if len(player["puzzles"]) < 4:
        for cards in rows.values():
            yield from (Take(card) for card in cards if card and (card[0] == "W" or player["may_take_black"]))
        if rules["blind_take"] and not on_the_right:
            yield from (TakeBlind(None if solo else deck) for deck, size in view["decks"].items() if size)
    if rules["recycle"] and not on_the_right and not solo:
        yield from (Recycle(name) for name, cards in rows.items() if any(cards))


def _upgrades(view, seat):
    stocked = {shape for shape, count in view["reserve"].items() if count}
    yield from (Upgrade(take) for take in _for_level(1, stocked))
    for give in view["players"][seat]["supply"]:
        level = int(give[0])
        lowest = {"any_lower": 1, "adjacent": level - 1, "same_or_next": level, "next": level + 1}
        for wanted in range(max(1, lowest[view["rules"]["upgrade"]]), min(4, level + 1) + 1):
            yield from (Upgrade(take, give) for take in _for_level(wanted, stocked | {give}) if take != give)


def _for_level(level, stocked):
    at = {each: [shape for shape in stocked if int(shape[0]) == each] for each in range(1, 5)}
    lower = [shape for each in range(1, level) for shape in at[each]]
    higher = next((at[each] for each in range(level + 1, 5) if at[each]), [])
    return at[level] or lower + higher
