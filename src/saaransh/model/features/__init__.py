"""What the model reads of a text, each feature under a name."""
