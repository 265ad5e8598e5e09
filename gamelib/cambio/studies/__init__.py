"""The long, seeded studies behind chapters 10 to 12. `make results` stores them."""
