# In: the user's files. Out: their cells and molecules, and each dataset's rows.
# Jobs that can find a fault in the data have priority, so that they find it before the fits start.

job = plan.jobs(plan.inputs.sources, "source")


rule source:
    """Read a file and parse its structures, once for all its targets."""
    input:
        job.inputs,
    output:
        paths.table_of("{source}"),
        paths.molecules("{source}"),
    log:
        paths.log("source", "{source}"),
    priority: FIRST + 1
    conda:
        environment("core")
    threads: job.threads
    resources:
        mem_mb=job.mem_mb,
        runtime=job.runtime,
    params:
        job=job.param,
    shell:
        command("source")


job = plan.jobs(plan.inputs.rows, "dataset")


rule rows:
    """Settle which rows are used, and their targets."""
    input:
        job.inputs,
    output:
        paths.rows("{dataset}"),
    log:
        paths.log("rows", "{dataset}"),
    priority: FIRST
    localrule: True
    conda:
        environment("core")
    params:
        job=job.param,
    shell:
        command("rows")
