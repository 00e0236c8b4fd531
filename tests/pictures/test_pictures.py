import io
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from projectl import pictures
from projectl.engine import CARDS, public_view, unseen_cards
from projectl.pictures import animation, fonts, frames, theme
from projectl.pictures.art import CELL, GRID_LEFT, GRID_TOP, card_art
from projectl.pictures.layout import position_scene
from projectl.records import RecordSeat, read_file, read_record
from projectl_sdk import Client
from tests.support.games import random_game
from tests.support.shared import REPO

(TYPED,) = read_file(REPO / "tests/fixtures/records/v1-typed.plg")
(FINISHED,) = read_file(REPO / "tests/fixtures/records/v1-turns.json")
NAMES = ["<script>&\"'</text>", "]]>\ufffe\u202e", "左右", "مرحبا", "हिन्दी", "😀" * 64, "e" + "\u0301" * 63, "\u200b"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def image(data):
    return Image.open(io.BytesIO(data))


def named(name):
    return TYPED._replace(seats=[RecordSeat(name), RecordSeat(None)], comments={1: name})


def test_any_position_shows_its_face_up_cards_and_no_unseen_one_within_one_size():
    for seed in range(20):
        game, sizes = random_game(seed), set()
        for state in [*game.states[::15], game.states[-1]]:
            view, shown = public_view(state), set(texts(pictures.svg(state)))
            assert shown >= {card for row in view["rows"].values() for card in row if card}
            assert shown >= {puzzle["id"] for player in view["players"] for puzzle in player["puzzles"]}
            assert shown.isdisjoint(card for cards in unseen_cards(state).values() for card in cards)
            scene = position_scene(view, "")
            sizes.add((scene.width, scene.height))
            assert all(0 <= item.x < scene.width and 0 <= item.y < scene.height for item in scene.items)
        assert sizes == {image(pictures.png(view)).size}


def test_a_piece_is_drawn_in_its_cell_in_its_colour():
    view = TYPED.view(2)
    art = card_art("W11", (("1", ((2, 3),)),))
    (card,) = [item for item in position_scene(view, "").items if getattr(item, "shapes", None) == art.shapes]
    picture = image(pictures.png(view, scale=2))
    for (row, column), color in [((2, 3), theme.PIECES["1"].face), ((3, 2), theme.CARD_STOCKS["white"].well)]:
        pixel = (2 * (card.x + GRID_LEFT + (column + 0.25) * CELL), 2 * (card.y + GRID_TOP + (row + 0.7) * CELL))
        assert picture.getpixel(tuple(map(round, pixel))) == ImageColor.getrgb(color)


def test_the_end_shows_the_final_scores_and_the_winner():
    shown = texts(FINISHED._repr_svg_())
    assert {"Finished", "left", "greedy", "6", "20"} <= set(shown) and shown.count("winner") == 1


def test_the_sdks_game_is_drawn_with_its_names(server):
    client = Client(server.url)
    game = client.create_game(seats=[{"name": "ann"}, {"name": "bob"}]).game
    assert {"ann", "bob", "Round 1", "Move 0"} <= set(texts(pictures.svg(game)))


def test_a_replay_has_a_short_repr():
    assert repr(FINISHED) == "<Replay 'left' vs 'greedy': turns, 74 plies, scores [6, 20]>"


def test_names_and_comments_stay_text_in_an_svg():
    game = named(NAMES[0])
    svg = pictures.svg(game.view(1), pictures.caption(game, 1))
    assert {NAMES[0], "Open seat"} <= set(texts(svg)) and f"is dealt. {NAMES[0]}" in " ".join(texts(svg))
    tags = {element.tag.split("}")[1] for element in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "desc", "rect", "g", "path", "text"}


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_in_any_script_gives_a_picture(name):
    game = named(name)
    assert "Project L" in texts(pictures.svg(game.view(1), pictures.caption(game, 1)))
    assert image(pictures.png(game.view(1), pictures.caption(game, 1))).width == 920


def test_without_system_fonts_a_name_that_cannot_be_drawn_gives_way_to_its_seat(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda bold: (None,))
    seat, foreign, plain, accented = (pictures.png(named(name).view()) for name in ("Seat 0", "左右", "Zoe", "Zoë"))
    assert seat == foreign != plain == accented


def test_a_gif_shows_each_ply_as_its_png_does():
    gif = image(pictures.gif(TYPED))
    assert (gif.n_frames, gif.info["loop"]) == (len(TYPED.steps) + 1, 0)
    for ply in (0, 3, len(TYPED.steps)):
        gif.seek(ply)
        still = image(pictures.png(TYPED.view(ply), pictures.caption(TYPED, ply)))
        difference = ImageChops.difference(gif.convert("RGB").crop((0, 0, *still.size)), still)
        assert max(ImageStat.Stat(difference).mean) < 4 and max(high for _, high in difference.getextrema()) < 100


def test_a_gif_is_made_one_frame_at_a_time(monkeypatch):
    drawn, draw = [], animation._frame
    monkeypatch.setattr(animation, "_frame", lambda replay, ply: drawn.append(ply) or draw(replay, ply))
    assert [len(drawn) for _ in pictures.gif_chunks(TYPED, 3)] == [1, 2, 3, 4, 4]


def test_a_long_game_keeps_its_first_and_last_positions_within_the_frame_limit():
    header = "Seats: a, b\nRules: may_pass=true, max_rounds=500\nDeal: W1 W2 W3 W4 B1 B2 B3 B4\n"
    game = read_record(header + "pass, pass, pass\n" * 500)
    assert frames.plies_to_show(game, 300) == list(range(0, 301, 3))
    plies = frames.plies_to_show(game, 1500)
    assert (len(set(plies)), plies[0], plies[-1]) == (pictures.MAX_GIF_FRAMES, 0, 1500)


def test_a_long_games_gif_has_a_frame_for_each_comment():
    header = "Seats: a, b\nRules: may_pass=true, max_rounds=500\nDeal: W1 W2 W3 W4 B1 B2 B3 B4\n"
    game = read_record(header + ("pass {In the middle of a turn.}, pass, pass\n" + "pass, pass, pass\n" * 9) * 30)
    plies = frames.plies_to_show(game, 900)
    assert set(plies) > game.comments.keys() and plies == sorted(set(plies)) and len(plies) == pictures.MAX_GIF_FRAMES
    plies = frames.plies_to_show(game._replace(comments=dict.fromkeys(range(1, 901), "Again.")), 900)
    assert (len(set(plies)), plies[0], plies[-1]) == (pictures.MAX_GIF_FRAMES, 0, 900)


def test_a_gif_that_nears_its_size_limit_skips_to_the_end(monkeypatch):
    whole = image(pictures.gif(TYPED))
    monkeypatch.setattr(animation, "MAX_GIF_BYTES", 4 * whole.width * whole.height + 50_000)
    cut = image(pictures.gif(TYPED))
    assert 1 < cut.n_frames < whole.n_frames
    for gif in (whole, cut):
        gif.seek(gif.n_frames - 1)
    assert cut.convert("RGB").tobytes() == whole.convert("RGB").tobytes()


def test_the_manuals_sheet_has_every_card_and_is_up_to_date():
    assert set(texts(pictures.card_sheet())) >= CARDS.keys()
    assert (REPO / "docs/images/cards.svg").read_text() == pictures.card_sheet(), "Run tools/draw_manual_pictures.py."


def test_an_svg_needs_no_pillow():
    script = "import sys; from projectl import engine, pictures; pictures.svg(engine.new_game()); print(*sys.modules)"
    assert "PIL" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()
