"""Contacts that last, and the impulse solver behind them."""
