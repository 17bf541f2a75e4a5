# Coarse grids, for tests and for trying things out: snakemake --configfile config/quick.yaml
oscillator:
  samples: 500
  transfer: { points: 12, nodes: 16 }
langevin:
  longest_window: 32
  sampling: { steps: [1, 0.5, 0.25] }
wright_fisher:
  tolerance: 1e-4
  curve_clusters: [2, 3]
  fine_grid: 220
  scan_n_mu: { points: 8 }
  scan_lag: { points: 5 }
  scan_n_s: { points: 5 }
gene_noise:
  cells: 300
  titration: { points: 6 }
  productions: { high: 50, points: 3 }
cell_decisions:
  cells: 1000
language:
  states: 12
sweeps:
  atlas:
    grid: { n_mu: { points: 3 }, n_s: [0, 3], size: [30] }
    transfer_to: { n_mu: [0.1, 10], size: [30] }
