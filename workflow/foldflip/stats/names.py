"""The statistics' tables and their columns. It imports nothing, because the Snakefile reads it."""

ALL_DATASETS = "all"

_KEY = "dataset split metric"
_COLUMNS = {
    "summary": "model mean sd pooled mean_rank best seeds_won ranked blocks undefined",
    "winners": "primary higher_is_better best tied seeds changes change_rate low high "
    "primary_best disagrees threshold_free_best threshold_disagrees",
    "flip_rates": "model_a model_b seeds a_wins b_wins ties flip_rate low high "
    "difference leader seeds_needed",
    "seed_averaging": "model_a model_b seeds_averaged flip_rate",
    "verdicts": "model_a model_b difference low high p verdict basis better worse reason primary provisional "
    "alpha margin p_unadjusted p_corrected_t p_split_half half_difference holm_withheld depends_on_size "
    "detectable detectable_floor would_help folds folds_dropped repeats test_train_ratio ratio_inferred",
    "omnibus": "test statistic p df df_error models blocks assumes_independent_folds",
    "posthoc": "test model_a model_b p significant better difference low high statistic critical_difference "
    "p_unadjusted adjustment blocks assumes_independent_folds",
    "cliques": "test clique model mean_rank contiguous assumes_independent_folds",
    "effects": "model_a model_b difference cohens_d cohens_dz a_win_share margin "
    "prob_a_better prob_equivalent prob_b_better",
}
COLUMNS = {name: f"{_KEY} {columns}".split() for name, columns in _COLUMNS.items()}
JUDGED_TABLES = [name for name in COLUMNS if name != "flip_rates"]  # those that wait for the extra fits
