import warnings

import numpy as np
from sklearn.ensemble import RandomTreesEmbedding
from sklearn.linear_model import LogisticRegression

from foldflip.fit.estimators import build


def test_threads_reach_every_step_that_still_takes_them():
    steps = [("trees", RandomTreesEmbedding()), ("linear", LogisticRegression())]
    pipeline = build("sklearn.pipeline.Pipeline", True, {"steps": steps}, seed=0, threads=3)
    assert pipeline["trees"].n_jobs == 3
    with warnings.catch_warnings(action="error"):
        pipeline.fit(np.eye(4), [0, 1, 0, 1])
