"""The results of the quiz experiment, in words, tables and plots."""

from dataclasses import replace

from recommender.evaluation.estimates import Estimate
from recommender.evaluation.quiz.baselines import FIVE_RATINGS, MOST_LIKED, TEN_RATINGS
from recommender.evaluation.quiz.discovery import CARDS, FAMOUS, UNEVEN, WELL_KNOWN, Discovery
from recommender.evaluation.quiz.experiment import Listing, QuizResults, Tapping
from recommender.evaluation.quiz.fans import Fans
from recommender.evaluation.quiz.groups import SIZES, GroupScore, RoomQuality
from recommender.evaluation.quiz.judge import HEAD, Quality
from recommender.evaluation.report.outline import (
    Cell,
    Plot,
    Report,
    Section,
    Table,
    cell,
    describe,
    in_words,
)
from recommender.plurals import counted

TIMES, PERCENT = "{:.2f}", "{:.0%}"
WAYS: dict[tuple[Tapping, Listing], str] = {
    ("item", "ranking"): "tapping an item",
    ("side", "ranking"): "tapping a side",
    ("item", "chat"): "list in chat",
}


def quiz_report(results: QuizResults, source: str) -> Report:
    settings, first = results.settings, results.headline
    cards = results.discovery.lists[WAYS["item", "ranking"]]
    slips = f" {settings.slips:.0%} of their answers are given at random." if settings.slips else ""
    return Report(
        title=f"Quiz quality on {source}",
        headline=(
            f"After {_questions(first.questions)} of the {first.method} quiz, tapping an item, the"
            f" {CARDS} cards hold {in_words(cards.against_a_strangers, TIMES)} times as many"
            " of a person's later likes as a stranger's cards do, and"
            f" {in_words(cards.against_ten_ratings, TIMES)} times as many as a list from ten star"
            f" ratings. {cards.famous:.0%} of them are among the {FAMOUS} most rated."
        ),
        method=(
            f"{describe(results.data)} In all, {results.newcomers:,} people were kept out of the"
            " catalogue. Each answers from 70% of their real ratings, and is scored on what they"
            f" liked in the rest.{slips} This is a replay of ratings, not a study with people."
            f" Ranges and ± are 95% intervals. The seed is {settings.seed}."
        ),
        sections=[
            _discovery(results.discovery),
            *([_rooms(results.discovery.rooms)] if results.discovery.rooms else []),
            *([_fans(results.fans)] if results.fans else []),
            _by_questions(results),
            _comparison(results),
            _beyond_accuracy(results),
            *(
                _groups(results, size)
                for size in SIZES
                if any(g.size == size for g in results.groups)
            ),
            _most_shown(results),
        ],
    )


def headline_plot(results: QuizResults) -> Plot:
    """The first method by both kinds of tap, beside the other methods and the star ratings."""
    first, *others = results.settings.methods
    curves = {
        f"{first}, {WAYS[tapping, 'ranking']}": _curve(results, first, (tapping, "ranking"), "ndcg")
        for tapping in ("item", "side")
    } | {method: _curve(results, method, ("item", "ranking"), "ndcg") for method in others}
    return replace(_plot(results, "Quality of the top ten (nDCG@10)", "ndcg"), curves=curves)


def _discovery(discovery: Discovery) -> Section:
    rows = [
        (
            name,
            [
                *(cell(e, TIMES) for e in (c.finds, c.against_ten_ratings, c.against_a_strangers)),
                *(cell(share, PERCENT) for share in (c.known, c.famous, c.well_known, c.commonest)),
            ],
        )
        for name, c in discovery.lists.items()
    ]
    against = "Against ten ratings", "Against a stranger's"
    return Section(
        "The cards in chat",
        f"{discovery.newcomers:,} people answer from their earlier ratings, and nothing is struck."
        f" A find is one of the first {CARDS} cards that they went on to like. Commonest is the"
        f" share of lists that hold the commonest card. {discovery.neither:.0%} of the answers were"
        f" “neither”, and in {discovery.uneven:.0%} of the questions one side was rated over"
        f" {UNEVEN} stars higher.",
        Table(
            ["List", "Finds", *against, "Known", f"Top {FAMOUS}", f"Top {WELL_KNOWN}", "Commonest"],
            rows,
        ),
    )


def _rooms(rooms: list[RoomQuality]) -> Section:
    rows = [
        (
            f"{room.name}, {room.size} people",
            [
                *(cell(e, TIMES) for e in (room.finds, room.against_most_liked)),
                *(cell(e, "{:.3f}") for e in (room.least_served, room.joint)),
                *(cell(share, PERCENT) for share in (room.known, room.famous)),
            ],
        )
        for room in rooms
    ]
    finds = "Finds", "Against most liked", "Least served", "Joint"
    return Section(
        "The cards in a room",
        "The same people, tapping items, are put in rooms at random and get six cards. Nothing is"
        " struck. Finds are the mean member's, and then those of the member with the fewest. A"
        " joint find is one that a second member likes too.",
        Table(["List", *finds, "Known", f"Top {FAMOUS}"], rows),
    )


