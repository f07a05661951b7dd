"""The main directions in which people's ratings differ."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np

from recommender.arrays import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FAINTEST = 1e-6  # of the first variance; below it there is only rounding
WORTH_COMPILING = 200_000  # entries
BAND = 1024  # rows at a time, since fresh memory costs more than the sums in it
STRIP = 64  # columns at a time, which then stay in the cache


def leading_axes(
    matrix: csr_array, count: int, steps: int, without: csr_array | None = None
) -> tuple[Floats, Floats]:
    """Up to `count` orthonormal axes, by item and direction, and the falling variance along them.

    A randomised SVD (Halko et al. 2011). It takes two `steps` or more; more are more exact.
    What the orthonormal columns of `without` explain of the matrix's columns is left out.
    """
    from scipy.linalg import lu

    def rest(columns: Floats) -> Floats:
        return columns if without is None else columns - without @ (without.T @ columns)

    sample = _sketch(matrix, min(count, *matrix.shape))
    for _ in range(steps - 1):
        # LU keeps the columns apart at a third of the cost of QR. Their angles are allowed for.
        sample = rest(_product(matrix, _product(matrix, rest(sample), transposed=True)))
        sample = lu(sample, permute_l=True, overwrite_a=True, check_finite=False)[0]
    with ThreadPoolExecutor(1) as meanwhile:
        straightening = meanwhile.submit(lambda: np.linalg.inv(np.linalg.cholesky(_gram(sample))))
        basis = _product(matrix, rest(sample), transposed=True)
        gram, straight = _gram(basis), straightening.result()
    variance, rotation = np.linalg.eigh(straight @ gram @ straight.T)  # scipy's stops all threads
    rotation = straight.T @ rotation
    variance = variance[::-1].clip(FAINTEST * variance[-1] + 1e-9)
    axes = basis @ (rotation[:, ::-1] / np.sqrt(variance)).astype(np.float32)
    return axes, variance.astype(np.float32)


def _sketch(matrix: csr_array, count: int) -> Floats:
    """The columns, with random signs, added up into `count` (Clarkson and Woodruff 2013)."""
    from scipy.sparse import csr_array

    columns = matrix.shape[1]
    signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), columns)
    folded = matrix.data * signs[matrix.indices], matrix.indices % count, matrix.indptr
    sketch: Floats = csr_array(folded, (matrix.shape[0], count)).toarray()
    return sketch


def _product(matrix: csr_array, dense: Floats, *, transposed: bool = False) -> Floats:
    """scipy's own uses one core, and narrow instructions that take twice as long."""
    if matrix.nnz < WORTH_COMPILING:
        product: Floats = (matrix.T if transposed else matrix) @ dense
        return product
    from recommender.learning.kernels import THREADS, add_product, aligned, unsigned

    rows = matrix.indptr.astype(np.uint64), unsigned(matrix.indices), matrix.data
    product = np.empty((matrix.shape[transposed], dense.shape[1]), np.float32)

    def fill(start: int) -> None:
        strip = np.s_[:, start : start + STRIP]
        to = aligned(np.broadcast_to(np.float32(0), product[strip].shape))
        add_product(*rows, transposed, aligned(dense[strip]), to)
        product[strip] = to

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(fill, range(0, dense.shape[1], STRIP)))
    return product


def _gram(columns: Floats) -> Floats:
    gram = np.zeros((columns.shape[1], columns.shape[1]))
    for start in range(0, len(columns), BAND):
        exact = columns[start : start + BAND].astype(float)
        gram += exact.T @ exact
    return gram
