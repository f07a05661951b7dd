import numpy as np
import pytest

from recommender.learning.factorisation import Factorisation, FactorisationConfig


def test_factors_beat_biases_alone_on_held_out_ratings(film_ratings):
    held = np.random.default_rng(0).random(len(film_ratings)) < 0.1
    train, test = film_ratings.take(~held), film_ratings.take(held)

    def rmse(config):
        model, pairs = Factorisation.train(train, config), zip(test.person, test.item, strict=True)
        predicted = [model.predict(test.people[person], test.items[item]) for person, item in pairs]
        return np.sqrt(np.mean((predicted - test.stars) ** 2))

    assert rmse(FactorisationConfig()) < min(0.88, rmse(FactorisationConfig(factors=0)) - 0.01)


def test_unknown_ids_fall_back_on_biases(films):
    shawshank, battlefield_earth = "318", "3593"
    assert films.predict("nobody", "nothing") == pytest.approx(3.5436, abs=1e-3)
    assert films.predict("nobody", shawshank) > 4
    assert films.predict("nobody", battlefield_earth) < 2.5
    assert films.predict("15", "nothing") < 3 < 4 < films.predict("4", "nothing")
