"""Refits the abilities of a hero's that rest on what the bot does not see: their lands, graveyard and attack."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import SELF, Ability
from engine.model.harm import harms
from engine.model.own_business import is_own_business
from engine.oracle.drafts.nodes import ATTACHED, IN_COMMAND_ZONE, Abilities, Unread
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import contains, find, occurs, rewrite
from engine.oracle.drafts.vocabulary import LAND_TYPES
from engine.oracle.pronouns.adjustments import is_plain_anthem

_NOTICE = a.Instruct("you", "attack after this: it boosts only an attack that is still to be sent in", is_notice=True)
_TAPPED = a.Is(SELF, having("tapped"))
_PLAYED_DEEDS = (a.CYCLE, a.PLAY_FROM_EXILE, "proliferate", "scry", "surveil")
_OR_ELSE_TAPPED = a.If(a.Not(a.Fact("did")), (a.Tap(SELF),))


def refitted(abilities: Abilities) -> Abilities:
    """The abilities as the bot can play them for a hero. One that it cannot play is left by hand."""
    return tuple(new for each in abilities for new in _refitted(each, abilities))


def from_the_graveyard(abilities: Abilities, land: str | None, text: str) -> Abilities:
    """A static ability of a card in a hero's graveyard starts when it dies or they say so, and ends on a report."""
    if not all(map(_can_last, abilities)) or (land and land.split()[1] not in LAND_TYPES):
        raise Unread(text)
    gone = a.On("reported", who="you", label=f"~{a.LEFT_THE_GRAVEYARD}")
    ends = a.Triggered((gone,), (a.EndEffects("one"),), text=text)
    start: tuple[a.Effect, ...] = tuple(a.SetUpEffect(each, "forever") for each in (*abilities, ends))
    if land:
        later = a.Instruct("you", f"name ~ again once you control {land}", is_notice=True)
        start = (a.If(a.Asked(f"Does the hero control {land}?", 1), start, (later,)),)
    return (
        a.Triggered((a.On("buried", SELF, label="died"),), start, text=text),
        a.Triggered((a.On("entered", SELF),), (a.EndEffects("this"),), text=text),
        a.Activated("other", (a.EndEffects("this"), *start), zone="graveyard", text=text),
    )


def used_from_elsewhere(ability: a.Activated, *, in_graveyard: bool) -> Ability:
    """Finishes an ability that a hero uses from their hand or graveyard. It is Idle if it concerns only them."""

    def of_the_card(node: a.Node) -> a.Effect | None:
        if isinstance(node, a.Move) and node.what == SELF:
            if node.to != "battlefield":
                return a.Instruct("you", f"put ~ {'from your graveyard ' if in_graveyard else ''}into your {node.to}")
            if node.attacking or node.transformed or not in_graveyard:
                raise Unread
            return a.PutIntoPlay(node.tapped, node.counters)
        return node if isinstance(node, a.Modify) and node.what != SELF else None

    effects = rewrite(ability.effects, of_the_card)
    steps = (node for node in a.walk_own(effects) if not isinstance(node, a.Is | a.WrittenAbility))
    if any(getattr(node, "what", None) == SELF for node in steps):
        raise Unread
    if not ability.pay and all(is_own_business(each, follows_own=place > 0) for place, each in enumerate(effects)):
        return a.Idle()
    return replace(ability, effects=effects, zone="graveyard" if in_graveyard else "hand")


def _can_last(ability: Ability) -> bool:
    if isinstance(ability, a.Static):
        return is_plain_anthem(ability)
    return isinstance(ability, a.RuleEffect) and not occurs(SELF, ability)


def _refitted(ability: Ability, abilities: Abilities) -> Abilities:
    for refit in _REFITS:
        if (new := refit(ability, abilities)) is not None:
            return new or (a.ByHand(text=ability.text),)
    if isinstance(ability, a.Triggered):
        ability = replace(ability, on=(*ability.on, *(seen for on in ability.on for seen in _as_the_bot_sees_it(on))))
    if isinstance(ability, a.Triggered | a.Spell | a.Activated):
        ability = replace(ability, effects=_asked_once(ability.effects))
    return (rewrite(ability, _with_a_way_out),)


def _asked_once(effects: tuple[a.Effect, ...]) -> tuple[a.Effect, ...]:
    """A hero who has said whether a card is a land, say, is not asked next whether it is a nonland."""
    match effects:
        case (*first, a.If(a.Asked(one), _, ()) as branch, a.If(a.Asked(other), otherwise, ())):
            if other != one == other.replace(" non", " "):
                return (*first, replace(branch, otherwise=otherwise))
    return effects


