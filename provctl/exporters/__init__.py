"""Turns a plan into files that deploy. `registry` lists the targets, and `renderer` runs them."""
