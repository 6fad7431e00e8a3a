"""Word sense disambiguation by PageRank over WordNet."""
