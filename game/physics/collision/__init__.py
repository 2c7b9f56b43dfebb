"""Finding out which bodies meet, where and when."""
