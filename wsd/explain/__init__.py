"""Why a word got its sense, and what lies near what. `wsd.Tagger` is the way in."""
