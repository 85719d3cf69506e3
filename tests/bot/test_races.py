"""Things that come together, twice, or too late."""

from tests.bot.harness import labels

REST = "60 Zombie Token"


async def test_eight_at_once_lose_no_update(table):
    heroes = [table.player, *(table.join(f"P{n}") for n in range(7))]
    await table.deal("gargoyle", REST, players=" ".join(hero.mention for hero in heroes))
    async with table.together():
        sent = [await hero.slash(table.channel, "horde damage", amount=n) for n, hero in enumerate(heroes, 1)]
    assert all(result.acknowledged and not result.ephemeral for result in sent)
    await table.restart()
    assert (await table.state())["library"] == 60 - 36


async def test_the_same_button_from_two_people_advances_once(table):
    bob = table.join("Bob")
    await table.deal("gargoyle", REST, heroes=2, setup=3)
    async with table.together():
        sent = [await hero.click(table.last, label="End turn") for hero in (table.player, bob)]
    assert [result.ephemeral for result in sent] == [False, True]
    assert "turn 2 of 3" in sent[0].response.embeds[0].title


async def test_next_from_two_people_advances_once_but_one_person_can_go_on(table):
    bob = table.join("Bob")
    await table.deal("gargoyle", REST, heroes=2)
    async with table.together():
        sent = [await hero.slash(table.channel, "horde next") for hero in (table.player, bob)]
    assert [result.ephemeral for result in sent] == [False, True]
    assert (await table.do("next"))["phase"] == "attack"
    await table.env.advance_time(2.5)
    assert (await table.do("next", by=bob))["phase"] == "heroes"


async def test_people_may_take_turns_at_the_newest_buttons_as_fast_as_they_like(table):
    bob = table.join("Bob")
    await table.deal("gargoyle", REST, heroes=2)
    for label, hero in (("End turn", table.player), ("Resolve", bob), ("Take", table.player)):
        assert not (await table.press(label, by=hero)).ephemeral


async def test_one_report_from_two_people_counts_once(table):
    await table.deal("gargoyle", REST, heroes=2)
    await table.do("move", which="Nekusar", zone="command", to="battlefield")
    message = table.last
    await table.press("Report: card drawn")
    await table.refuses(table.press("Report: card drawn", on=message, by=table.join("Bob")))
    await table.press("Report: card drawn", on=message)
    assert (await table.state())["life"] == 58


async def test_a_repeated_interaction_is_applied_once(table):
    async with table.together(times=2):
        await table.player.slash(table.channel, "horde start", deck="zombie", heroes=4)
    async with table.together(times=3):
        await table.player.slash(table.channel, "horde damage", amount=5)
    assert (await table.state())["library"] == 95
    async with table.together(times=2):
        await table.player.slash(table.channel, "horde undo")
    assert (await table.state())["library"] == 100


async def test_buttons_of_an_earlier_turn_game_or_undone_future_do_nothing(table):
    await table.deal("gargoyle", REST, setup=3)
    first = table.last
    await table.press("End turn")
    await table.do("damage", amount=1)
    undone = table.last
    await table.do("undo")
    for message in (first, undone):
        for label in set(labels(message)) - {"More", "Show all"}:
            assert "moved on" in await table.refuses(table.press(label, on=message))
    await table.do("end", how="concede")
    over = table.last
    await table.press("Rematch")
    for label in set(labels(over)) - {"Show all"}:
        assert "earlier game" in await table.refuses(table.press(label, on=over))


async def test_take_does_what_its_label_says_or_nothing(table):
    await table.deal("gargoyle", REST, heroes=3)
    await table.until("attack")
    old = table.last
    await table.do("block", blocks="zombie")
    await table.refuses(table.press("Take 6", on=old))
    newer = table.last
    await table.do("life", change="+1")
    await table.press("Take 4", on=newer)
    assert (await table.state())["life"] == 87


async def test_redo_is_gone_once_something_else_is_done(table):
    await table.deal("gargoyle", REST)
    await table.do("damage", amount=1)
    await table.do("undo")
    offer = table.last
    await table.do("damage", amount=2)
    await table.refuses(table.press("Redo", on=offer))
