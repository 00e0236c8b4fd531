"""Reading a game's log, whether it is a list or has been packed.

Each process keeps the logs that it has lately needed whole. A kept log is checked against Redis whenever it is used, so
it saves work and never decides anything.
"""

from collections import OrderedDict

from ..compute.pacing import pause
from ..domain.errors import CorruptDataError, UnavailableError, no_such_game
from ..domain.events import LogPage, revision_of
from ..domain.game import Game
from ..domain.history import GameLog, History
from .compression import decompress_lines
from .keys import Keys
from .redis.connection import Connection, Script

_EVENTS_A_READ = 500
_EVENTS_KEPT = 100_000
_LOGS_KEPT = 1_000

# Lua, for a script that needs the log to be as it was read. A failover that loses events gives their versions to
# others, so the length alone does not show that.
LOG_ENDS_AT = """
local function log_ends_at(key, at)
    return at == (string.match(redis.call('LINDEX', key, -1) or '', '"at":"([^"]*)') or at)
end
"""

# A packed game gives its revision, and no events.
_READ = Script("""#!lua flags=no-writes
local head = redis.call('HMGET', KEYS[1], 'status', 'revision')
if not head[1] then return false end
if head[2] then return {head[1], head[2]} end
return {head[1], redis.call('LLEN', KEYS[2]), redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2])}
""")


class LogRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self._kept: OrderedDict[str, GameLog] = OrderedDict()

    def read(self, game_id: str, after: int, limit: int) -> LogPage | None:
        """The events above a version. None if the game is gone."""
        first, last = max(after - 1, 0), after + limit - 1
        match self._redis.run(_READ, [self._keys.of(kind, game_id) for kind in ("game", "log")], first, last):
            case [status, int(version), events]:
                pass
            case [status, revision]:
                if (log := self._packed_log(game_id, revision.decode())) is None:
                    return self.read(game_id, after, limit)  # It has just been unpacked or deleted.
                version, events = len(log.events), log.events[first : last + 1]
            case _:
                return None
        previous = events.pop(0) if after and events else None
        return LogPage(version, events, previous, has_ended=status == b"finished")

    def read_confirmed(self, game_id: str, after: int, limit: int) -> LogPage | None:
        """`read`, for a client. It is not told of an event or a deletion that a failover could take back."""
        page = self.read(game_id, after, limit)
        if page is None or page.events:
            self._redis.confirm(self._keys.of("game", game_id))
        return page

    def history(self, game: Game) -> History:
        for _ in range(2):
            log = self._kept.get(game.id) or self._keep(game.id, GameLog())
            with log.lock:
                self._catch_up(game, log)
            if _reaches(log, game.revision):
                self._keep(game.id, log)
                return History(game, log)
            self._kept.pop(game.id, None)
        raise UnavailableError("The log has changed under the snapshot, as after a failover.")

    def _catch_up(self, game: Game, log: GameLog) -> None:
        while len(log.events) < game.version:
            page = self.read(game.id, len(log.events), min(_EVENTS_A_READ, game.version - len(log.events)))
            if page is None:
                raise no_such_game()
            if page.version < game.version:
                raise CorruptDataError(f"The log has {page.version} events, and the snapshot counts {game.version}.")
            if log.events and page.previous != log.events[-1]:
                return
            log.events += page.events
            if len(log.events) < game.version:
                pause()

    def _packed_log(self, game_id: str, revision: str) -> GameLog | None:
        log = self._kept.get(game_id)
        if log and log.events and revision_of(log.events[-1]) == revision:
            return log
        packed = self._redis.call("HGET", self._keys.of("game", game_id), "packed_log")
        if packed is None:
            return None
        log = GameLog()
        log.events = decompress_lines(packed)
        return self._keep(game_id, log)

    def _keep(self, game_id: str, log: GameLog) -> GameLog:
        self._kept[game_id] = log
        self._kept.move_to_end(game_id)
        held = sum(len(each.events) for each in list(self._kept.values()))
        while len(self._kept) > _LOGS_KEPT or held > _EVENTS_KEPT:
            held -= len(self._kept.popitem(last=False)[1].events)
        return log


def _reaches(log: GameLog, revision: str) -> bool:
    version = int(revision.partition(".")[0])
    return len(log.events) >= version and revision_of(log.events[version - 1]) == revision
