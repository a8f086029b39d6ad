"""What builds and regenerates parts of the project."""
