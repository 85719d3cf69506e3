"""Format 1 stored the abilities read from each card. This turns them into pointers to their paragraphs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_RENAMED = {
    "Law": "RuleEffect", "DamageLaw": "DamageRule", "Look": "Reveal", "Mark": "Designate", "Order": "Instruct",
    "Linger": "SetUpEffect", "Turn": "ChangeTurns", "SetStatus": "SetPlayerStatus", "Standing": "StandingRule",
    "Manual": "ByHandStep", "Outcome": "WinOrLose", "Tally": "AskHowMany",
}  # fmt: skip
_WORDS_ONLY = {"Keyword", "ByHand", "Idle", "Standing"}
_ABILITIES = _WORDS_ONLY | {
    "Spell", "Overload", "Triggered", "AsEnters", "Static", "Activated", "Enchant", "Law", "DamageLaw",
}  # fmt: skip
_ENGINE_STEPS = {"Tally", "Manual", "StopUnless"}
_EFFECTS = _ENGINE_STEPS | {
    "Create", "Destroy", "Sacrifice", "Move", "Look", "Choose", "ChoosePlayer", "ChooseType", "Discard", "Draw", "Mill",
    "Shuffle", "Scry", "Life", "Damage", "Fight", "Modify", "Counters", "Proliferate", "Tap", "Regenerate", "Mark",
    "Attach", "Transform", "GainControl", "CounterSpell", "CastCards", "CopySpell", "Turn", "Outcome", "Order", "May",
    "Unless", "If", "Modal", "Repeat", "ForEach", "Linger", "SetStatus", "Tempt",
}  # fmt: skip
_WAS_IT_TARGETED = "Was that a spell or ability with a target?"


def facts(card: Json) -> Json:
    """A card without its abilities."""
    kept = {key: value for key, value in card.items() if key != "abilities"}
    return kept | {"back": facts(card["back"])} if "back" in card else kept


class Trees:
    """All the abilities of one stored game, each with the place where it is written."""

    def __init__(self, cards: list[Json], deck_size: int, granted: list[Json]) -> None:
        self._cards, self._deck_size = cards, deck_size
        self._located: list[tuple[Json, Json]] = []
        self._made: set[int] = set()  # tokens whose abilities are written on the card that made them
        for index, card in enumerate(cards):
            if self._looks_made(index) and all(map(self._is_known, card.get("abilities", ()))):
                self._made.add(index)
            else:
                self._locate([*card.get("abilities", ()), *card.get("back", {}).get("abilities", ())], index)
        self._locate(granted, None)

    def _locate(self, abilities: list[Json], card: int | None) -> None:
        seen = Counter[tuple[str, str]]()
        for outer in abilities:
            paragraph = outer.get("text", "")
            for ability in (node for node in _walk(outer, into_abilities=True) if node["is"] in _ABILITIES):
                kind = _kind(ability)
                place = {"card": card, "paragraph": paragraph, "kind": kind, "nth": seen[paragraph, kind]}
                self._located.append((ability, place | {"text": ability.get("text", "")}))
                seen[paragraph, kind] += 1

    def _looks_made(self, index: int) -> bool:
        """Whether it is a token that an effect or a player described."""
        card = self._cards[index]
        described = card.get("token") and not {"id", "cost", "ruling", "back"} & card.keys()
        return bool(index >= self._deck_size and described and self._original(card) is None)

    def _original(self, copy: Json) -> int | None:
        """The index of the card that a token is a copy of."""
        for index, card in enumerate(self._cards):
            if any(not face.get("token") and face | {"token": True} == copy for face in (card, card.get("back", {}))):
                return index
        return None

    def card(self, index: int, heroes_own: set[int]) -> Json:
        """`heroes_own` are the cards that the heroes have on the battlefield."""
        card = self._cards[index]
        original = self._original(card) if card.get("token") else None
        for_hero = (index if original is None else original) >= self._deck_size and (
            not card.get("token") or original is not None or index in heroes_own
        )
        if _was_stripped(card) or (index in self._made and not for_hero):
            return self._given(card, for_hero)
        return {"is": "PrintedCard", "card": facts(card) | {"for_hero": for_hero}}

    def _given(self, card: Json, for_hero: bool) -> Json:
        abilities = [self.ability(each) for each in card.get("abilities", ())]
        back = {"back": self._given(card["back"], for_hero)} if "back" in card else {}
        return card | back | {"abilities": abilities, "given_abilities": True, "for_hero": for_hero}

    def _is_known(self, ability: Json) -> bool:
        return ability["is"] in _WORDS_ONLY or any(each == ability for each, _ in self._located)

    def ability(self, ability: Json) -> Json:
        if ability["is"] in _WORDS_ONLY or ability.get("kind") == "status":
            return ability | {"is": _kind(ability)}
        found = ({"is": "GivenAbility", "at": place} for each, place in self._located if each == ability)
        return next(found, {"is": "ByHand", "text": ability.get("text", "")})

    def work(self, frame: Json, text: str) -> Json:
        """The fields of a frame that say what it has still to do. `text` is its ability's, if that is known."""
        effects: list[Json] = frame["effects"]
        if not effects:
            return {}
        if (question := effects[0].get("condition", {}).get("question", "")).startswith(_WAS_IT_TARGETED):
            effects = [{"is": "StopUnless", "question": question}, *effects[0]["then"], *effects[1:]]

        def unlikeliness(found: tuple[Json, Json]) -> tuple[bool, bool]:
            return found[1]["text"] != text, found[1]["card"] != frame["source"]["card"]

        for ability, place in sorted(self._located, key=unlikeliness):
            if fields := _left_of(ability, place, effects, frame):
                return fields | {"text": place["text"]}
        added = [_as_step(effect) for effect in effects if effect["is"] in _ENGINE_STEPS]
        steps = added if len(added) == len(effects) else [{"is": "ByHandStep", "text": text}]
        return {"effects": {"is": "WorkLeft", "ability": None, "steps": steps}, "text": text}


