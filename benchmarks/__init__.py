"""Speed and memory measurements. Run a module with `python -m benchmarks.NAME`."""

import os

# Every figure is for one thread, and these are read when NumPy and JAX load.
os.environ.update(
    dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
)
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
