"""Tables and documents in, tables out."""
