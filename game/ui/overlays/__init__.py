"""What is drawn over the table: handles, the lens, and notes on a run."""
