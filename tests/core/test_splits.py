import pytest
from sklearn.model_selection import KFold

import regviz
from regviz.core.validation.splits import Validation, held_out


@pytest.mark.parametrize(("n", "k", "seed"), [(10, 3, 0), (23, 5, 7), (6, 6, 1)])
def test_folds_are_scikit_learns(n, k, seed):
    theirs = [test.tolist() for _, test in KFold(k, shuffle=True, random_state=seed).split(range(n))]
    assert [rows.tolist() for rows in held_out(n, Validation("kfold", k, seed))] == theirs
    assert [rows.tolist() for rows in held_out(n, Validation("holdout", k, seed))] == theirs[:1]


def test_folds_default_to_ten_or_to_every_point():
    assert [len(held_out(n, Validation())) for n in (4, 10, 50)] == [4, 10, 10]
    assert regviz.cross_validate([0, 1, 2, 3], [1, 0, 4, 2], degree=1).fold_scores.shape == (1, 1, 4)
