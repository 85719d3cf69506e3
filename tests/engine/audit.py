"""Plays `auto` cards through one scene and prints what happened beside their text, for a reader to judge.

    python -m tests.engine.audit DATA_DIR SEED COUNT     a random sample of tribal cards
    python -m tests.engine.audit DATA_DIR "Name; Name"   these cards

Two heroes, Gargoyle Castle without Fronts. The Horde has two 2/2 Zombie tokens and a 3/3 "Kin" of the card's own types
and colours; its graveyard holds a "Kin", a "Corpse" and a sorcery. It casts the card and attacks; attacks again, with
the card blocked by a 1/1; then one creature is dealt 1 damage, each report is made, and all its cards are destroyed.
"""

import random
import re
import sys
from contextlib import closing, suppress
from pathlib import Path

from msgspec import structs

from bot.render.views.orders import task_text
from decks.catalogue import Catalogue
from engine import actions as do
from engine import events, oracle, view
from engine.core.characteristics import is_creature_type
from engine.errors import Refusal
from tests.benchmarks.coverage import all_cards, is_tribal
from tests.engine import say
from tests.engine.table import ZOMBIE, Table, card, creature, sorcery

BLANK = sorcery("Blank", "")


def said(event):
    if isinstance(event, events.Ordered):
        order = event.order
        return f"TODO[{order.hero}] {task_text(order)}" + f" x{order.times}" * (order.times > 1)
    if isinstance(event, events.TurnBegan | events.Attacked) or getattr(event, "name", "") == "Blank":
        return ""
    fields = (value for name, value in structs.asdict(event).items() if value and name not in ("source", "times"))
    return re.sub(r"[()',]", "", " ".join(map(str, (type(event).__name__, *fields))))


def board(table):
    return ", ".join(
        " ".join(
            [f"{tile.count} {tile.card.name} {tile.power}/{tile.toughness}", *sorted({*tile.keywords} - {"haste"})]
        )
        for tile in view.tiles(table.game)
        if tile.power is not None
    )


def scene(subject):
    tribes = [
        word for word in re.findall(r"[A-Z]\w+", subject.text) if oracle.read_filter(word) and word not in subject.name
    ]
    tribes = [word for word in tribes if is_creature_type(word)]
    kinds = subject.type_line.partition("— ")[2] if "creature" in subject.words else " ".join(tribes[:1])
    kin = card("Kin", f"Creature — {kinds or 'Zombie'}", "3/3", colors=" ".join(subject.colors), value=3)
    kin = structs.replace(kin, type_line=kin.type_line.replace("Saga ", ""))
    library = [kin, creature("Corpse", "2/2", value=2), BLANK, kin, (2, ZOMBIE), subject, BLANK, kin, (30, BLANK)]
    table = Table("gargoyle", *library, heroes=2, fronts=False, flips=1, flips_per_hero=0, life=40)
    table.mill(3).put("top 3")
    told = []

    def act(action):
        with suppress(Refusal):
            told.extend(filter(None, map(said, table.do(action).events)))
            while question := table.game.asking.question:
                told.append(f"ASK {question.text} ={question.default}")
                told.extend(filter(None, map(said, table.next().events)))

    def on_to(*phases):
        act(do.Next())
        while table.game.phase not in (*phases, "over"):
            act(do.Next())

    def tell(label, *extra):
        if told or any(extra):
            print(f"  {label}: " + "; ".join(filter(None, [*told, *extra])).replace(subject.name, "~"))
        told.clear()

    on_to("attack", "heroes")
    tell("cast", board(table), *(f"STANDS {notice.text}" for notice in view.notices(table.game)))
    on_to("heroes")
    tell("take")
    on_to("attack", "heroes")
    act(say.block(f"{subject.name} by 1/1"))
    on_to("heroes")
    tell("next turn")
    act(say.hit(subject.name, 1))
    for watch in view.watches(table.game):
        told.append(f"REPORT {watch.label}")
        act(do.Report(watch.key))
    tell("hit")
    act(say.remove("destroy", "all cards"))
    told[:] = [line for line in told if not line.endswith("destroyed graveyard")]
    tell("wipe")


def main(data_dir, wanted, count=None):
    with closing(Catalogue(Path(data_dir))) as catalogue:
        if count:
            cards = list(filter(is_tribal, all_cards(catalogue)))
            random.Random(wanted).shuffle(cards)
        else:
            cards = [catalogue.card(name.strip()) for name in wanted.split(";")]
    auto = (each for each in cards if each and oracle.read(each).support == "auto")
    for _, subject in zip(range(int(count or len(cards))), auto, strict=False):
        text = re.sub(r" ?\([^)]*\)", "", subject.text).replace("\n", " ¶ ")
        print(f"{subject.name} {subject.power or ''}/{subject.toughness or ''}: {text}")
        scene(subject)


if __name__ == "__main__":
    main(*sys.argv[1:])
