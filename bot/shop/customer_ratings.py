"""What a build learns from customers: one row for each of them and an item, wherever it is from."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from actions.shop.record import record_of
from recommender import Dataset
from storage import Opinion, Opinions, Profile
from storage.features.customers import Customer

BOUGHT_STARS = 4.25  # what an export gives each purchase of someone who bought one of everything

Said = tuple[str, str, Opinion]  # by a person, of an item


def with_customers(
    said: list[Said], known: list[Customer], dataset: Dataset, new_id: Callable[[str], str | None]
) -> Iterator[Said]:
    """One who is in the dataset goes by their id there, and an empty opinion takes a row back."""
    by_person: defaultdict[str | None, dict[str, Opinion]] = defaultdict(dict)
    for person, item, opinion in said:
        by_person[person][item] = opinion
    for customer in known:
        own = {item: it for item, it in by_person.pop(customer.person, {}).items() if it.judged}
        events = [e._replace(item=id_) for e in customer.events if (id_ := new_id(e.item))]
        if own or events:
            yield from _changes(replace(customer, events=events), own, dataset)
    yield from (each for each in said if each[0] in by_person)


def _changes(customer: Customer, own: dict[str, Opinion], dataset: Dataset) -> Iterator[Said]:
    exported = record_of(replace(customer, events=[]), dataset)
    now = Profile(Opinions(own), record=record_of(customer, dataset)).all_opinions
    name = str(customer.rater if exported else customer.person)
    for item in exported | now:
        opinion = now.get(item, Opinion())
        if opinion != exported.get(item):
            is_only_bought = opinion.seen and not opinion.judged
            yield name, item, Opinion(BOUGHT_STARS) if is_only_bought else opinion
