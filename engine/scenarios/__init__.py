"""What is played: a machine, its policies, a length and a seed; and their files."""
