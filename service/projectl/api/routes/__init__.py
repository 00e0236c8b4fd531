"""The routes, a blueprint for each topic. They translate between HTTP and the use cases, and decide nothing."""

from . import analysis, follow, games, leagues, play, players, records, seats, seeks, service, tournaments, undo

BLUEPRINTS = [
    module.blueprint
    for module in (games, seats, play, follow, undo, records, analysis, players, seeks, tournaments, leagues, service)
]
