"""Long, seeded studies of Fish. `make results` stores them."""