def _as_the_bot_sees_it(on: a.On) -> list[a.On]:
    """A deed such as conniving, cycling or proliferating needs no report when the bot has played it."""
    own = on.label.removeprefix("you ").split(" or ")
    if on.event == "reported" and all(each in _PLAYED_DEEDS for each in own):
        return [a.On("acted", who="you", label=each) for each in own]
    subject, _, deed = on.label.rpartition(" ")
    if on.event != "reported" or deed not in ("connives", "explores"):
        return []
    if on.what == SELF:
        return [a.On("acted", SELF, label=deed)]
    yours = having("creature", controller="you")
    return [a.On("acted", yours, label=deed)] if subject == "a creature you control" else []


def _outside_the_battlefield(ability: Ability, _: Abilities) -> Abilities | None:
    match ability:
        case a.Triggered(zone="graveyard"):
            return _named_when_it_triggers(ability)
        case a.Triggered(zone="command"):
            return _in_the_command_zone(ability)
    return None


def _about_attackers(ability: Ability, _: Abilities) -> Abilities | None:
    """The heroes' attack is over before they can name an attacker, so only a boost can be played."""
    if not isinstance(ability, a.Activated | a.Spell):
        return None
    if any(map(_helps_attackers, find(ability, a.Modify))):
        return _for_the_coming_attack(ability)
    return () if any(map(_is_own_attacker, a.walk_own(ability.effects))) else None


def _granted_to_lands(ability: Ability, abilities: Abilities) -> Abilities | None:
    if isinstance(ability, a.Static) and _is_for_lands(ability, abilities) and any(map(_matters, ability.change.gains)):
        return _on_the_source(ability)
    return None


def _for_a_chosen_player(ability: Ability, _: Abilities) -> Abilities | None:
    """The hero is asked which player is meant. If it is in a mode, they are asked only once they take that mode."""
    if not isinstance(ability, a.Triggered | a.Spell | a.Activated) or not (
        _only_counts_for_a_player(ability) or _offers_to_mill_a_player(ability)
    ):
        return None
    choice = a.ChoosePlayer("target player", freely=True)

    def in_a_mode(node: a.Node) -> a.Mode | None:
        if isinstance(node, a.Mode) and _only_counts_for_a_player(node):
            return replace(node, effects=(choice, *node.effects))
        return None

    by_mode = rewrite(ability, in_a_mode)
    return (by_mode if by_mode != ability else replace(ability, effects=(choice, *ability.effects)),)


def _if_tapped(ability: Ability, abilities: Abilities) -> Abilities | None:
    """The hero is asked whether a card is tapped, if they may have tapped it for mana."""
    if isinstance(ability, a.Triggered) and occurs(_TAPPED, ability.condition) and any(map(_taps_unseen, abilities)):
        asked = a.Asked("Is ~ tapped?", 1)
        return (rewrite(ability, lambda node: asked if node == _TAPPED else None),)
    return None


def _replaces_its_token(ability: Ability, _: Abilities) -> Abilities | None:
    """A card that makes a token whenever its hero has none of that narrow kind takes them to have no undeclared one."""
    match ability:
        case a.Triggered(
            effects=(a.Create(a.Token() as token, who="you"),),
            condition=a.Compare(a.Count(kind) as count, "=", 0) | a.Not(a.Compare(a.Count(kind) as count, ">=", 1)),
        ) if (kind.controller, kind.zone) == ("you", "battlefield"):
            keywords = {f"with {each.name}" for each in token.abilities if isinstance(each, a.Keyword)}
            if kind.has & {*token.type_line.partition("—")[2].split(), *keywords}:
                return (replace(ability, condition=a.Compare(replace(count, taken_as_declared=True), "=", 0)),)
    return None


def _needs_a_tally(ability: Ability, _: Abilities) -> Abilities | None:
    """A trigger fetches no buried creature card whose mana value is within some tally while that is 0 (H11)."""
    match ability:
        case a.Triggered(effects=(*first, a.Move(a.Target(a.Filter(controller="you", zone="graveyard") as kind)))):
            match kind.limits:
                case (a.Limit("mana value", "<=", a.Value("life gained" | "life lost") | a.PlayerStatus() as tally),):
                    guarded = a.If(a.Compare(tally, ">", 0), ability.effects[-1:])
                    return (replace(ability, effects=(*first, guarded)),) if "creature" in kind.has else None
    return None


def _tapped_unless_revealed(ability: Ability, _: Abilities) -> Abilities | None:
    """Whether a hero's land enters tapped is theirs to judge (H11)."""
    match ability:
        case a.AsEnters((a.May((a.Choose() as shown,)), later)) if later == _OR_ELSE_TAPPED:
            return (a.Idle(text=ability.text),) if is_own_business(shown, follows_own=False) else None
    return None


