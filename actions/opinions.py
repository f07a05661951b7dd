"""Stars, "seen it", "not for me", and the watchlist's marks."""

from dataclasses import replace

from actions import cards, taste
from actions.replies import Button, Reply, payload
from actions.state import Screen, new_key
from actions.turn import Turn, TurnAction
from storage import Opinion, SaveOpinions


class ActionRecordOpinion(TurnAction):
    def act(self, turn: Turn) -> None:
        item, stars = turn.entity("item") or "", int(turn.entity("stars") or 0)
        if item not in turn.catalogue or (turn.intent == "rate" and stars not in cards.STARS):
            turn.say("stale_button")
            return
        before = turn.profile.opinions.get(item, Opinion())
        after = {
            "rate": Opinion(stars=stars, seen=True).over(before),
            "seen": replace(before, seen=True),
            "not_for_me": Opinion(likes=False).over(before),
            "save_item": replace(before, saved=True),
            "unsave_item": replace(before, saved=False),
            "remove_opinion": Opinion(saved=before.saved),
        }[turn.intent]
        remember(turn, item, after)
        if turn.intent == "rate":
            turn.log("rating", item=item, stars=stars, context=turn.context)
        else:
            turn.log(turn.intent, item=item, context=turn.context)

        screen = turn.screen if turn.screen and item in turn.screen.listed else None
        if screen and screen.kind != "rating" and turn.intent in ("seen", "not_for_me"):
            _replace_card(turn, screen, item)
        elif not screen and not (turn.aside and item in turn.aside.listed):
            turn.say(f"noted_{turn.intent}", title=turn.catalogue.item(item).title, stars=stars)


class ActionAskWhichItem(TurnAction):
    def act(self, turn: Turn) -> None:
        view = turn.aside or turn.screen
        shown = cards.plain_cards(turn, view.listed if view and not turn.public else [])
        names = cards.names(turn, shown)
        if shown and turn.intent != "rate":
            choices = [
                Button(title=name, payload=payload(turn.intent, item=item), item=item)
                for item, name in names.items()
            ]
            buttons = choices + turn.words.buttons("which_item")
            turn.ask(Reply(text=turn.words.text("which_item"), buttons=buttons, prompt=new_key()))
            turn.set_stage("asked")
            return
        if shown:
            turn.say("how_to_rate", example=cards.rating_title(turn, names[shown[0].id], 4))
        else:
            turn.say("no_list")
        turn.set_stage("unchanged")


def remember(turn: Turn, item: str, opinion: Opinion) -> None:
    """Make this the person's opinion of the item. An empty one removes what was said."""
    if opinion:
        turn.profile.opinions[item] = opinion
    else:
        turn.profile.opinions.pop(item, None)
    turn.visit.save(SaveOpinions({item: opinion}))
    if item not in turn.conversation.judged:
        turn.conversation.judged.append(item)


def _replace_card(turn: Turn, screen: Screen, item: str) -> None:
    state, place = turn.conversation.quiz, screen.listed.index(item)
    others = [other for other in screen.listed if other != item]
    exclude = [*state.listed, *screen.left, *screen.right]
    new = taste.shortlist(turn, taste.current_quiz(turn), 1, exclude=exclude, beside=others)
    screen.entries[place : place + 1] = new
    if screen.kind == "recommendations":
        state.listed += [entry.id for entry in new]
    turn.log("replacement", place=place, items=screen.listed)
