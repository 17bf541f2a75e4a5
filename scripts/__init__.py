"""What is particular to the papers, by system. workflow/job.py calls a script's `run`."""
