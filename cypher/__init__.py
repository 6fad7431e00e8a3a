"""Cypher queries and the Browser style, shipped as package data."""
