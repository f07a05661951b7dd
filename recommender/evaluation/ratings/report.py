"""The results of the ratings experiments, in words, tables and plots."""

from recommender.evaluation.ratings.accuracy import Retrieval
from recommender.evaluation.ratings.choices import SimulatedChoices
from recommender.evaluation.ratings.experiment import RatingsResults
from recommender.evaluation.report.outline import (
    Plot,
    Report,
    Section,
    Table,
    cell,
    describe,
    in_words,
)
from recommender.quizzes.earlier import EARLIER_RULES


def ratings_report(results: RatingsResults, source: str) -> Report:
    predictors, choices = results.predictors.items(), results.simulated_choices
    errors = "; ".join(f"{name} {in_words(each.rmse)}" for name, each in predictors)
    sections = [
        Section(
            "Error",
            "RMSE is in stars. Coverage is the share of ratings for which a method had something to"
            " go by: a rated neighbour for the kNN, a known person and item for the others. For the"
            " rest it falls back on the biases, and those count in the RMSE too.",
            Table(
                ["Method", "RMSE", "Coverage"],
                [
                    (name, [cell(each.rmse), cell(each.coverage, "{:.1%}")])
                    for name, each in predictors
                ],
            ),
        ),
        Section(
            "Finding likes among the items that a person rated",
            "A like is four stars or more. An item is recommended if it is predicted to get that.",
            _retrieval({name: each.among_rated for name, each in predictors}),
        ),
        Section(
            "Finding likes in the whole catalogue",
            f"The same for a sample of up to {results.settings.people:,} people, where every item"
            " that a person has not rated counts as a miss.",
            _retrieval({name: each.whole_catalogue for name, each in predictors}),
        ),
    ]
    return Report(
        title=f"Predicting ratings on {source}",
        headline=f"RMSE: {errors}.",
        method=(
            f"{describe(results.data)} By five-fold cross-validation, each rating is"
            " predicted once from four fifths of them. Ranges and ± are 95% intervals over people."
            f" The seed is {results.settings.seed}."
        ),
        sections=[*sections, _choices(choices)],
    )


def _retrieval(methods: dict[str, Retrieval]) -> Table:
    return Table(
        ["Method", "AUC", "Precision", "Recall", "P@5", "P@10"],
        [(name, [*map(cell, vars(each).values())]) for name, each in methods.items()],
    )


def _choices(choices: SimulatedChoices) -> Section:
    title = "Simulated choices as extra ratings (Table 3.2 of Hurrell's thesis)"
    if not choices.rows:
        return Section(title, "Nobody has rated enough items to simulate a choice from.")
    rows = {round(100 * row.training_share): row for row in choices.rows}
    across = "Ratings learnt from, in %"
    plain = {"no choices": {at: row.rmse and row.rmse.value for at, row in rows.items()}}
    effects = {
        f"rule {rule}": {at: row.rules[rule] for at, row in rows.items()} for rule in EARLIER_RULES
    }
    errors = {
        name: {at: e.rmse and e.rmse.value for at, e in each.items()}
        for name, each in effects.items()
    }
    changes = {
        name: {at: e.against_no_choices for at, e in each.items()} for name, each in effects.items()
    }
    return Section(
        title,
        f"These {choices.choices:,} choices by {choices.people:,} people are simulated: of two"
        " items that a person rated, the higher rated is chosen, and both ratings are set aside."
        " The table gives the item kNN's RMSE, without the choices and with them by each rule.",
        Table(
            ["Learnt from", "Coverage", "No choices", *map(str.capitalize, effects)],
            [
                (
                    f"{at}%",
                    [
                        cell(row.coverage, "{:.0%}"),
                        cell(row.rmse),
                        *(cell(e.rmse) for e in row.rules.values()),
                    ],
                )
                for at, row in rows.items()
            ],
        ),
        [
            Plot("RMSE with simulated choices", across, errors | plain, from_zero=False),
            Plot(
                "Against no choices (lower is better)",
                across,
                changes,
                {"no choices": 1.0},
                from_zero=False,
            ),
        ],
    )
