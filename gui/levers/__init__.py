"""The levers: their art, their motion, and the stage that they stand on."""
