"""The experiments on the one-set duel."""
