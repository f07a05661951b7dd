"""Asking what was different, when a rating is far from the prediction (Hurrell, 8.4)."""

from dataclasses import replace

from actions.context import contextuality
from actions.core.picks import said_in
from actions.core.replies import Reply
from actions.core.state import new_key
from actions.core.turn import Turn, TurnAction
from recommender.context import Occasion, expect
from recommender.context.expectation import LATEST
from storage import SaveOpinions


def ask_if_surprised(turn: Turn, item: str, stars: float) -> None:
    """Call it before the rating is remembered. It asks once in a conversation at most."""
    profile = turn.profile
    verdict = contextuality.verdict_in(profile)
    if turn.conversation.surprised or not turn.shows_history or "company" in verdict.ignored:
        return
    ratings = [*profile.opinions.derive(said_in).ratings.items()][-LATEST:]
    imported = {id_: stars for id_, stars in ratings if not profile.opinions[id_].judgements}
    past = [Occasion({}, ratings=imported), *contextuality.occasions(profile)]
    if expect(turn.catalogue, past, verdict, turn.context, item).surprised_by(stars):
        turn.conversation.surprised = item
        text = turn.words.text("surprised", title=turn.catalogue.item(item).title)
        buttons = turn.words.buttons("surprised", item=item)
        reply = Reply(text=text, buttons=buttons, prompt=new_key(), aside=True, remark=True)
        turn.replies.append(reply)
        turn.log("surprise", item=item, stars=stars)


class ActionNoteDifference(TurnAction):
    """Files the surprising rating under the company in which it was really made."""

    def act(self, turn: Turn) -> None:
        # A button names its item, since it may be pressed in a later conversation.
        item = turn.entity("item") or turn.conversation.surprised or ""
        company = turn.entity("company")
        opinion = turn.profile.opinions.get(item)
        if not (opinion and opinion.judgements):
            turn.say("stale_button" if item else "not_understood")
            return
        turn.log("difference", item=item, company=company)
        turn.say("context_saved")
        if company:
            *earlier, last = opinion.judgements
            others = [each for each in earlier if each.context.get("company") != company]
            # An occasion of its own: what was sensed is of the rating, not of the evening out.
            moved = replace(last, conversation=new_key(), context={"company": company})
            changed = {item: replace(opinion, judgements=(*others, moved))}
            turn.profile.change(changed)
            turn.visit.save(SaveOpinions(changed))
