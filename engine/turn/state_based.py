"""State-based actions, and the heroes' defeat (A6)."""

from __future__ import annotations

from functools import lru_cache

from msgspec.structs import replace

from engine.core import groups
from engine.core.board import Board
from engine.core.context import Context
from engine.model import harm, ids
from engine.model.abilities import WHILE_SOURCE_STAYS, Count, Enchant, Filter, Until, walk
from engine.model.cards import BARE_LAND, CARD_TYPES, Card
from engine.model.players import HORDE, TEAM, Player
from engine.model.rules import SPARE_WORK, STEP_WORK
from engine.queries import amounts, layers, select, targets
from engine.resolution import entering, life, zones
from engine.resolution.effects import awaited, control, status
from engine.resolution.heroes import orders, which
from engine.state.game_state import GameState
from engine.state.objects import UNSEEN, Awaited, GameObject, Mark, Permanent
from engine.state.zones import ExileLink


def due(ctx: Context) -> bool:
    """Whether there could be anything for `settle` to do."""
    team, history = ctx.game.team, ctx.game.history
    return bool(not layers.board(ctx).checked or team.life <= 0 or team.poison or history.is_low(team.life))


def settle(ctx: Context) -> None:
    """Takes state-based actions until there are none left, then checks whether the heroes have lost."""
    most = max(ctx.budget.work, ctx.budget.limit) + SPARE_WORK  # An action that is being cut still buries its dead.
    while not (board := layers.board(ctx)).checked:
        ctx.budget.work += STEP_WORK + len(board.rows)
        if ctx.budget.work > most:
            board.checked = ctx.totals.unfinished = True
            ctx.remark("A loop, or too much work for one action, was cut. Check the board for cards that should leave.")
        else:
            amounts.note_gains_for_good(ctx)
            _ask_for_statics(ctx, layers.board(ctx))
            board.checked = not (remove_dead(ctx) or _tidy(ctx) or status.start_engines(ctx))
    game = ctx.game
    game.history.see_life(game.team.life)
    if game.team.life <= 0 and life.can_lose(ctx, TEAM):
        life.end(ctx, "horde", "life")
    elif game.team.poison >= game.rules.poison_limit(game.heroes) and life.can_lose(ctx, TEAM):
        life.end(ctx, "horde", "poison")


def _ask_for_statics(ctx: Context, board: Board) -> None:
    """Asks what the size of one of the Horde's permanents rests on, if the table has never said.

    It also asks for a size by which a hero's creature has or lacks an ability.
    """
    for need in board.needs:
        never_said = all(known.text != need.question.text for known in ctx.game.asking.known)
        if need.at_once or (need.about is None and never_said):
            ctx.recall(need.question)


def ask_again(ctx: Context) -> None:
    """Asks for those numbers again before an attack, since the heroes' side has changed."""
    for need in layers.board(ctx).needs:
        if need.about is None:
            ctx.recall(need.question)


def remove_dead(ctx: Context) -> bool:
    """Puts dead creatures, spent planeswalkers and loose Auras into the graveyard. Returns whether any were found."""
    board = layers.board(ctx)
    if board.needs:
        guessed = _sized_by_a_guess(ctx, board)
        at_risk = (
            p
            for p in board.partly_known
            if _is_harmed(p) or _has_no_toughness(board.rows[p].toughness) or _lives_by_a_guess(ctx, p, guessed)
        )
        in_doubt = [p for p in at_risk if not (layers.dies_whatever_the_answer(ctx, p) or _outlives_any_answer(ctx, p))]
        layers.learn_sizes(ctx, [board.object_for(p) for p in in_doubt])
        board = layers.board(ctx)
    dead: list[GameObject] = []
    wounded: list[GameObject] = []
    loose: list[GameObject] = []
    mere_lands: list[GameObject] = []
    unharmed: list[ids.Ids] = []
    for permanent, characteristics in board.rows.items():
        if characteristics.toughness is not None:
            if permanent.attached and "Aura" not in characteristics.words:  # It has become a creature (704.5p).
                loose.append(board.object_for(permanent))
            if characteristics.toughness > permanent.damage and not permanent.marks:
                continue
            if characteristics.toughness <= 0 and not _size_by_hand(ctx, permanent):
                dead.append(board.object_for(permanent))
                if permanent.controller == HORDE and permanent in board.partly_known:
                    name = select.name(ctx, dead[-1])
                    ctx.remark(f"{name} has no toughness, going by what the bot knows of the heroes' cards.")
            elif "indestructible" in characteristics.keywords:
                unharmed += [permanent.ids] if Mark.DEATHTOUCHED in permanent.marks else []
            elif 0 < characteristics.toughness <= permanent.damage or Mark.DEATHTOUCHED in permanent.marks:
                wounded.append(board.object_for(permanent))
        elif Mark.DEATHTOUCHED in permanent.marks and "creature" in characteristics.words:  # a blocker of unknown size
            wounded.append(board.object_for(permanent))
        elif (
            "planeswalker" in characteristics.words and not groups.counters_on(permanent, "loyalty")
        ) or Mark.HOST_LEFT in permanent.marks:
            dead.append(board.object_for(permanent))
        elif permanent.attached and _has_come_loose(ctx, obj := board.object_for(permanent)):
            if "Aura" in obj.words and "with bestow" not in obj.words:
                dead.append(obj)
            else:
                loose.append(obj)
        elif "land" in characteristics.words and _was_animated(ctx.game, permanent):
            mere_lands.append(board.object_for(permanent))
    if unharmed:  # Deathtouch counts only at the first check after the damage (704.5h).
        groups.edit(ctx.game, ids.join(*unharmed), lambda p: replace(p, marks=p.marks - {Mark.DEATHTOUCHED}))
    if loose:
        groups.edit(ctx.game, groups.serials(loose), _unattached)
    if mere_lands:
        zones.take(ctx, mere_lands)
    if not dead and not wounded:
        return bool(loose or mere_lands or unharmed)
    dying = dead + zones.doomed(ctx, wounded)
    zones.move(ctx, sorted(dying, key=groups.serial), "graveyard", "died")
    return True


