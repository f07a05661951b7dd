"""Stars, "seen it" and "not for me"."""

from actions import cards, taste
from actions.replies import Button, Reply, payload
from actions.state import Screen, new_key
from actions.turn import Turn, TurnAction
from storage import Opinion, SaveOpinion


class ActionRecordOpinion(TurnAction):
    def act(self, turn: Turn) -> None:
        item, stars = turn.entity("item") or "", int(turn.entity("stars") or 0)
        if item not in turn.catalogue or (turn.intent == "rate" and stars not in cards.STARS):
            turn.say("stale_button")
            return
        opinion = {
            "rate": Opinion(stars=stars, seen=True),
            "seen": Opinion(seen=True),
            "not_for_me": Opinion(likes=False),
        }[turn.intent].over(turn.profile.opinions.get(item, Opinion()))
        turn.profile.opinions[item] = opinion
        turn.visit.save(SaveOpinion(item, opinion))
        if item not in turn.conversation.judged:
            turn.conversation.judged.append(item)
        if turn.intent == "rate":
            turn.log("rating", item=item, stars=stars, context=turn.context)
        else:
            turn.log(turn.intent, item=item, context=turn.context)

        if turn.screen is None or item not in turn.screen.listed:
            title = turn.catalogue.item(item).title
            turn.say(f"noted_{turn.intent}", title=title, stars=stars)
        elif turn.intent != "rate" and turn.screen.kind != "rating":
            _replace_card(turn, turn.screen, item)


class ActionAskWhichItem(TurnAction):
    def act(self, turn: Turn) -> None:
        shown = cards.plain_cards(
            turn, turn.screen.listed if turn.screen and not turn.public else []
        )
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


def _replace_card(turn: Turn, screen: Screen, item: str) -> None:
    state, place = turn.conversation.quiz, screen.listed.index(item)
    others = [other for other in screen.listed if other != item]
    exclude = [*state.listed, *screen.left, *screen.right]
    new = taste.shortlist(turn, taste.current_quiz(turn), 1, exclude=exclude, beside=others)
    screen.entries[place : place + 1] = new
    if screen.kind == "recommendations":
        state.listed += [entry.id for entry in new]
    turn.log("replacement", place=place, items=screen.listed)
