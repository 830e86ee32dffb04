"""What a lesson shows where the downloads are absent: recorded results or substitutes, under a banner."""
