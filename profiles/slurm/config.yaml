# Use with: snakemake --workflow-profile slurm. See docs/clusters.md.
executor: slurm
jobs: 200
local-cores: 2 # for plots and other cheap jobs, which are not worth a wait in the queue
retries: 2 # each with twice the memory and run time
latency-wait: 60
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy
max-checksum-file-size: 1000000000