def _is_harmed(permanent: Permanent) -> bool:
    """Whether it has damage, or an effect or a counter that lowers its toughness."""
    shrunk = any(harm.negative(each.change.toughness) for each in permanent.changes)
    return bool(permanent.damage or shrunk or groups.counters_on(permanent, "-1/-1"))


def _sized_by_a_guess(ctx: Context, board: Board) -> ids.Ids:
    """The heroes' permanents that count more cards than the bot can see, though the table has never said how many."""
    said = {known.text for known in ctx.game.asking.known}
    open_ones = (need for need in board.needs if not need.only_power and need.question.text not in said)
    return ids.join(
        *(need.about for need in open_ones if need.about and need.question.default > need.question.declared)
    )


def _lives_by_a_guess(ctx: Context, permanent: Permanent, guessed: ids.Ids) -> bool:
    """Whether it is a creature among those, and would have no toughness by the cards that the bot can see.

    A hero who plays a card with a star for its toughness has counted for themselves that it lives, unless it is shrunk,
    or they may have counted on cards that have since left the Horde's graveyard.
    """
    if not ids.common(permanent.ids, guessed) or (now := layers.board(ctx).rows[permanent]).toughness is None:
        return False
    card = ctx.game.face(permanent)
    is_counted = "*" in (card.toughness or "") and not (card.token or now.shrunk)
    return (not is_counted or _counts_every_graveyard(card)) and layers.toughness_if(ctx, permanent, 0) <= 0


@lru_cache(maxsize=1024)
def _counts_every_graveyard(card: Card) -> bool:
    counted = (node.filter for node in walk(card.abilities) if isinstance(node, Count))
    return any(what.zone == "graveyard" and not (what.controller or what.owner) for what in counted)


def _outlives_any_answer(ctx: Context, permanent: Permanent) -> bool:
    """Whether a hero's creature survives its harm by the cards that the bot is sure of, and grows with any others."""
    if permanent.controller == HORDE:
        return False
    least, more = (layers.toughness_if(ctx, permanent, unseen) for unseen in (0, 1))
    board, said = layers.board(ctx), ctx.game.asking.known
    asked = (need.question for need in board.needs_about(permanent.ids))
    if least < more and all(any(known.is_least_for(question) for known in said) for question in asked):
        return permanent.damage < (board.rows[permanent].toughness or 0)
    return permanent.damage < least <= more


def _was_animated(game: GameState, permanent: Permanent) -> bool:
    """Whether it is an unseen land that was put on the board to become a creature."""
    return game.cards[permanent.card].name == BARE_LAND.name and bool(ids.common(permanent.ids, game.zones.made_tokens))


def _has_come_loose(ctx: Context, attachment: GameObject) -> bool:
    """Whether what it is attached to has left, has protection from it, or is no longer of a kind to bear it."""
    assert attachment.permanent
    hosts = select.on_battlefield(ctx, ids.one(attachment.permanent.attached))
    return not hosts or targets.protected(hosts[0].words, attachment) or not _can_bear(ctx, hosts[0], attachment)


def _can_bear(ctx: Context, host: GameObject, attachment: GameObject) -> bool:
    """Whether the host still has the card type and the controller that the attachment needs (704.5m, 704.5n)."""
    assert attachment.permanent
    if "Equipment" in attachment.words or "with bestow" in attachment.words:
        return "creature" in host.words
    if attachment.words.isdisjoint(("Aura", "Fortification")):  # It has become something else (704.5p).
        return False
    abilities = ctx.game.face(attachment.permanent).abilities
    wanted = (each.filter for each in abilities if isinstance(each, Enchant) and each.filter.zone == "battlefield")
    own = host.controller == attachment.controller
    return all(_has_types(what, host.words) and (own or what.controller != "you") for what in wanted)


def _has_types(what: Filter, words: frozenset[str]) -> bool:
    fits = what.has & CARD_TYPES <= words and words.isdisjoint(what.lacks & CARD_TYPES)
    return fits and (not what.either or any(_has_types(option, words) for option in what.either))


