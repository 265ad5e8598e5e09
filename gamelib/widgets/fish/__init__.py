"""Fish's small experiments, and the pictures and words that its table shares with them."""
