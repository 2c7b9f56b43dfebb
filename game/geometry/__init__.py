"""Plane geometry in plain Python. It uses only `+ - * / sqrt`, so its bits are the same on every machine."""
