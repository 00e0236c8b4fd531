"""Draw the manual's sheet of cards and its example position again: `python tools/draw_manual_pictures.py`."""

from pathlib import Path

from projectl import pictures
from projectl.records import read_file

ROOT = Path(__file__).parents[1]
EXAMPLE_PLY = 55


def main() -> None:
    images = ROOT / "docs" / "images"
    (game,) = read_file(ROOT / "tests" / "fixtures" / "records" / "v1-turns.json")
    (images / "cards.svg").write_text(pictures.card_sheet(), encoding="utf-8")
    (images / "position.png").write_bytes(pictures.png(game.view(EXAMPLE_PLY), pictures.caption(game, EXAMPLE_PLY)))


if __name__ == "__main__":
    main()