def _about_exiled_cards(ability: Ability, abilities: Abilities) -> Abilities | None:
    """What is done with exiled cards is not the hero's own business if the card can exile another player's."""
    own_texts = [node.text for node in find(ability, a.Instruct, a.Idle) if " less to cast" not in node.text]
    if any(re.search("(?<!you own )exiled", each) for each in own_texts) and any(
        map(_exiles_anothers, find(abilities, a.Move))
    ):
        return ()
    return None


def _plays_its_discards(ability: Ability, _: Abilities) -> Abilities | None:
    """Exiling a card that they discarded, so as to play it, is the hero's own business."""
    match ability:
        case a.Triggered(
            (a.On("discarded", who="you"),),
            (a.May((a.Move(a.THAT, "exile"),)) as exile, a.If(then=(a.SetUpEffect(later),), otherwise=())),
        ) if contains(later, a.CastCards):
            return (replace(ability, effects=(a.Instruct("you", f"you may {exile.text}, to play it"),)),)
    return None


def _cycling(ability: Ability, abilities: Abilities) -> Abilities | None:
    """Other cards may notice the discard and the draw. If the card triggers on being cycled, that ability has both."""
    is_cycling = isinstance(ability, a.Idle) and re.fullmatch(r"([\w ]*[Cc]ycling (\{\w+\})+,?)+", ability.text)
    if is_cycling and not any(isinstance(each, a.Activated) and "you cycle" in each.text for each in abilities):
        effects = a.CYCLING if ability.text.startswith("Cycling") else a.TYPECYCLING
        return (a.Activated("other", effects, zone="hand", text=ability.text),)
    return None


def _copy_of_an_unseen_card(ability: Ability, _: Abilities) -> Abilities | None:
    """The bot knows neither the heroes' lands nor the cards in their graveyards, so nothing can become one."""
    models = [each.of for each in find(ability, a.BecomeCopy)]
    wanted = (each.filter for each in models if isinstance(each, a.Target))
    unseen = any("land" in each.has or (each.zone, each.controller) == ("graveyard", "you") for each in wanted)
    return () if unseen or (models and contains(ability, a.Mill)) else None


def _spell_that_becomes_a_permanent(ability: Ability, _: Abilities) -> Abilities | None:
    """The bot does not hold a hero's instant or sorcery, so it cannot bring the card back transformed."""
    moves = list(find(ability.effects, a.Move)) if isinstance(ability, a.Spell) else []
    return () if any(each.what == SELF for each in moves) and any(each.transformed for each in moves) else None


def _extra_cost_of_every_spell(ability: Ability, _: Abilities) -> Abilities | None:
    """A hero who casts a card for its replicate likely pays for that. One whose every spell has it mostly does not."""
    match ability:
        case a.Triggered(effects=(a.CopySpell(count=a.Asked() as paid) as copying,), given_to_spell=True):
            return (replace(ability, effects=(replace(copying, count=replace(paid, default=0)),)),)
    return None


# Each is given an ability and all those of its card. It returns what takes the ability's place, () if that is left by
# hand, or None if it is not that kind of ability. The first that knows the ability decides.
_REFITS = (
    _extra_cost_of_every_spell,
    _copy_of_an_unseen_card,
    _spell_that_becomes_a_permanent,
    _outside_the_battlefield,
    _about_attackers,
    _granted_to_lands,
    _for_a_chosen_player,
    _if_tapped,
    _replaces_its_token,
    _needs_a_tally,
    _tapped_unless_revealed,
    _plays_its_discards,
    _cycling,
    _about_exiled_cards,
)


def _with_a_way_out(node: a.Node) -> a.May | None:
    """A hero is not asked whether they remove a target that they may remove, so its menu has "None"."""
    match node:
        case a.May((a.Destroy(a.Target() as what) | a.Move(a.Target() as what) as first, *rest), "you"):
            if what.filter.zone == "battlefield":
                return replace(node, effects=(replace(first, what=replace(what, up_to=True)), *rest))
    return None


def _in_the_command_zone(ability: a.Triggered) -> Abilities:
    """A trigger of a commander's starts when the hero says that it is in the command zone, and ends as it enters."""
    text, plain = ability.text, replace(ability, zone="battlefield")
    only_there = ability.condition == IN_COMMAND_ZONE
    start = (a.EndEffects(), a.SetUpEffect(replace(plain, condition=None), "forever"))
    goes_back = a.If(a.Asked("Does ~ go to the command zone?", 1), start)
    return (
        *([] if only_there else [plain]),
        a.AsEnters((a.EndEffects(),), text=text),
        a.Triggered((a.On("left", SELF),), (goes_back,), text=text),
        a.Activated("other", start, zone="command", text="It is in the command zone"),
    )


