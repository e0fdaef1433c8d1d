"""The first half of the methods paragraph: the data, the models and the splits."""

from collections import defaultdict
from collections.abc import Iterator

from foldflip.config.datasets import Dataset
from foldflip.config.features import FEATURIZER_KEYS
from foldflip.config.models import Model
from foldflip.config.splits import Split
from foldflip.config.study import Study
from foldflip.plots.labels import metric_label, percent
from foldflip.plots.results import Results, distinct, where
from foldflip.wording import counted, joined

MAX_NAMED = 12  # imported datasets
_FEATURES = {
    "morgan": "Morgan fingerprints",
    "rdkit": "RDKit path fingerprints",
    "atom_pairs": "atom-pair fingerprints",
    "torsions": "topological torsion fingerprints",
    "maccs": "MACCS keys",
    "descriptors": "RDKit descriptors",
    "columns": "the table's feature columns",
}
_ESTIMATORS = {
    "random_forest": "a random forest",
    "xgboost": "XGBoost",
    "lightgbm": "LightGBM",
    "linear": "logistic or ridge regression",
    "svm": "a support vector machine",
    "knn": "nearest neighbours",
    "decision_tree": "a decision tree",
    "baseline": "a no-skill predictor",
    "chemprop": "a Chemprop message-passing network",
}


def protocol(results: Results) -> Iterator[str]:
    for part in (_data, _models, _splits, _imports):
        yield from part(results)


def _data(results: Results) -> Iterator[str]:
    targets = results.study.targets
    for name, dataset in targets.items():
        used = len(where(results["rows"], dataset=name, status="used"))
        classes = where(results["classes"], dataset=name)
        task = "regression"
        if len(classes):
            task = f"classes: {joined(f'{row.rows:,} of {row.label!r}' for row in classes.itertuples())}"
        yield f"Dataset {name} had {counted(used)}, with the target {_target(dataset)} ({task})."
    if names := [name for name, dataset in targets.items() if dataset.smiles and dataset.standardize]:
        yield (
            f"Structures were reduced to their largest fragment and neutralized{_only(names, results, True)}."
        )
    if names := [name for name, dataset in targets.items() if dataset.repeats == "merge"]:
        yield f"Repeats were merged{_only(names, results)}."
    if any(dataset.smiles for dataset in targets.values()):
        yield "The splits below never put one structure on both sides."


def _target(dataset: Dataset) -> str:
    transform = {None: "", "log10": " as its decimal logarithm", "pic50": " as a pIC50"}[dataset.transform]
    return f"'{dataset.target}'{transform}"


def _only(names: list[str], results: Results, molecules: bool = False) -> str:
    """Names the datasets, unless they are all that could be meant."""
    meant = [name for name, dataset in results.study.targets.items() if dataset.smiles or not molecules]
    return "" if len(names) == len(meant) else f" in {joined(names)}"


def _models(results: Results) -> Iterator[str]:
    study = results.study
    fitted = {
        model: names
        for model in study.contenders
        if (names := [d for d in study.targets if model in study.models_of(d)])
    }
    if not fitted:
        return
    described = (
        f"{name} ({'; '.join(_model(study.contenders[name]))}){_only(datasets, results)}"
        for name, datasets in fitted.items()
    )
    yield f"The models were {joined(described)}; other settings were foldflip's defaults."
    users: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for model, datasets in fitted.items():
        for dataset in datasets:
            if features := joined(_featurizer(study, name) for name in study.features_of(dataset, model)):
                users[features].append((dataset, model))
    for features, uses in users.items():
        datasets, models = (list(dict.fromkeys(names)) for names in zip(*uses, strict=True))
        yield f"The features of {joined(models)}{_only(datasets, results)} were {features}."


def _model(model: Model) -> Iterator[str]:
    yield _ESTIMATORS.get(model.estimator, model.estimator)
    if model.params:
        yield ", ".join(f"{key} = {value}" for key, value in model.params.items())
    if model.multitask:
        yield f"also trained on {joined(model.multitask)}"
    if model.tune:
        yield (
            f"{joined(model.tune.space)} tuned inside each training set, over up to {model.tune.budget} "
            "settings"
        )
    if isinstance(model.threshold, str):
        yield f"threshold chosen for {metric_label(model.threshold)} inside each training set"
    elif model.threshold != Model.model_fields["threshold"].default:
        yield f"threshold {model.threshold:g}"


def _featurizer(study: Study, name: str) -> str:
    settings = study.featurizers[name]
    keys = FEATURIZER_KEYS[settings.kind]
    details = [
        *[f"radius {settings.radius}"] * ("radius" in keys),
        *[f"{settings.size:,} {'counts' if settings.counts else 'bits'}"] * ("size" in keys),
        *["feature invariants"] * (settings.invariants == "features"),
        *(settings.columns if isinstance(settings.columns, list) else []),
    ]
    return _FEATURES.get(settings.kind, name) + f" ({', '.join(details)})" * bool(details)


def _splits(results: Results) -> Iterator[str]:
    study = results.study
    for name, split in study.splits.items():
        if datasets := [dataset for dataset, used in study.comparisons if used == name]:
            has_strata = split.kind == "random" and results["classes"]["dataset"].isin(datasets).any()
            strata = ", with classes stratified" * bool(has_strata)
            yield f"The split '{name}'{_only(datasets, results)} was {_split(split)}{strata}."


def _split(split: Split) -> str:
    shape = f"{split.fold_count}-fold cross-validation"
    if split.fold_count == 1:
        shape = f"a hold-out of about {percent(split.test_size)}" if split.test_size else "a hold-out"
    text = {
        "random": f"{shape} at random",
        "scaffold": f"{shape} by Bemis–Murcko scaffold",
        "cluster": f"{shape} by sphere-exclusion cluster (Tanimoto similarity {split.similarity:g})",
        "group": f"{shape} by the groups in '{split.column}'",
        "time": f"{shape}, of the latest rows by '{split.column}'",
        "predefined": f"{shape} as given in '{split.column}'",
        "unshuffled": f"{shape} without shuffling",
        "leave_one_out": "leave-one-out cross-validation",
    }.get(split.kind, f"{shape} ({split.kind})")
    seeds = split.seed_range
    if len(seeds) > 1:
        return f"{text}, repeated with {len(seeds)} seeds ({seeds[0]} to {seeds[-1]})"
    return f"{text}, with seed {seeds[0]}" if split.is_seeded else text


def _imports(results: Results) -> Iterator[str]:
    study, scores = results.study, results["scores"]
    own = {(*place, model) for place in study.comparisons for model in study.models_of(place[0])}
    keys = scores[["dataset", "split", "model"]].drop_duplicates()
    outside = keys.loc[[key not in own for key in keys.itertuples(index=False, name=None)]]
    if outside.empty:
        return
    kinds = joined(sorted({"scores" if file.scores else "predictions" for file in study.imports.values()}))
    datasets = distinct(outside["dataset"])
    sets = scores.merge(outside).groupby(["dataset", "split", "model", "metric"]).size()
    span = " to ".join(map(str, sorted({sets.min(), sets.max()})))
    yield (
        f"The {kinds} of {joined(distinct(outside['model']))} on "
        f"{joined(datasets) if len(datasets) <= MAX_NAMED else counted(len(datasets), 'dataset')} were made "
        f"elsewhere and imported, with {span} test set{'s' * (span != '1')} per dataset and split."
    )
