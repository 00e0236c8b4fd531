"""From the notation to a record. The game is played as it is read, so the first mistake is the one reported."""

from collections.abc import Iterable, Iterator

from ...compute.pacing import paced
from ...engine import CARDS, ActionJson, Effect, Refusal, Resign, State, action_to_json, apply, result
from ...engine.lowlevel import COLORS, Deal, Deck, box, one_of, printable, start
from ..annotations import MAX_COMMENT_LENGTH, check_comment
from ..format import MAX_RECORD_ACTIONS, MAX_RECORD_BYTES, InvalidRecord, NotationError, Record
from ..replay import turned_up
from ..text import decode
from ..writer import write_record
from .header import Header, refuse_misspelt_field
from .legal import legal_instead
from .lines import FIELDS, LABEL, MAX_LINE_LENGTH, ROUND, is_plainly_no_turn, joined, kind_of, may_be_a_title
from .moves import add_card, read_move, starts_as_an_action
from .scanner import Scanner, folded
from .terms import COLOR_OF, read_card

MAX_LINES = 100_000

_MOST_COMMENTS = 2 * MAX_RECORD_ACTIONS
_MOST_TITLE_LINES = 10
_NO_SEATS = 'This is not valid JSON, and a record in the notation has a header with a line like "Seats: ann, bob".'
_FIELDS = f'A line of the header starts with {one_of(map(str.title, FIELDS))}, and a tag is like [date "May 1"].'


def text_to_record(text: str | bytes, first_line: int = 1) -> Record:
    """The JSON form of one record in the notation. Raises `InvalidRecord`, and counts lines from `first_line`."""
    header, game = Header(), None
    line = Scanner("", first_line)
    for line in _lines(text, first_line):
        kind = kind_of(line)
        if kind == "turn" and not header.fields and len(header.titles) < _MOST_TITLE_LINES and _is_title(line):
            header.titles.append(line)
        elif kind == "turn":
            game = game or _Game(header, line)
            game.read_turn(line)
        elif kind != "closing" and (game or (kind == "seats" and "seats" in header.fields)):
            raise line.error("A second record starts here. Give one at a time, with its header before its turns.")
        else:
            header.add(line)
    return (game or _Game(header, line)).record()


def _is_title(line: Scanner) -> bool:
    """For a line above the header."""
    refuse_misspelt_field(line)
    return may_be_a_title(line)


def _lines(text: str | bytes, first_line: int) -> Iterator[Scanner]:
    """The lines that are not blank."""
    if len(text) > MAX_RECORD_BYTES:
        raise InvalidRecord(f"The text is longer than a record may be: {MAX_RECORD_BYTES >> 20} MiB.")
    lines = decode(text).replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES and lines[-1]:
        raise InvalidRecord(f"The text is longer than a record may be: {MAX_LINES:,} lines.")
    for number, raw in joined(paced(enumerate(lines, first_line))):
        if len(raw) > MAX_LINE_LENGTH:
            raise NotationError(f"A line has at most {MAX_LINE_LENGTH:,} characters.", number, MAX_LINE_LENGTH + 1)
        if not (line := Scanner(raw, number)).is_done:
            yield line