def _only_counts_for_a_player(ability: Ability | a.Mode) -> bool:
    """Whether it counts a target player's cards and does nothing to them, so that neither side is the likelier."""
    counted = [each.filter for each in find(ability, a.Count) if each.filter.controller == "target player"]
    named = (
        node for node in a.walk(ability) if "target player" in (getattr(node, "who", 0), getattr(node, "controller", 0))
    )
    return bool(counted) and all(node in counted for node in named)


def _offers_to_mill_a_player(ability: Ability) -> bool:
    """Whether it is a trigger that may mill a target player. The hero may want their own graveyard filled."""
    mills = (each for option in find(ability, a.May) for each in find(option, a.Mill))
    return isinstance(ability, a.Triggered) and any(each.who == "target player" for each in mills)


def _named_when_it_triggers(ability: a.Triggered) -> Abilities:
    """The bot does not watch a hero's graveyard, so a trigger there is offered when the hero names the card."""
    if any(node in (a.THAT, a.OTHER, a.Value("that many")) for node in a.walk(ability.resolution)):
        return ()
    named = {getattr(node, "who", None) for node in a.walk(ability.resolution)}
    if named & {"that player", "its controller", "its owner"}:
        return ()
    try:
        return (
            replace(used_from_elsewhere(a.Activated("other", ability.effects), in_graveyard=True), text=ability.text),
        )
    except Unread:
        return ()


def _for_the_coming_attack(ability: a.Activated | a.Spell) -> Abilities:
    """The bot does not stop during the heroes' attack, so a boost to all attackers is used before it, and waits."""
    if not all(isinstance(each, a.Modify | a.Tap) for each in ability.effects):
        return ()
    if contains(ability, a.Target):
        return _before_the_attack(ability)
    boosted = tuple(each.what for each in find(ability.effects, a.Modify))
    yours = all(each.controller == "you" for each in find(boosted, a.Filter))
    attack = a.On("attacked", having("creature", controller="you" if yours else "heroes"), grouped=True)
    waits = a.SetUpEffect(a.Triggered((attack,), ability.effects, text=ability.text), once=True)
    return (replace(ability, effects=(a.If(a.Fact("your turn"), (_NOTICE, waits), ability.effects),)),)


def _before_the_attack(ability: a.Activated | a.Spell) -> Abilities:
    """A boost to a target attacker goes on a creature that is about to attack, if it counts nothing."""
    if contains(ability, a.Count | a.Stat | a.All | a.Tap):
        return ()

    def not_yet(node: a.Node) -> a.Filter | None:
        if not isinstance(node, a.Filter):
            return None
        either = () if having("attacking") in node.either else node.either
        return replace(node, has=node.has - {"attacking"}, either=either)

    return (replace(ability, effects=(*rewrite(ability.effects, not_yet), a.If(a.Fact("your turn"), (_NOTICE,)))),)


def _on_the_source(static: a.Static) -> Abilities:
    """Lands are not declared, so an activated ability that they are given is offered on the card that gives it."""
    gains = static.change.gains
    usable = [each for each in gains if isinstance(each, a.Activated) and SELF not in a.walk_own(each.effects)]
    own = static.what == ATTACHED or getattr(static.what, "controller", None) == "you"
    if not own or static.condition or static.change != a.Change(gains=tuple(usable)):
        return ()
    if any(each.pay not in ((), (a.Tap(SELF),)) or contains(each, a.Damage) for each in usable):
        return ()
    return tuple(replace(each, cost="mana", pay=(), text=static.text) for each in usable)


def _is_for_lands(static: a.Static, abilities: Abilities) -> bool:
    enchanted = [each.filter for each in abilities if isinstance(each, a.Enchant) and static.what == ATTACHED]
    return any(isinstance(each, a.Filter) and "land" in each.has for each in (static.what, *enchanted))


def _matters(gain: Ability) -> bool:
    return isinstance(gain, a.Activated) and not all(is_own_business(each, follows_own=False) for each in gain.effects)


def _helps_attackers(effect: a.Modify) -> bool:
    attacking = any("attacking" in each.has for each in find(effect.what, a.Filter))
    return attacking and not harms(effect)


def _taps_unseen(ability: Ability) -> bool:
    """Whether it is a mana ability, for which a hero taps the card without telling the bot."""
    return isinstance(ability, a.Idle) and "{T}" in ability.text


def _is_own_attacker(node: a.Node) -> bool:
    return isinstance(node, a.Target) and "attacking" in node.filter.has and node.filter.controller == "you"


def _exiles_anothers(move: a.Move) -> bool:
    return move.to == "exile" and move.what != SELF and not is_own_business(move, follows_own=False)