def _fans(fans: list[Fans]) -> Section:
    return Section(
        "Fans of one thing",
        "A simulated fan taps only what has their genre or keyword. Fit is the share of the six"
        " cards that have it and were in no question. Stars are above the mean rating.",
        Table(
            ["Fans of a", "Fit", "Stars"],
            [
                (
                    f"{each.sort}, {each.tapping}",
                    [cell(each.fit, PERCENT), cell(each.stars, "{:+.2f}")],
                )
                for each in fans
            ],
        ),
    )


def _by_questions(results: QuizResults) -> Section:
    last = results.settings.questions
    counts = sorted({point.questions for point in results.points if point.listing == "chat"})
    rows = [
        (f"{method}, {name}", [cell(_curve(results, method, way, "ndcg")[n]) for n in counts])
        for method in results.settings.methods
        for way, name in WAYS.items()
    ]
    plots = [_plot(results, f"nDCG@10, {name}", "ndcg", way) for way, name in WAYS.items()]
    return Section(
        "Quality by the number of questions",
        "nDCG@10 is 1 when a list's first ten are all hidden likes, and 0 when none is. The list in"
        " chat follows taps on items, and gives up some of that for variety and news."
        f" A quiz that ends before {_questions(last)} keeps its last list.",
        Table(["Questions", *map(str, counts)], rows),
        [*plots, _plot(results, f"nDCG@10 beyond the {HEAD} most rated", "tail_ndcg")],
    )


def _comparison(results: QuizResults) -> Section:
    asked = results.headline.questions
    qualities = {
        f"{point.method}, {WAYS[point.tapping, point.listing]}": point.quality
        for point in results.points
        if point.questions == asked
    }
    return Section(
        f"After {_questions(asked)}, beside the baselines",
        "Damped popularity and matrix factorisation are Loepp's baselines. The ridge is trained for"
        f" this very task, and is the one that “ten ratings” means. Tail leaves out the {HEAD} most"
        " rated items. The last three columns describe the six items that a person is shown.",
        Table(
            [
                "List",
                "nDCG@10",
                "Against ten ratings",
                "Tail",
                "Already seen",
                "Novelty",
                "Coverage",
            ],
            [(name, _cells(quality)) for name, quality in (qualities | results.baselines).items()],
        ),
    )


def _cells(quality: Quality) -> list[Cell]:
    return [
        cell(quality.ndcg),
        cell(quality.against_ten_ratings, TIMES),
        cell(quality.tail_ndcg),
        cell(quality.seen, PERCENT),
        cell(quality.novelty, "{:.2f}"),
        cell(quality.coverage, "{:.1%}"),
    ]


def _beyond_accuracy(results: QuizResults) -> Section:
    listings: dict[Listing, str] = {"ranking": "plain ranking", "chat": "list in chat"}
    titles = {"seen": "Already seen", "novelty": "Novelty in bits", "coverage": "Coverage"}
    return Section(
        "How new the lists are",
        "Already seen is the share of the six that the person has rated. Novelty rises by one bit"
        " when half as many people have rated an item. Coverage is the share of the items that"
        " anybody was shown.",
        plots=[
            replace(
                _plot(results, f"{title}, {name}", measure, ("item", listing)),
                percent=measure != "novelty",
            )
            for measure, title in titles.items()
            for listing, name in listings.items()
        ],
    )


def _groups(results: QuizResults, size: int) -> Section:
    def cells(score: GroupScore) -> list[Cell]:
        rivals = score.against_most_liked, score.against_own_list
        return [cell(score.ndcg), *(cell(rival, TIMES) for rival in rivals)]

    lists = [quality for quality in results.groups if quality.size == size]
    rows = [
        (
            each.name,
            [*cells(each.mean_member), *cells(each.least_happy), cell(each.hated, "{:.1%}")],
        )
        for each in lists
    ]
    against = "Against most liked", "Against own list"
    return Section(
        f"Groups of {size}",
        f"{lists[0].groups:,} groups drawn at random. Each member answered"
        f" {_questions(results.headline.questions)} of the {results.headline.method} quiz, and is"
        " scored on their own hidden likes, by nDCG@10. What any member knew is struck. Hated is"
        " the share of the list that some member gave two stars or fewer.",
        Table(["List", "Mean member", *against, "Least happy", *against, "Hated"], rows),
    )


def _most_shown(results: QuizResults) -> Section:
    first = results.headline
    return Section(
        "Most often shown",
        f"In chat, after {_questions(first.questions)} of the {first.method} quiz.",
        Table(
            ["Item", "Of the people"],
            [(each.title, [cell(each.share, PERCENT)]) for each in results.most_shown],
        ),
    )


def _plot(
    results: QuizResults,
    title: str,
    measure: str,
    way: tuple[Tapping, Listing] = ("item", "ranking"),
) -> Plot:
    return Plot(
        title,
        "Questions answered",
        curves={
            method: _curve(results, method, way, measure) for method in results.settings.methods
        },
        levels={
            name: getattr(results.baselines[name], measure)
            for name in (TEN_RATINGS, FIVE_RATINGS, MOST_LIKED)
        },
    )


def _curve(
    results: QuizResults, method: str, way: tuple[Tapping, Listing], measure: str
) -> dict[int, Estimate | float | None]:
    return {
        point.questions: getattr(point.quality, measure)
        for point in results.points
        if (point.method, point.tapping, point.listing) == (method, *way)
    }


def _questions(count: int) -> str:
    return counted(count, "question")
