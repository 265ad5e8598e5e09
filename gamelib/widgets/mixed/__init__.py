"""The experiments of Part I, on mixed strategies."""
