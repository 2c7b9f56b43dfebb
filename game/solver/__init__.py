"""Searches plans, draws solution maps and proves levels."""
