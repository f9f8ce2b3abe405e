"""Classic Traveller: making a character, one term of service at a time."""
