"""The evaluation for your own `@njit` code, on the simulator's positions."""

from .kernels import evaluation
from .kernels.chances import evaluate_position
from .kernels.evaluation import Evaluator
from .kernels.recipes import new_memo
from .operations import WeightsSource
from .weights import weights_from


def new_evaluator(weights: WeightsSource = None) -> Evaluator:
    """The network and its working space. Make one for each thread and keep it, since it gets quicker with use."""
    return evaluation.new_evaluator(new_memo(), *weights_from(weights))


__all__ = ["Evaluator", "evaluate_position", "new_evaluator"]
