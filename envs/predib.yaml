# From the top of a clone:
#     conda env create -f envs/predib.yaml && conda activate predib && snakemake
name: predib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - matplotlib-base>=3.10
  - netcdf4>=1.7
  - numba>=0.61
  - numpy>=2.1
  - pandas>=2.2
  - scipy>=1.15
  - xarray>=2025.1
  - pip
  - pip: # Snakemake is not on conda-forge; it comes with the package
      - --editable ..[cluster]