def _unattached(permanent: Permanent) -> Permanent:
    """A card that was bestowed is a creature again (702.103f)."""
    changes = tuple(each for each in permanent.changes if "Aura" not in each.change.add_words)
    return replace(permanent, attached=0, attached_at=0, changes=changes)


def _has_no_toughness(toughness: int | None) -> bool:
    return toughness is not None and toughness <= 0


def _size_by_hand(ctx: Context, permanent: Permanent) -> bool:
    """Whether a creature's size rests on text that is left to the table. If so, 0 toughness does not kill it."""
    card = ctx.game.face(permanent)
    unread = card.by_hand and (card.toughness == "0" or "*" in (card.toughness or "*"))
    return bool(unread) and not permanent.changes and not permanent.counters


def _stays(game: GameState, serial: int, holder: Player | None) -> bool:
    """Whether a permanent is still there, and controlled by any `holder`. One that has phased out has not left."""
    return any(
        ids.holds(permanent.ids, serial) and holder in (None, permanent.controller)
        for permanent in game.zones.battlefield + game.zones.phased_out
    )


def _tidy(ctx: Context) -> bool:
    """Ends what rested on a permanent that has left, and cancels opposite counters. Returns whether it did any."""
    game = ctx.game
    untidy = [p for p in game.zones.battlefield if p.counters[1:] or p.changes or p.host or p.paired]
    tidied = {p: now for p in untidy if (now := _tidied(game, p)) is not p}
    if changed := bool(tidied):
        game.zones.battlefield = tuple(tidied.get(p, p) for p in game.zones.battlefield)
    for link in reversed(game.zones.exile_links):  # Of several who took a permanent, the last gives it back first.
        if not link.until and (not _stays(game, link.by, link.holder) or _has_left_its_host(game, link)):
            changed = end_link(ctx, link) or changed
    if over := [
        each for each in game.lasting if _has_ended(game, each.until, groups.serial(each.frame.source), each.frame.you)
    ]:
        game.lasting = tuple(each for each in game.lasting if each not in over)
    return changed


def _has_ended(game: GameState, until: Until, source: int, controller: Player) -> bool:
    """Whether an effect lasts only while its source stays, and that has not."""
    return until in WHILE_SOURCE_STAYS and not _stays(game, source, controller if until == "source lost" else None)


def _tidied(game: GameState, permanent: Permanent) -> Permanent:
    if both := min(groups.counters_on(permanent, "+1/+1"), groups.counters_on(permanent, "-1/-1")):
        permanent = groups.with_counters(groups.with_counters(permanent, "+1/+1", -both), "-1/-1", -both)
    if over := [each for each in permanent.changes if _has_ended(game, each.until, each.source, each.controller)]:
        permanent = replace(permanent, changes=tuple(each for each in permanent.changes if each not in over))
    if permanent.host and all(p.attached != permanent.host for p in game.zones.battlefield + game.zones.phased_out):
        permanent = replace(permanent, host=0, marks=permanent.marks - {Mark.ENCHANTED, Mark.EQUIPPED})
    partners = (each for each in game.zones.battlefield if permanent.paired and ids.holds(each.ids, permanent.paired))
    if permanent.paired and not any(each.controller == permanent.controller for each in partners):
        permanent = groups.unpaired(permanent)
    return permanent


def _has_left_its_host(game: GameState, link: ExileLink) -> bool:
    return bool(link.host) and any(
        ids.holds(p.ids, link.by) and p.attached != link.host for p in game.zones.battlefield
    )


def end_link(ctx: Context, link: ExileLink) -> bool:
    """Gives back what a permanent was holding for a time. Returns False if the link was not of that kind."""
    game = ctx.game
    if link.returns or not (game.stack.triggered or game.stack.items):  # A leaves trigger may still want the cards.
        game.zones.exile_links = tuple(other for other in game.zones.exile_links if other is not link)
    if not link.returns:
        return False
    for obj in link.objects:
        if obj.card == UNSEEN:
            _return_unseen(ctx, obj)
        elif obj.zone == "battlefield":
            control.give_back(ctx, obj)
    exiled = [obj for obj in link.objects if obj.zone != "battlefield"]
    entering.from_zones(ctx, select.known(select.live(ctx, exiled)), entering.template(0))
    return True


def _return_unseen(ctx: Context, stand_in: GameObject) -> None:
    """Orders a hero's unseen cards back from exile. They enter now, and not again when they are named."""
    told = orders.prepared(ctx, stand_in, orders.to("return"))
    if which.matters(ctx, stand_in, "entered"):
        back = [replace(obj, answered=True) for obj in which.ask(ctx, [told], "entered")]
    else:
        back = [replace(stand_in, answered=False)]
        ctx.give(told.order)
    for obj in back:
        cards = Awaited(obj.controller, "a return from exile", obj.count, obj.words & CARD_TYPES)
        awaited.expect(ctx, awaited.as_noticed(ctx, cards, obj))
