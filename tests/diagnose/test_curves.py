import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

from foldflip.diagnose.curves import class_curves
from foldflip.diagnose.hard import hard_rows


def test_each_folds_curve_and_their_mean_are_scikit_learns():
    rng = np.random.default_rng(0)
    p = rng.random(400)
    data = pd.DataFrame(
        {"seed": 0, "fold": np.arange(400) % 2, "p": p, "observed": rng.random(400) < p, "predicted": p > 0.5}
    )
    curves = pd.concat(piece for name, piece in class_curves(data) if name == "curves")
    heights = []
    for fold, rows in data.groupby("fold"):
        roc, pr = (
            curves[(curves.curve == name) & (curves.fold == str(fold))]
            for name in ("roc", "precision_recall")
        )
        heights.append(np.interp(roc.x, *roc_curve(rows.observed, rows.p)[:2]))
        assert list(roc.y) == pytest.approx(heights[-1])
        assert roc.area.iloc[0] == pytest.approx(roc_auc_score(rows.observed, rows.p))
        assert pr.y[1:].mean() == pytest.approx(average_precision_score(rows.observed, rows.p), abs=0.01)
    assert list(curves[(curves.curve == "roc") & curves.fold.isna()].y) == pytest.approx(
        np.mean(heights, axis=0)
    )
    calibration = curves[curves.curve == "calibration"]
    assert list(calibration.y) == pytest.approx(list(calibration.x), abs=0.17)


def test_a_hard_row_is_wrong_in_every_prediction():
    p = np.array([0.1, 0.3, 0.2, 0.6, 0.9, 0.8])
    data = pd.DataFrame(
        {
            "row": [7, 7, 8, 8, 9, 9],
            "observed": 1,
            "predicted": p > 0.5,
            "probability_0": 1 - p,
            "probability_1": p,
        }
    )
    assert hard_rows(data, classify=True)[["row", "error", "predictions"]].to_numpy().tolist() == [
        [7, 0.8, 2]
    ]
