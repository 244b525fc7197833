import json


def schema() -> None:
    """Print the JSON Schema of one line of the notation.

    Example: scopa-logs schema > event.schema.json
    """
    from scopa_logs.notation.events import json_schema

    print(json.dumps(json_schema(), indent=2))
