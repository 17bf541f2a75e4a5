"""What ties the scripts into a Snakemake workflow. Only jobs import NumPy; planning does not."""
