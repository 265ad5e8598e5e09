"""The experiments of Part V, on real players."""
