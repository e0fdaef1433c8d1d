"""How names and numbers are written, in the figures and in the report alike."""

from math import floor, isinf, log10

import pandas as pd

from foldflip.config.metrics import METRICS

MISSING = "–"
INDEPENDENT = "takes folds as independent"
TESTS = {
    "friedman": "Friedman",
    "friedman_no_tie_correction": "Friedman without tie correction",
    "iman_davenport": "Iman–Davenport",
    "rm_anova": "Repeated-measures ANOVA",
    "conover": "Conover",
    "tukey": "Tukey",
    "paired_t": "Paired t",
    "wilcoxon": "Wilcoxon",
    "corrected_t": "Corrected t",
    "nemenyi": "Nemenyi",
}
ARMS = {
    "raw": "raw features",
    "removed": "confounds removed",
    "raw_shuffled": "shuffled, raw",
    "removed_shuffled": "shuffled, confounds removed",
    "confounds_only": "confounds alone",
}


def metric_label(metric: str) -> str:
    return METRICS[metric].label if metric in METRICS else metric


def name_of_test(rows: pd.DataFrame) -> str:
    """Of the one test in these rows, with the warning that it has earned."""
    first = rows.iloc[0]
    return TESTS[first["test"]] + (f" ({INDEPENDENT})" if first["assumes_independent_folds"] else "")


def number(value: float) -> str:
    """Three decimals, or more where they would round a small value to nothing."""
    if pd.isna(value):
        return MISSING
    if isinf(size := abs(value)):
        return "∞" if value > 0 else "−∞"
    decimals = 1 if size >= 100 else max(3, 1 - floor(log10(size))) if size else 3
    text = f"{size:,.{decimals}f}" if decimals <= 6 else f"{size:.1e}"
    return f"−{text}" if value < 0 else text


def percent(share: float) -> str:
    return MISSING if pd.isna(share) else f"{round(100 * share, 1):g}%"


def p_value(p: float) -> str:
    return MISSING if pd.isna(p) else "< 0.001" if p < 0.001 else f"{p:.3g}"


def p_is(p: float) -> str:
    return f"p {p_value(p)}" if p < 0.001 else f"p = {p_value(p)}"
