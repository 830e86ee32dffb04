"""Running a method on labelled sentences, and saying how far its score can be trusted."""
