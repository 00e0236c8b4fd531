"""The limits of the service. The catalog publishes them; those of names and records are in `records`."""

BODY_BYTES = 64 << 10
LARGE_BODIES_PER_PROCESS = 16
"""Records above `BODY_BYTES` that are being received at once, which caps the memory that they hold."""

EVENTS_FOR_UNDO = 5_000
SEED_LENGTH = 200
TURN_SECONDS = 30 * 24 * 3600
INCREMENT_SECONDS = 24 * 3600
FIRST_TURN_SECONDS = 60
"""In place of the bank, so that a game which starts while someone is away takes none of it."""
SLOWEST_TURN_SECONDS = 3 * 24 * 3600
"""For a game that must end and has no clock: a rated one, or one between strangers."""
BOT_TURN_SECONDS = 30
"""For a tournament or a league that names no clock."""
EXPIRY_SECONDS = 365 * 24 * 3600
WAIT_SECONDS = 60
EVENTS_PER_PAGE = 1_000
EVENT_PAGE_BYTES = 1 << 20
GAMES_PER_PAGE = 100
TOURNAMENT_GAMES = 10_000
KEY_LENGTH = 255
SECRET_KEY_LENGTH = 16

REQUESTS_AT_ONCE = 8
"""Of one client on one process, apart from those of play."""
STREAMS_PER_CLIENT = 200
STREAMS_PER_PROCESS = 10_000

GAMES_PER_HOUR = 20_000
STORED_BYTES_PER_HOUR = 300_000_000
PLAYERS_PER_HOUR = 60
INVITATIONS_PER_HOUR = 200
"""From one client to one player."""
OPEN_INVITATIONS = 100
"""From one player to another, not yet answered."""
TOKENS_PER_PLAYER = 32
TOKEN_SECONDS = 10 * 365 * 24 * 3600
BLOCKS_PER_PLAYER = 500
EXPLORED_ACTIONS = 300
FEED_EVENTS = 5_000
TOURNAMENT_GAMES_AT_ONCE = 32

SEEKS_PER_PLAYER = 16
LEAGUES_PER_HOUR = 20
LEAGUE_ENTRIES = 64
"""That have not retired."""
LEAGUE_ROWS = 100
"""With the retired entries. Fitting the ratings takes a time that grows with the cube of this."""
LEAGUE_GAMES_AT_ONCE = 64
ENTRY_GAMES_AT_ONCE = 16

REVIEW_ACTIONS = 2_000
REVIEWED_ACTIONS_COUNTED_AS_A_GAME = 25
