# Snakemake reads this without being asked.
cores: all
rerun-incomplete: true
show-failed-logs: true
# The default scheduler starts a solver process for every choice, which costs more than it saves.
scheduler: greedy
# Compare inputs by content up to 1 GB, so that `touch` reruns nothing.
max-checksum-file-size: 1000000000
