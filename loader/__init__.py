"""Source files in, store or Neo4j out."""
