"""Lint, simulation, proofs and measurement of the Verilog cores."""
