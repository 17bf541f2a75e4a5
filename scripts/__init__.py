"""What is particular to the papers. Each script has a `run` that workflow/job.py calls."""
