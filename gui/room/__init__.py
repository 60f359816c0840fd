"""The room for phones, as far as several screens share it."""
