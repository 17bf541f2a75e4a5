"""The stochastically driven, damped oscillator: figures 2 to 6 and S1."""
