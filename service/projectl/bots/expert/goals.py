"""A goal is an unfinished puzzle as the search sees it: the recipes that still fill it, without their geometry."""

from ...engine import CARDS, Puzzle
from ...engine.lowlevel import LEVEL, ONE, Bag, Kinds, kinds, shapes_in
from ..position import area_of, pieces_on
from .recipes import Recipes, after_placing, recipes_for, shortest, within_reach

Cost = tuple[int, int, Bag]
"""The pieces to place, the upgrades to make first, and the recipe."""

Advance = tuple[int, str, "Goal"]
"""How much nearer a piece brings a goal, its shape, and the goal after it."""

_SHAPES_TRIED = 3
_RANK = {card: rank for rank, card in enumerate(CARDS)}


class Goal:
    """Within one search there is one `Goal` for a card and the pieces on it, so identity is equality."""

    __slots__ = (
        "_advances",
        "_cache",
        "_costs",
        "_next",
        "area",
        "card",
        "level",
        "order",
        "placed",
        "points",
        "recipes",
        "reward",
    )

    def __init__(self, cache: "GoalCache", card: str, placed: Bag, area: int, recipes: Recipes) -> None:
        self.card, self.placed, self.area, self.recipes = card, placed, area, recipes
        self.points, self.reward = CARDS[card].points, CARDS[card].reward
        self.level = LEVEL[self.reward]
        self.order = area * len(CARDS) + _RANK[card]
        self._cache = cache
        self._next: dict[str, Goal] = {}
        self._costs: dict[Bag, Cost] = {}
        self._advances: dict[tuple[Bag, Bag], list[Advance]] = {}

    def after(self, shape: str) -> "Goal":
        """The goal with one more piece on it. It has no recipes if the piece fits nowhere."""
        if shape not in self._next:
            recipes = after_placing(self.recipes, shape)
            self._next[shape] = self._cache.goal(self.card, self.placed + ONE[shape], self.area - LEVEL[shape], recipes)
        return self._next[shape]

    def cost(self, bag: Bag) -> Cost:
        """The quickest way to fill the goal from the bag: exact up to one upgrade, and a guess beyond."""
        cost = self._costs.get(bag)
        if cost is None:
            cost = self._costs[bag] = self._work_out_cost(bag)
        return cost

    def _work_out_cost(self, bag: Bag) -> Cost:
        now, soon = within_reach(bag, self._cache.stocked)
        soon &= self.recipes
        if not soon:
            pieces, recipe = shortest(self.recipes)
            return pieces, max(2, self.area - area_of(bag)), recipe
        pieces, recipe = shortest(soon)
        if now := now & soon:
            pieces_now, recipe_now = shortest(now)
            if pieces_now <= pieces + 1:
                return pieces_now, 0, recipe_now
        return pieces, 1, recipe

    def advances(self, supply: Bag, later: Bag) -> list[Advance]:
        """The few pieces of the supply most worth placing. `later` adds the pieces that other goals will give back."""
        advances = self._advances.get((supply, later))
        if advances is None:
            before, advances = self._actions(supply, later), []
            for shape in reversed(shapes_in(kinds(supply))):
                if LEVEL[shape] <= self.area and (goal := self.after(shape)).recipes:
                    progress = before - goal._actions(supply - ONE[shape], later - ONE[shape])
                    if progress >= 0:
                        advances.append((4 * progress + LEVEL[shape], shape, goal))
            advances.sort(key=lambda advance: -advance[0])
            advances = self._advances[supply, later] = advances[:_SHAPES_TRIED]
        return advances

    def _actions(self, supply: Bag, later: Bag) -> int:
        pieces, upgrades, _ = self.cost(supply)
        pieces_later, upgrades_later, _ = self.cost(later)
        return pieces + upgrades + pieces_later + upgrades_later


class GoalCache:
    """The goals of one seat in one search."""

    def __init__(self, stocked: Kinds) -> None:
        self.stocked = stocked
        self._goals: dict[tuple[str, Bag], Goal] = {}

    def goal(self, card: str, placed: Bag, area: int, recipes: Recipes) -> Goal:
        if (card, placed) not in self._goals:
            self._goals[card, placed] = Goal(self, card, placed, area, recipes)
        return self._goals[card, placed]

    def of_puzzle(self, puzzle: Puzzle) -> Goal:
        return self.goal(puzzle.id, pieces_on(puzzle), puzzle.free.bit_count(), recipes_for(puzzle.free))

    def of_card(self, card: str) -> Goal:
        return self._goals.get((card, 0)) or self.of_puzzle(Puzzle(card, CARDS[card].recess))
