"""Compiling kernels with numba, and keeping them between launches."""
