# Use with: snakemake --workflow-profile cluster. See docs/clusters.md.
executor: cluster-generic
# This line is for PBS. Write your scheduler's here, or pass it on the command line.
cluster-generic-submit-cmd: >-
  mkdir -p results/logs && qsub -V -N {rule} -j oe -o results/logs
  -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=00:{resources.runtime}:00
jobs: 200
local-cores: 2 # for plots and other cheap jobs, which are not worth a wait in the queue
retries: 2 # each with twice the memory and run time
latency-wait: 60
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy
max-checksum-file-size: 1000000000
