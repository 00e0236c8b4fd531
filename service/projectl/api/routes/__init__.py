"""The routes, a blueprint for each topic. They translate between HTTP and the use cases, and decide nothing."""

from . import follow, games, play, records, service, tournaments, undo

BLUEPRINTS = [module.blueprint for module in (games, play, follow, undo, records, tournaments, service)]
