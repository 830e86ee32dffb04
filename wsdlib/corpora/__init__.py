"""Data from outside: benchmarks, downloads, readers, and plain file handling."""