class _Game:
    """The game so far. Its decks hold stand-ins, and a card is put on top just before it is turned up."""

    def __init__(self, header: Header, line: Scanner) -> None:
        if "seats" not in header.fields:
            refuse_misspelt_field(line)
            if not header.fields and (field := line.peek(rf"({'|'.join(FIELDS)})\s")):
                raise line.error(f"Put a colon after {field[1].title()}.")
            raise (header.titles or [line])[0].error(_NO_SEATS, 0)
        self.header = header
        self.seats = header.seats()
        self.names = [folded(name) if name else None for name, _ in self.seats]
        self.setup = header.setup(len(self.seats))
        self.sizes = header.deck_sizes(self.setup)
        self.seen: list[str] = []
        self.actions: list[tuple[int, ActionJson]] = []
        self.comments: dict[int, str] = {}
        self.comment_count = 0
        if "deal" not in header.fields:
            if kind_of(line) == "turn" and is_plainly_no_turn(line):
                raise line.error(f"This is no line of the header. {_FIELDS} Put a # before a remark.")
            if kind_of(line) == "turn" and line.peek(LABEL):
                self._read_label(line)  # It may be a misspelled field, which is the better thing to report.
            raise line.error('The face-up cards must come before the turns, in a line like "Deal: W11 W03 ...".', 0)
        self.state = self._first_deal(header.fields["deal"])

    def read_turn(self, line: Scanner) -> None:
        line.accept(ROUND)
        seat = self._read_label(line) if line.peek(LABEL) else None
        self._read_comments(line)
        for _ in line.parts():
            try:
                seat = self._seat_to_act(line) if seat is None else seat
                self._play(line, seat)
            except NotationError as error:
                error.ply = len(self.actions) + 1
                raise
            if not self._read_comments(line):
                line.expect_end("a comma before the next action")

    def record(self) -> Record:
        record = write_record(
            self.seats, self._deal([]), self.actions, self.state, self.header.all_tags(), self.comments
        )
        record["deal"] = self._known_deal()
        if line := self.header.fields.get("result"):
            self._check_result(line)
        return record

    def _first_deal(self, line: Scanner) -> State:
        cards: dict[str, int] = {}
        while not line.is_done:
            add_card(line, self.setup.players, cards)
            line.accept("[,;/|]")
        state = start(self.setup, self._deal(cards))
        dealt = [card for row in state.market.rows for card in row if card]
        if set(dealt) != cards.keys():
            wanted = " and ".join(f"{len(_of(color, dealt))} {color}" for color in COLORS if _of(color, dealt))
            at = next((at for card, at in cards.items() if card not in dealt), None)
            raise line.error(f"The first deal has {wanted} cards. Name exactly those that are face up.", at)
        self.seen += cards
        return state

    def _deal(self, coming: Iterable[str]) -> Deal:
        """The cards seen, then those `coming`, then stand-ins."""
        known, players = [*self.seen, *coming], self.setup.players
        return {
            color: list(dict.fromkeys([*_of(color, known), *box(color, players)]))[: self.sizes[color]]
            for color in COLORS
        }

    def _with_on_top(self, cards: list[str]) -> State:
        deal, market = self._deal(cards), self.state.market
        stacks = self.setup.mode.stack(*(tuple(deal[color][len(_of(color, self.seen)) :]) for color in COLORS))
        decks = tuple(Deck(unseen, deck.recycled) for unseen, deck in zip(stacks, market.decks, strict=True))
        return self.state._replace(market=market._replace(decks=decks))

    def _read_label(self, line: Scanner) -> int:
        at, label = line.at, folded(line.text("[^:]+", "a name"))
        line.expect(":", "a colon after the name")
        numbered = [seat for seat in range(len(self.seats)) if label.replace(" ", "") == f"seat{seat}"]
        named = [seat for seat, name in enumerate(self.names) if name == label]
        if len(found := numbered or named) == 1:
            return found[0]
        if found:
            raise line.error(f"Several seats have this name. Write {one_of(f'seat {seat}' for seat in found)}.", at)
        advice = f"Write {one_of(map(self._who, range(len(self.seats))))}."
        if not self.actions:
            line.at = at
            refuse_misspelt_field(line)
            if "deal" not in self.header.fields:
                raise line.error(f"This is no line of the header. {_FIELDS}")
            advice += f" {_FIELDS}"
        raise line.error(f"No seat has this name. {advice}", at)

    def _seat_to_act(self, line: Scanner) -> int:
        if len(self.state.to_act) > 1:
            raise line.error(f"Several seats are to act. Start the line with {self._waiting()}, and a colon.")
        return next(iter(self.state.to_act), 0)

    def _play(self, line: Scanner, seat: int) -> None:
        at = line.at
        if self.state.is_over:
            raise line.error("The game is over, so no action is legal. Check its options and its last turns.")
        if seat not in self.state.to_act and starts_as_an_action(line) and not line.peek(Resign.type):
            raise line.error(f"It is the turn of {self._waiting()}, not of {self._who(seat)}. {self._turn_hint()}")
        if len(self.actions) == MAX_RECORD_ACTIONS:
            raise line.error(f"A record has at most {MAX_RECORD_ACTIONS} actions.")
        action, cards = read_move(line, self.state, seat)
        new = [card for card in cards if card not in self.seen]
        try:
            state, effects = apply(self._with_on_top(new) if new else self.state, seat, action)
        except Refusal as refusal:
            legal = f" {legal_instead(self.state, seat, action)}" if seat in self.state.to_act else ""
            raise line.error(f"This breaks the rules ({refusal.code}). {refusal.detail}{legal}", at) from None
        self._check_cards(line, cards, effects)
        self.state = state
        self.seen += new
        self.actions.append((seat, action_to_json(action)))

    def _check_cards(self, line: Scanner, named: dict[str, int], effects: list[Effect]) -> None:
        shown = turned_up(effects)
        # A card that comes back after a Recycle is known, so it need not be named.
        new = [card for card in shown if card not in self.seen]
        wrong = next((card for card in named if card not in shown), None)
        if wrong is None and all(card in named for card in new):
            drawn = [effect["puzzle"] for effect in effects if effect["type"] == "drawn"]
            if drawn and named and drawn != [*named][:1]:
                raise line.error(f"The top card of that deck is {drawn[0]}. Name it first.", min(named.values()))
            return
        counts = [f"{len(_of(color, new))} new {color}" for color in COLORS if _of(color, new)]
        fact = f"This action turns up {' and '.join(counts) or 'no new'} card{'s' * (len(new) > 1)}."
        if known := [card for card in shown if card not in new]:
            fact += f" It brings back {' '.join(known)}."
        if wrong is None:
            raise line.error(f"{fact} Name each new one here, like +{CARDS[new[-1]].id[0]}07.")
        cause = "has been seen before" if wrong in self.seen else "cannot appear here"
        raise line.error(f"{wrong} {cause}. {fact}", named[wrong])

    def _read_comments(self, line: Scanner) -> bool:
        """Read the commas and comments after an action. It gives whether there were any."""
        begin, ply = line.at, len(self.actions)
        line.accept(r"[,;.\s]+")
        for at in line.parts():
            if not line.peek("{"):
                break
            text = line.enclosed("}")
            if not ply:
                raise line.error('A comment follows an action. For the whole game, use a tag like [note "..."].', at)
            self.comment_count += 1
            if self.comment_count > _MOST_COMMENTS:
                raise line.error(f"A record has at most {_MOST_COMMENTS:,} comments.", at)
            joined = f"{self.comments[ply]}\n{text}" if ply in self.comments else text
            with line.checking(at):
                # The earlier lines have been checked, and count only for the length.
                check_comment(joined if len(joined) > MAX_COMMENT_LENGTH else text)
            self.comments[ply] = joined
            line.accept(r"[,;.\s]+")
        return line.at > begin

    def _known_deal(self) -> dict[str, list[str | None]]:
        deal: dict[str, list[str | None]] = {color: [*_of(color, self.seen)] for color in COLORS}
        line = self.header.fields.get("undrawn")
        while line and not line.is_done:
            at, unknown = line.at, line.accept(r"([wb])\?")
            card = None if unknown else read_card(line, self.setup.players)
            color = COLOR_OF[unknown[1]] if unknown else CARDS[card or ""].color
            if card and card in deal[color]:
                raise line.error(f"{card} has been drawn, or is named twice. Leave it out.", at)
            if len(deal[color]) == self.sizes[color]:
                raise line.error(f"This game has only {self.sizes[color]} {color} cards. Leave this one out.", at)
            deal[color].append(card)
            line.accept("[,;/|]")
        return {color: cards + [None] * (self.sizes[color] - len(cards)) for color, cards in deal.items()}

    def _check_result(self, line: Scanner) -> None:
        at, given = line.at, []
        while not line.is_done:
            # A hyphen right after a number separates, as in 12-9.
            given.append(int(line.expect(r"(-?[0-9]{1,4})(?![0-9])(\s*[,;:]|-|\s+-\s)?", "a score, like 12")[1]))
        if (outcome := result(self.state)) is None:
            raise line.error(f"The game is not over: {self._waiting()} is to act. Add the missing turns.", at)
        if given != outcome["scores"]:
            scores = ", ".join(map(str, outcome["scores"]))
            raise line.error(f"The turns give the scores {scores}. Correct the result, or leave it out.", at)

    def _who(self, seat: int) -> str:
        name = self.seats[seat].name
        return printable(name) if name else f"seat {seat}"

    def _waiting(self) -> str:
        return one_of(map(self._who, self.state.to_act))

    def _turn_hint(self) -> str:
        left = self.state.players[self.state.to_act[0]].actions_left
        return f"{self._who(self.state.to_act[0])} has {left} action{'s' * (left != 1)} left."


def _of(color: str, cards: Iterable[str]) -> list[str]:
    return [card for card in cards if CARDS[card].color == color]
