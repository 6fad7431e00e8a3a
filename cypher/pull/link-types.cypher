// The types of relationship in the database.
CALL db.relationshipTypes() YIELD relationshipType
RETURN relationshipType AS type
