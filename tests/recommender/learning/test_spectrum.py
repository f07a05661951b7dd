import numpy as np
from scipy.sparse import csr_array

from recommender.learning import spectrum
from recommender.learning.spectrum import leading_axes


def test_it_agrees_with_an_exact_decomposition():
    rng = np.random.default_rng(0)
    matrix = (rng.standard_normal((200, 60)) * 0.8 ** np.arange(60)).astype(np.float32)
    axes, variance = leading_axes(csr_array(matrix), count=12, steps=4)
    _, singular, exact = np.linalg.svd(matrix)
    np.testing.assert_allclose(variance[:6], singular[:6] ** 2, rtol=1e-3)
    np.testing.assert_allclose(np.abs(exact[:6] @ axes[:, :6]), np.eye(6), atol=1e-2)


def test_a_matrix_of_zeros_gives_no_nan():
    axes, variance = leading_axes(csr_array((3, 4), dtype=np.float32), count=10, steps=2)
    assert np.isfinite(axes).all()
    assert (variance > 0).all()


def test_communities_that_share_no_item_each_get_their_direction():
    matrix = np.kron(np.diag([3, 2, 1]), np.ones((20, 30))).astype(np.float32)
    axes, variance = leading_axes(csr_array(matrix), count=8, steps=2)
    np.testing.assert_allclose(variance[:3], [5400, 2400, 600], rtol=1e-3)
    np.testing.assert_allclose(matrix @ axes[:, :3] @ axes[:, :3].T, matrix, atol=1e-2)
    assert variance[3:].max() < 0.01


def test_a_large_matrix_gets_the_same_from_the_compiled_product(monkeypatch):
    rng = np.random.default_rng(0)
    matrix = csr_array(rng.standard_normal((200, 150), np.float32) * (rng.random((200, 150)) < 0.2))
    axes, variance = leading_axes(matrix, count=100, steps=2)
    monkeypatch.setattr(spectrum, "WORTH_COMPILING", 0)
    own_axes, own_variance = leading_axes(matrix, count=100, steps=2)
    np.testing.assert_allclose(own_variance, variance, rtol=1e-3)
    np.testing.assert_allclose(own_axes @ own_axes.T, axes @ axes.T, atol=1e-3)


def test_what_some_columns_explain_is_left_out():
    rng = np.random.default_rng(0)
    matrix = (3 + rng.standard_normal((200, 60)) * 0.8 ** np.arange(60)).astype(np.float32)
    halves = np.kron(np.eye(2), np.full((100, 1), 0.1)).astype(np.float32)
    _, variance = leading_axes(csr_array(matrix), count=12, steps=4, without=csr_array(halves))
    singular = np.linalg.svd(matrix - halves @ halves.T @ matrix, compute_uv=False)
    np.testing.assert_allclose(variance[:6], singular[:6] ** 2, rtol=1e-3)
