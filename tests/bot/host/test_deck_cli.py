import json

import pytest
from typer.testing import CliRunner

from bot.host.cli import app
from tests.decks.small_catalogue import packed


@pytest.fixture
def horde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HORDE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("HORDE_OFFLINE", "1")
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_check_before_and_after_loading_cards(horde, tmp_path):
    (tmp_path / "cards.jsonl.gz").write_bytes(packed())
    (tmp_path / "list.txt").write_text("5 Zombie Token\n1 Odd Thing\n1 Cemetery Reaper\n4 Zombies")
    before = horde("deck check list.txt --json")
    assert (before.exit_code, json.loads(before.stdout)["unknown"]) == (1, ["1 Odd Thing"])
    assert horde("cards update --from cards.jsonl.gz").exit_code == 0
    after = horde("deck check list.txt --json")
    report = json.loads(after.stdout)
    assert (after.exit_code, report["total"], report["unknown"]) == (0, 11, [])
    assert [(card["name"], card["count"], card["token"], card["support"]) for card in report["cards"]] == [
        ("Zombie", 9, True, "auto"),
        ("Odd Thing", 1, False, "partial"),
        ("Cemetery Reaper", 1, False, "auto"),
    ]
    text = horde("deck check list.txt").stdout
    assert "Odd Thing: Juggle three eggs." in text
    assert "Cemetery Reaper: {2}{B}" in text


@pytest.mark.parametrize(
    ("line", "message"),
    [("cards update", "HORDE_OFFLINE"), ("cards update --from bad", "Line 1"), ("deck check bad", "UTF-8"),
     ("deck check missing", "missing")],
)  # fmt: skip
def test_faults_get_a_message(horde, tmp_path, line, message):
    (tmp_path / "bad").write_bytes(b"\x81\x00\x8d")
    result = horde(line)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_simulate(horde, tmp_path):
    (tmp_path / "list.txt").write_text("60 Walking Corpse\n1 Xyzzy")
    result = horde(
        "deck simulate list.txt --rules vampire --heroes 2 --games 10 --creatures 0 --removal 0 --wipes 0 --chart a.png"
    )
    for part in ("not a win rate", "2 heroes, 40 life", "half by turn 6", f"|{'#' * 20:40}|  20  20"):
        assert part in result.stdout
    assert ("Xyzzy" in result.stderr, (tmp_path / "a.png").read_bytes()[:4]) == (True, b"\x89PNG")


def test_tune(horde):
    found = json.loads(horde("deck tune zombie --heroes 3 --strength tuned --json").stdout)
    harder = horde("deck tune zombie --heroes 3 --strength tuned --harder 1").stdout
    assert f"Starting life is {round(found['settings'].get('life', 60) * 0.8)}." in harder
    assert "not a win rate" in harder
    assert "precon, upgraded, tuned" in horde("deck tune zombie --strength huge").stderr


def test_check_a_heros_deck(horde, tmp_path):
    (tmp_path / "list.txt").write_text("Commander\n1 Cemetery Reaper\n\nDeck\n2 Walking Corpse")
    report = json.loads(horde("deck check list.txt --hero --json").stdout)
    assert (report["total"], report["breaks_the_game"], report["does_nothing"]) == (3, [], [])
    assert "does not activate" not in horde("deck check list.txt --hero").stdout
    assert horde("deck check list.txt --hero --rules classic").exit_code == 2
