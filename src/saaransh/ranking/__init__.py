"""What a method is given and gives back, and how its ranking becomes a summary."""
