"""The errors that a user can mend."""


class WsdError(Exception):
    """A failure whose one-line message names the cause and the cure."""


class InputError(WsdError, ValueError):
    """A file, text or option that cannot be used as given."""


class StoreError(WsdError):
    """A store that is missing, damaged or of another format."""


class Neo4jError(WsdError):
    """A Neo4j server that cannot be reached or started, or a database that cannot be used as it is."""
