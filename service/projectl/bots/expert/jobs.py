"""An unfinished puzzle as the search sees it: the recipes that still fill it, without their geometry."""

from ...engine import CARDS, Puzzle
from ...engine.lowlevel import LEVEL, ONE, Bag, Kinds, kinds, shapes_in
from ..position import area_of, pieces_on
from .recipes import Recipes, after_placing, recipes_for, shortest, within_reach

Cost = tuple[int, int, Bag]
"""The pieces to place, the upgrades to make first, and the recipe."""

Option = tuple[int, str, "Job"]
"""How much nearer a piece brings a job, its shape, and the job after it."""

_SHAPES_TRIED = 3
_RANK = {card: rank for rank, card in enumerate(CARDS)}


class Job:
    """Within one search there is one `Job` for a card and the pieces on it, so identity is equality."""

    __slots__ = (
        "_board",
        "_costs",
        "_next",
        "_options",
        "area",
        "card",
        "level",
        "order",
        "placed",
        "points",
        "recipes",
        "reward",
    )

    def __init__(self, board: "JobBoard", card: str, placed: Bag, area: int, recipes: Recipes) -> None:
        self.card, self.placed, self.area, self.recipes = card, placed, area, recipes
        self.points, self.reward = CARDS[card].points, CARDS[card].reward
        self.level = LEVEL[self.reward]
        self.order = area * len(CARDS) + _RANK[card]
        self._board = board
        self._next: dict[str, Job] = {}
        self._costs: dict[Bag, Cost] = {}
        self._options: dict[tuple[Bag, Bag], list[Option]] = {}

    def after(self, shape: str) -> "Job":
        """The job with one more piece on it. It has no recipes if the piece fits nowhere."""
        if shape not in self._next:
            recipes = after_placing(self.recipes, shape)
            self._next[shape] = self._board.job(self.card, self.placed + ONE[shape], self.area - LEVEL[shape], recipes)
        return self._next[shape]

    def cost(self, bag: Bag) -> Cost:
        """The quickest way to fill the job from the bag: exact up to one upgrade, and a guess beyond."""
        cost = self._costs.get(bag)
        if cost is None:
            cost = self._costs[bag] = self._work_out_cost(bag)
        return cost

    def _work_out_cost(self, bag: Bag) -> Cost:
        now, soon = within_reach(bag, self._board.stocked)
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

    def options(self, supply: Bag, later: Bag) -> list[Option]:
        """The few pieces of the supply most worth placing. `later` adds the pieces that other jobs will give back."""
        options = self._options.get((supply, later))
        if options is None:
            before, options = self._actions(supply, later), []
            for shape in reversed(shapes_in(kinds(supply))):
                if LEVEL[shape] <= self.area and (job := self.after(shape)).recipes:
                    progress = before - job._actions(supply - ONE[shape], later - ONE[shape])
                    if progress >= 0:
                        options.append((4 * progress + LEVEL[shape], shape, job))
            options.sort(key=lambda option: -option[0])
            options = self._options[supply, later] = options[:_SHAPES_TRIED]
        return options

    def _actions(self, supply: Bag, later: Bag) -> int:
        pieces, upgrades, _ = self.cost(supply)
        pieces_later, upgrades_later, _ = self.cost(later)
        return pieces + upgrades + pieces_later + upgrades_later


class JobBoard:
    """The jobs of one seat in one search."""

    def __init__(self, stocked: Kinds) -> None:
        self.stocked = stocked
        self._jobs: dict[tuple[str, Bag], Job] = {}

    def job(self, card: str, placed: Bag, area: int, recipes: Recipes) -> Job:
        if (card, placed) not in self._jobs:
            self._jobs[card, placed] = Job(self, card, placed, area, recipes)
        return self._jobs[card, placed]

    def of_puzzle(self, puzzle: Puzzle) -> Job:
        return self.job(puzzle.id, pieces_on(puzzle), puzzle.free.bit_count(), recipes_for(puzzle.free))

    def of_card(self, card: str) -> Job:
        return self._jobs.get((card, 0)) or self.of_puzzle(Puzzle(card, CARDS[card].recess))
