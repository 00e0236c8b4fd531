"""The upgrade action."""

from .actions import Upgrade
from .bag import ONE, SLOT, kinds
from .errors import Refusal, one_of
from .reserve import upgrade_offer
from .state import Draft, Player, build


def upgrade(draft: Draft, seat: int, action: Upgrade) -> None:
    give, take = action.give, action.take
    player = draft.players[seat]
    gain = ONE.get(take, 0)
    if give is not None:
        if not player.pieces & SLOT.get(give, 0):
            raise Refusal("piece_not_in_supply", f"You have no {give} to give. Give a piece of your supply.")
        gain -= ONE[give]
    offer = upgrade_offer(give, kinds(draft.stock), draft.setup.rules.upgrade)
    if take not in offer:
        raise _refusal(draft, action, offer)
    draft.stock -= gain
    draft.players[seat] = build(Player, (player.pieces + gain, *player[1:]))


def _refusal(draft: Draft, action: Upgrade, offer: tuple[str, ...]) -> Refusal:
    giving = f"For a {action.give}" if action.give else "Without giving a piece"
    advice = f"{giving} you may take {one_of(offer) if offer else 'nothing now: choose another action'}."
    if action.take == action.give:
        return Refusal("invalid_upgrade", f"A swap for the same shape does nothing. {advice}")
    if not draft.stock & SLOT.get(action.take, 0):
        return Refusal("piece_not_in_reserve", f"The reserve has no {action.take}. {advice}")
    return Refusal("invalid_upgrade", f"A {action.take} is not on offer. {advice}")
