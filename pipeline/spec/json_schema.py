"""JSON Schemas for editors, generated from the models that check each file."""

from __future__ import annotations

import json

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from pipeline.spec.schema import DatasetModel, SharedModel, SourcesModel, SpecModel

_MODELS: dict[str, type[BaseModel]] = {
    "spec": SpecModel,
    "shared": SharedModel,
    "dataset": DatasetModel,
    "sources": SourcesModel,
}


class _ForPlainYaml(GenerateJsonSchema):
    """The models see every scalar as text, but an editor sees numbers, truth values and nulls."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        empty = [] if "pattern" in schema else ["null"]
        return super().str_schema(schema) | {"type": ["string", "number", "boolean", *empty]}

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Leave out defaults: an editor would complete a key with `""` or `{}`."""
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, _schema: object) -> bool:
        return False


def schema_text(kind: str) -> str:
    """The schema of a `spec`, a `shared` file, `dataset` or `sources`, as JSON."""
    schema = _MODELS[kind].model_json_schema(schema_generator=_ForPlainYaml)
    if kind == "sources":
        schema = schema["properties"]["sources"] | {"$defs": schema["$defs"]}
    head = {"$schema": _ForPlainYaml.schema_dialect}
    return json.dumps(head | schema | {"title": f"Tabletop Odds {kind} file"}, indent=2) + "\n"
