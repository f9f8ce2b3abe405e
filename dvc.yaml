# The outputs live in git, so there is no DVC cache and no remote.
stages:
  build:
    desc: Compute the tables, check them against published values, and write the dataset
    cmd: pipeline build
    # The code is left out, or every branch would conflict in dvc.lock.
    # After a change to it, run `dvc repro --force`.
    deps:
      - specs
    outs:
      - outputs/csv: {cache: false, persist: true}
      - outputs/datapackage.json: {cache: false, persist: true}
      - outputs/expectations: {cache: false, persist: true}
      - outputs/parquet: {cache: false, persist: true}
    metrics:
      - outputs/metrics.json: {cache: false, persist: true}
