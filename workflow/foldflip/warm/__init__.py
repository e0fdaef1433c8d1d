"""Jobs that start as forks of one process with the libraries loaded. Snakemake still decides what runs."""
