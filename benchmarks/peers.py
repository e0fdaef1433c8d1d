"""The plain way to each feature of matrix.py, from the same file and on the same two cores."""

from itertools import combinations

import numpy as np
import pandas as pd
import plain
from joblib import Parallel, delayed
from lightgbm import LGBMClassifier
from rdkit import Chem, rdBase
from rdkit.Chem import Descriptors
from rdkit.Chem.rdMolDescriptors import GetMACCSKeysFingerprint
from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles
from scipy import stats
from sharp_cv import sharp_cross_val_test
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold, StratifiedGroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from timing import CORES
from xgboost import XGBClassifier

SEEDS, BAGS, REPEATS = 5, 30, 20
SPACE = {"max_depth": [2, 4], "learning_rate": [0.1, 0.3]}


def read(file: str) -> tuple[list[Chem.Mol], np.ndarray]:
    table = pd.read_csv(file)
    with rdBase.BlockLogs():
        mols = table["smiles"].map(Chem.MolFromSmiles).dropna()
    return list(mols), table["y"][mols.index].to_numpy()


def folds(file: str) -> None:
    mols, y = read(file)
    x = plain.morgan(mols)
    for model in (RandomForestClassifier(), XGBClassifier(n_jobs=1)):
        plain.cross_validate(model, x, y, plain.folds(y, range(SEEDS)), plain.SCORERS)


def scaffolds(file: str) -> None:
    mols, y = read(file)
    groups = [MurckoScaffoldSmiles(mol=mol) or str(row) for row, mol in enumerate(mols)]
    splitters = (StratifiedGroupKFold(5, shuffle=True, random_state=seed) for seed in range(SEEDS))
    splits = [fold for splitter in splitters for fold in splitter.split(y, y, groups)]
    plain.cross_validate(LGBMClassifier(n_jobs=1, verbose=-1), plain.morgan(mols), y, splits, plain.SCORERS)


def descriptors(file: str) -> None:
    mols, y = read(file)
    chunks = (mols[start : start + 50] for start in range(0, len(mols), 50))
    x = np.vstack(Parallel(CORES)(map(delayed(plain.descriptors), chunks)))
    model = make_pipeline(
        SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression(max_iter=10_000)
    )
    plain.cross_validate(model, x, y, plain.folds(y, range(SEEDS)), plain.SCORERS)


def tuning(file: str) -> None:
    mols, y = read(file)
    model = GridSearchCV(XGBClassifier(n_jobs=1), SPACE, scoring="roc_auc", cv=3)
    plain.cross_validate(model, plain.morgan(mols), y, plain.folds(y, range(1)), plain.SCORERS)


def verdict(file: str) -> None:
    mols, y = read(file)
    x, models = plain.morgan(mols), (XGBClassifier(n_jobs=1), LGBMClassifier(n_jobs=1, verbose=-1))
    for model in models:
        plain.cross_validate(model, x, y, plain.folds(y, range(1)), plain.SCORERS)
    halves = RepeatedStratifiedKFold(n_splits=5, n_repeats=REPEATS, random_state=0)
    sharp_cross_val_test(*models, x, y, cv=halves, scoring="roc_auc", n_jobs=CORES)


def bagging(file: str) -> None:
    mols, y = read(file)
    rng = np.random.default_rng(0)
    bags = [(rng.choice(train, len(train)), test) for train, test in plain.folds(y, range(1)) * BAGS]
    plain.cross_validate(XGBClassifier(n_jobs=1), plain.morgan(mols), y, bags, {"roc_auc": "roc_auc"})


class Residuals(TransformerMixin, BaseEstimator):
    """The last column is the confound."""

    def fit(self, x: np.ndarray, _: object = None) -> "Residuals":
        self.line_ = LinearRegression().fit(x[:, -1:], x[:, :-1])
        return self

    def transform(self, x: np.ndarray) -> np.ndarray:
        return x[:, :-1] - self.line_.predict(x[:, -1:])


def leakage(file: str) -> None:
    mols, y = read(file)
    x = np.array([GetMACCSKeysFingerprint(mol).ToList() for mol in mols], dtype=np.float32)
    weight = np.array([[Descriptors.MolWt(mol)] for mol in mols])  # type: ignore[attr-defined]
    forest, splits = RandomForestClassifier(), plain.folds(y, range(1))
    plain.cross_validate(forest, weight, y, splits, plain.SCORERS)
    for features in (x, np.random.default_rng(0).permutation(x)):
        plain.cross_validate(forest, features, y, splits, plain.SCORERS)
        removing = make_pipeline(StandardScaler(), Residuals(), forest)
        plain.cross_validate(removing, np.hstack([features, weight]), y, splits, plain.SCORERS)


def statistics(file: str) -> None:
    """Three tests, and none of the flip rates, verdicts, intervals or other tests that foldflip adds."""
    for _, dataset in pd.read_csv(file).groupby("dataset"):
        wide = dataset.pivot(index=["seed", "fold"], columns="model", values="accuracy")
        stats.friedmanchisquare(*wide.to_numpy().T)
        for a, b in combinations(wide, 2):
            if not wide[a].equals(wide[b]):
                stats.ttest_rel(wide[a], wide[b]), stats.wilcoxon(wide[a], wide[b])
