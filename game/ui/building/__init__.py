"""Building a machine in a commission: the bin, the hand that builds, the scores and the saved machines."""
