"""Prints the protocol's structs as TypeScript declarations, with a namespace for each module."""

import json
from collections.abc import Iterable, Iterator
from types import ModuleType

from msgspec import NODEFAULT, Struct, inspect

from fairdeal_protocol import base, console_replies, console_requests, replies, requests, rows

_PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def declarations() -> Iterator[str]:
    yield "// Generated from fairdeal_protocol by scripts/check-page."
    for module in (base, requests, replies, rows, console_requests, console_replies):
        yield f"export namespace {_namespace(module.__name__)} {{"
        for struct in _structs(module):
            yield from _interface(struct, is_request=issubclass(struct.cls, base.BaseRequest))
        for name in {"Request", "Reply"} & set(vars(module)):
            yield f"  type {name} = {_spelled(inspect.type_info(getattr(module, name)))};"
        yield "}"


def _structs(module: ModuleType) -> Iterator[inspect.StructType]:
    for value in vars(module).values():
        if isinstance(value, type) and issubclass(value, Struct) and value.__module__ == module.__name__:
            struct = inspect.type_info(value)
            assert isinstance(struct, inspect.StructType)
            yield struct


def _interface(struct: inspect.StructType, *, is_request: bool) -> Iterator[str]:
    yield f"  interface {struct.cls.__name__} {{"
    if struct.tag_field:
        yield f"    {struct.tag_field}: {json.dumps(struct.tag)};"
    for field in struct.fields:
        # The server sends the fields that have a default too, and leaves out only those that are unset.
        has_default = field.default is not NODEFAULT or field.default_factory is not NODEFAULT
        is_optional = not field.required and (is_request or not has_default)
        yield f"    {field.encode_name}{'?' if is_optional else ''}: {_spelled(field.type)};"
    yield "  }"


def _spelled(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return _spelled(kind.type)
        case inspect.StructType():
            return f"{_namespace(kind.cls.__module__)}.{kind.cls.__name__}"
        case inspect.UnionType():
            return _union(map(_spelled, kind.types))
        case inspect.LiteralType():
            return _union(map(json.dumps, kind.values))
        case inspect.EnumType():
            return _union(json.dumps(member.value) for member in kind.cls)
        case inspect.CollectionType():
            return f"Array<{_spelled(kind.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(_spelled, kind.item_types))}]"
        case inspect.DictType():
            return f"{{ [key: string]: {_spelled(kind.value_type)} }}"
    if type(kind) not in _PLAIN:
        raise TypeError(f"{kind} has no TypeScript spelling yet. Add one to {__file__}")
    return _PLAIN[type(kind)]


def _union(options: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(options))


def _namespace(module: str) -> str:
    return module.rpartition(".")[2]


if __name__ == "__main__":
    print(*declarations(), sep="\n")
