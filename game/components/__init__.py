"""The data that entities carry."""
