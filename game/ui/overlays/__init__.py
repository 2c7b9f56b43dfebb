"""What is drawn over the table: the lens, the evidence of a miss, and the notes of a picture."""
