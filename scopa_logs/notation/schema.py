"""The published JSON Schema, made from the types of `events.py` and the rule options."""

from pydantic.json_schema import JsonSchemaValue

from scopa_logs.game.rules import OPTIONS, PRESETS
from scopa_logs.notation.events import EVENT, FORMAT


def json_schema() -> JsonSchemaValue:
    """The JSON Schema of one canonical line."""
    schema = EVENT.json_schema()
    definitions = schema["$defs"]
    # What follows is checked by `normalize` and the referee, and so is not in the types.
    definitions["GameEvent"]["properties"]["players"]["uniqueItems"] = True
    definitions["GameEvent"]["properties"]["rules"] = _rules_schema()
    definitions["ResultEvent"]["anyOf"] = [{"required": ["winner"]}, {"required": ["totals"]}]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Scopa record, format {FORMAT}",
        "oneOf": schema["oneOf"],
        "$defs": definitions,
    }


def _rules_schema() -> JsonSchemaValue:
    preset = {"enum": list(PRESETS)}
    with_overrides = {
        "type": "object",
        "properties": {"preset": preset, **{key: _option_schema(key) for key in OPTIONS}},
        "additionalProperties": False,
    }
    return {"anyOf": [preset, with_overrides]}


def _option_schema(key: str) -> JsonSchemaValue:
    option = OPTIONS[key]
    if not isinstance(option.choices, range):
        return {"enum": list(option.choices), "description": option.meaning}
    return {
        "type": ["integer", "null"] if key == "rounds" else "integer",
        "minimum": min(option.choices),
        "maximum": max(option.choices),
        "description": option.meaning,
    }
