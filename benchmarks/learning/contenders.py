"""One timed job in a process of its own, for speed.py: contenders.py JOB RATINGS.csv FOLDER

It prints seconds by step, and the peak memory, as JSON. Each job imports its own library alone, so
the peers can live in another environment. Imports are not timed, and nor is the peers' reading.
"""

import json
import resource
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

STARTER = Path(__file__).parents[2] / "data" / "starter" / "ratings.csv.gz"
FACTORS, NEIGHBOURS = 32, 100

seconds: dict[str, float] = {}


@contextmanager
def timed(step: str) -> Iterator[None]:
    start, cpu = perf_counter(), process_time()
    yield
    seconds[step] = perf_counter() - start
    seconds["processor"] = seconds.get("processor", 0) + process_time() - cpu


def frame(path: str) -> Any:
    import pandas as pd

    return pd.read_csv(path, usecols=[0, 1, 2], header=0, names=["user_id", "item_id", "rating"])


def cold(path: str, folder: str) -> None:
    """From the file to the saved folder, with the imports and the compiling that are still due."""
    from recommender import Catalogue

    with timed("build"):
        Catalogue.build(path).save(folder)


def rather(path: str, folder: str) -> None:
    cold(str(STARTER), folder)
    shutil.rmtree(folder)
    seconds.clear()
    cold(path, folder)


def pearson(path: str, folder: str) -> None:
    from recommender.catalogue.dataset import Dataset
    from recommender.learning.neighbours import Neighbours

    ratings = Dataset.read(path).ratings
    Neighbours.train(ratings.take(ratings.person < 10))  # loads the compiled loop
    with timed("kNN"):
        Neighbours.train(ratings)


def lenskit(path: str, folder: str) -> None:
    from lenskit.als import BiasedMFScorer
    from lenskit.data import from_interactions_df
    from lenskit.knn import ItemKNNScorer

    data = from_interactions_df(frame(path))
    with timed("kNN"):
        ItemKNNScorer(save_nbrs=NEIGHBOURS).train(data)
    with timed("ALS"):
        BiasedMFScorer(embedding_size=FACTORS).train(data)


def implicit(path: str, folder: str) -> None:
    from implicit.cpu.als import AlternatingLeastSquares
    from implicit.nearest_neighbours import CosineRecommender
    from scipy.sparse import csr_matrix
    from threadpoolctl import threadpool_limits

    rows = frame(path)
    places = rows["user_id"].factorize()[0], rows["item_id"].factorize()[0]
    matrix = csr_matrix((rows["rating"].astype(float), places))
    with threadpool_limits(1, "blas"):  # as implicit advises
        with timed("kNN"):
            CosineRecommender(K=NEIGHBOURS).fit(matrix, show_progress=False)
        with timed("ALS"):
            AlternatingLeastSquares(FACTORS).fit(matrix, show_progress=False)


def surprise(path: str, folder: str) -> None:
    from surprise import Dataset, KNNBasic, Reader

    data = Dataset.load_from_df(frame(path), Reader(rating_scale=(0.5, 5))).build_full_trainset()
    with timed("kNN"):
        KNNBasic(sim_options={"name": "pearson", "user_based": False}, verbose=False).fit(data)


JOBS: dict[str, Callable[[str, str], None]] = {
    job.__name__: job for job in (cold, rather, pearson, lenskit, implicit, surprise)
}

if __name__ == "__main__":
    JOBS[sys.argv[1]](*sys.argv[2:])
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
    print(json.dumps({**seconds, "GB": peak}))
