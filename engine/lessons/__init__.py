"""Lessons: data files that ask a question, and an experiment that answers it."""
