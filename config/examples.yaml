# Studies of other people's public data, built by the target `examples`. None of it is kept here:
# each file is fetched from its home and checked by hash. Licences are those of the hosts.

files:
  gene_noise/elowitz_2002.csv:
    url: https://raw.githubusercontent.com/biocircuits/biocircuits.github.io/37774dbe7547c6d29a0fc1ff21ef11b36345e618/chapters/data/elowitz_et_al_2002_fig_3a.csv
    sha256: cf2253da54bc875d8bdd1d2f1dd89b0c1901e113e50097b05e9aa417aa916373
  motion/deeplabcut_mouse.csv:
    url: https://raw.githubusercontent.com/YttriLab/B-SOID/a19b935142ac75d4a2991fbde1f9211df8f69e43/yttri-bottomup_dlc-model/examples/raw_clip1DLC_resnet50_OpenFieldHighResApr8shuffle1_1030000.csv
    sha256: 1c598b8e1e22b18d055bd4bf88ef93ba323d6d4cb2ae2097df885ee9a6d2b0a9
  motion/trackmate_spots.csv:
    url: https://raw.githubusercontent.com/mhendzel2/SPT2025B/e075fd2338548c2c12636bf427dff5f3e61e782a/sample%20data/U2OS_MS2/Cell1_spots.csv
    sha256: 8dbe5463835288e22ad595c7888689626c8a34788b526de5a9aedd73da9c9285
  motion/simulated_bead.csv:
    url: https://raw.githubusercontent.com/ianlmorgan/tweezepy/d9fb439b066967226e0a199416f827a8e4440e19/tweezepy/data/trajectory.csv
    sha256: 3c6d3ecbb713aea9e1909ab1a706721995c1c8fb50921d5359340d7728d2ff04
  neural/grasshopper_spikes.txt:
    url: https://raw.githubusercontent.com/nipy/nitime/7f117d6171e00755130fd2772e298477498eca87/nitime/data/grasshopper_spike_times1.txt
    sha256: 840014ad9a8f591d02ab108bcbd46715badb3459e0ef7eac95fdd661ff134e3d
  neural/grasshopper_stimulus.txt:
    url: https://raw.githubusercontent.com/nipy/nitime/7f117d6171e00755130fd2772e298477498eca87/nitime/data/grasshopper_stimulus1.txt
    sha256: 4b47a4cbca8c5f694f87dd510db608a868dffbaba96845199c8afa545a4c37fa
  evolution/buri_1956.RData:
    url: https://raw.githubusercontent.com/cran/popgenr/7f6d434febf956ca06447075fae96962e7739c8e/data/fly.RData
    sha256: 229423c3953a1d90a2d3a27b04dd83e7d2c1b7bdf68c0786dd8751b7bdcd148d
  text/moby_dick.txt:
    url: https://raw.githubusercontent.com/GITenberg/Moby-Dick--Or-The-Whale_2701/bdf1948e6cd00963730971e5624e764a35f238c3/2701-0.txt
    sha256: baf9b04fcf6e0008f30eaaa6697277751448c1070b20175e0082f28cbb161fd3
  text/english_ewt.conllu:
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-dev.conllu
    sha256: 531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6

studies:
  mouse:
    caption: "A mouse's snout at 60 frames a second. Data: Yttri lab, B-SOiD (GPL-3.0)."
    kind: trajectory
    path: motion/deeplabcut_mouse.csv
    columns: [Snout]
    window: 2
  particles:
    caption: "Spots in a cell's nucleus, from TrackMate. Data: SPT2025B (MIT)."
    kind: trajectory
    path: motion/trackmate_spots.csv
  bead:
    caption: "A tethered bead at 400 Hz, by every sign simulated. Data: Tweezepy (GPL-3.0)."
    kind: trajectory
    path: motion/simulated_bead.csv
    window: 3
  retina:
    caption: "Five simulated cells, from optimal to poor, watch the paper's oscillator. This needs no download."
    kind: spikes
    path: simulated/retina_spikes.csv
    stimulus: simulated/retina_stimulus.csv
    bin: 0.25
  grasshopper:
    caption: "An auditory receptor and a noise stimulus; times are in microseconds. Data: Rokem et al. 2006, through nitime (BSD)."
    kind: spikes
    path: neural/grasshopper_spikes.txt
    stimulus: neural/grasshopper_stimulus.txt
  buri:
    caption: "107 bottles of 16 flies each. Data: Buri 1956, through popgenr (CC0)."
    kind: alleles
    path: evolution/buri_1956.RData
    ploidy: 2
  elowitz:
    caption: "Two reporters in two strains of E. coli. Data: Elowitz, Levine, Siggia and Swain 2002 (CC BY-NC-SA 4.0)."
    kind: two_reporter
    path: gene_noise/elowitz_2002.csv
  treebank_words:
    caption: "English web text with parts of speech. Data: Universal Dependencies English EWT and its annotators (CC BY-SA 4.0)."
    kind: text
    path: text/english_ewt.conllu
  moby_dick_words:
    caption: "Melville's Moby Dick. Text: Project Gutenberg (public domain in the USA)."
    kind: text
    path: text/moby_dick.txt
  moby_dick_letters:
    caption: "The letters of Moby Dick. Text: Project Gutenberg (public domain in the USA)."
    kind: sequence
    path: text/moby_dick.txt
