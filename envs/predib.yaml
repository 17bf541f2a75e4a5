# From the top of a clone:
#     conda env create -f envs/predib.yaml && conda activate predib && snakemake
name: predib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - pip
  - pip:
      - --editable ..[cluster]