def _left_of(ability: Json, place: Json, effects: list[Json], frame: Json) -> Json | None:
    """The frame's fields, if these effects are what is left of this ability."""
    own = [node for node in _walk(list(ability.values()), into_abilities=False) if node["is"] in _EFFECTS]
    whole = [*ability.get("pay", ()), *ability.get("effects", ())]
    if ability["is"] == "Triggered" and "condition" in ability:
        whole = [{"is": "If", "condition": ability["condition"], "then": whole}]
    first = effects[: len(effects) - len(whole)]
    pointer = {"is": "WorkLeft", "ability": place, "outline": " ".join(map(_kind, own))}
    if whole and effects == first + whole and all(effect["is"] in _ENGINE_STEPS for effect in first):
        return {"effects": pointer | {"steps": [*map(_as_step, first), "all"]}}
    if own and all(effect in own or effect["is"] in _ENGINE_STEPS for effect in effects):
        steps = [_as_step(effect) if effect["is"] in _ENGINE_STEPS else own.index(effect) for effect in effects]
        return {"effects": pointer | {"steps": steps}}
    for number, effect in enumerate(own):  # An "unless" that is put to several players was copied for each of them.
        if effect["is"] == "Unless" and effects == [effect | {"who": "that player"}]:
            return {"effects": pointer | {"steps": [number]}, "payer": frame["players"][0]}
    return None


def _was_stripped(card: Json) -> bool:
    """Whether the table took the card over after a fault. One paragraph with no keyword looks merely unread."""
    *keywords, last = card.get("abilities") or [{}]
    text = card.get("ruling") or card.get("text", "")
    only_keywords = all(each["is"] == "Keyword" for each in keywords)
    return only_keywords and last == {"is": "ByHand", "text": text} and bool(keywords or "\n" in text)


def _as_step(effect: Json) -> Json:
    return effect | {"is": _kind(effect)}


def _kind(node: Json) -> str:
    name: str = node["is"]
    return _RENAMED.get(name, name)


def _walk(tree: object, *, into_abilities: bool) -> Iterator[Json]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values()) if into_abilities or tree["is"] not in _ABILITIES else []
    for part in tree if isinstance(tree, list) else ():
        yield from _walk(part, into_abilities=into_abilities)
