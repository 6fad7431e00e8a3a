"""Tests against a real, throwaway Neo4j server."""
