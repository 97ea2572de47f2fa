"""Reads the settings: flags over FAIRDEAL_* variables over a TOML file. A mistake is named, with its likeliest fix."""

import logging
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints
from urllib.parse import urlsplit

import msgspec
from msgspec import inspect

from fairdeal_protocol import text_files, typed_paths
from fairdeal_rules.variants import VARIANTS, UnknownVariant, find_variant
from fairdeal_server.paths import expanded
from fairdeal_server.scoring.rest_days import WEEKDAYS
from fairdeal_server.settings import CHANGEABLE, PRIVACY, Limits, Settings
from fairdeal_server.settings.time_zones import read_zone
from fairdeal_server.settings.weekdays import read_weekdays
from fairdeal_server.text import harmless, plain, plain_choice, without_passwords

log = logging.getLogger(__name__)

FILE_IN_DATA_DIR = "fairdeal.toml"

_TYPES = get_type_hints(Settings, include_extras=True) | {
    f"limits.{name}": kind for name, kind in get_type_hints(Limits, include_extras=True).items()
}
del _TYPES["limits"], _TYPES["fixed_by"], _TYPES["undecided"]
_VARIABLES = {"FAIRDEAL_" + key.upper().replace(".", "_"): key for key in _TYPES}
_NOT_SETTINGS = ("FAIRDEAL_CONFIG", "FAIRDEAL_CLIENT_DIR", "FAIRDEAL_SERVER", "FAIRDEAL_TOKEN")
_PATHS = ("data_dir", "backup_dir", "database", "tls_certificate", "tls_key")
_SECRETS = ("database", "metrics_token", "backup_command")
_SECRET_FILES = {f"{name}_FILE": key for name, key in _VARIABLES.items() if key in _SECRETS}
_FREE_TEXT = ("name", "public_url", "origins", *_PATHS, *_SECRETS)  # the other settings are choices and numbers
# Kubernetes and Docker's links describe each service in variables that start with its name.
_SERVICE_VARIABLE = re.compile(r".*_(SERVICE_HOST|SERVICE_PORT.*|PORT_[0-9]+_(TCP|UDP|SCTP).*)")
_SERVICE_ADDRESS = ("tcp://", "udp://", "sctp://")
_LARGEST_FILE = 1 << 20
_LONGEST_CHANGE = 200
_COMMAND_LINE = "the command line"
# For the line at fault, by what it has. Most come of copying from a page, a chat or a word processor.
_TOML_ADVICE = {
    r"^\s*```": "Remove the lines of ``` around the settings",
    r"=\s*\[?\s*[“”„‘’]": 'It has curly quotes. Use straight ones: "',
    r"[^\S \t]|[\u200b-\u200f\ufeff]": "It has a no-break space or an invisible mark. Type the line anew",
    r'"[^"]*\\': "A path with backslashes takes single quotes: 'C:\\fairdeal'",
    "": 'A line looks like: name = "Our club"',
}
_WORDS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class ConfigError(Exception):
    """If a setting has a wrong value, `key` names it, and `advice` is a sentence to show beside its field."""

    def __init__(self, message: str, *, key: str | None = None, advice: str = "") -> None:
        super().__init__(without_passwords(message))
        self.key = key
        self.advice = without_passwords(advice or message)


class _Given(NamedTuple):
    value: Any
    where: str


def load_settings(flags: Mapping[str, Any], environment: Mapping[str, str], file: Path | None = None) -> Settings:
    """Reads the settings.

    `flags` maps keys, such as `port` or `limits.request_burst`, to values. None means not given.
    """
    given = _from_environment(environment)
    given |= {_known(key, "The command line"): _Given(v, _COMMAND_LINE) for key, v in flags.items() if v is not None}
    if not file and environment.get("FAIRDEAL_CONFIG"):
        file = _path_in_variable("FAIRDEAL_CONFIG", environment)
    if not file:
        data_dir = _checked("data_dir", given["data_dir"]) if "data_dir" in given else Settings().data_dir
        file = _if_present(data_dir / FILE_IN_DATA_DIR)
    given = (_from_file(file) if file else {}) | given
    values = {key: _checked(key, value) for key, value in given.items()}
    if values.get("tls_key") and not values.get("tls_certificate"):
        raise ConfigError("tls_key is set, but tls_certificate is not")
    limits = {key.partition(".")[2]: values.pop(key) for key in list(values) if key.startswith("limits.")}
    fixed_by = {key: _source_in_words(given[key].where) for key in CHANGEABLE if key in given}
    undecided = tuple(key for key in PRIVACY if key not in given)
    return Settings(**values, limits=Limits(**limits), fixed_by=fixed_by, undecided=undecided)


def read_changes(typed: Mapping[str, str], where: str) -> dict[str, Any]:
    """Reads new values for a running server, as flags are read.

    They come from a page, so they must also be fit to print.
    """
    values = {}
    for typed_key, text in typed.items():
        if (key := _known(typed_key[:_LONGEST_CHANGE], where.capitalize())) not in CHANGEABLE:
            raise ConfigError(f"{key} is read only as the server starts. Set it by a flag, a variable or the file")
        given = _Given(text, where)
        if len(text) > _LONGEST_CHANGE:
            longest = getattr(inspect.type_info(_TYPES[key]), "max_length", None) or _LONGEST_CHANGE
            raise _wrong_value(key, given, f"it can have at most {longest} characters")
        value = values[key] = _checked(key, given)
        if isinstance(value, str) and harmless(value) != value:
            raise _wrong_value(key, given, "it can only have characters that print")
        if key == "public_url" and re.search(r"[ ?#]|//[^/]*@", value):
            raise _wrong_value(key, given, "it begins every link, so it can't have a space, a password, a ? or a #")
    return values


def read_stored(key: str, value: object) -> Any:
    return _checked(key, _Given(value, "the database"))


def as_typed(value: object) -> str:
    """Returns the text that gives a changeable setting this value."""
    if isinstance(value, tuple):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _source_in_words(where: str) -> str:
    """Says where a value came from. The console shows it, so a file's folder is left out."""
    if where == _COMMAND_LINE:
        return "a flag on the server's command line"
    return f"the variable {where}" if where in _VARIABLES else f"the file {harmless(Path(where).name)}"


def _if_present(file: Path) -> Path | None:
    try:
        return file if file.is_file() else None
    except OSError:  # opening the database will say what is wrong with the folder
        return None


def _from_environment(environment: Mapping[str, str]) -> dict[str, _Given]:
    given = {}
    for name, value in environment.items():
        if not name.startswith("FAIRDEAL_") or name in _NOT_SETTINGS or not value:
            continue
        if _SERVICE_VARIABLE.fullmatch(name) or (name.endswith("_PORT") and value.startswith(_SERVICE_ADDRESS)):
            log.warning("this variable describes a container's service, and is ignored", extra={"variable": name})
        elif name in _VARIABLES:
            given[_VARIABLES[name]] = _Given(value, name)
        elif name in _SECRET_FILES:
            given[_SECRET_FILES[name]] = _Given(_secret_in_file(name, environment), name)
        else:
            endings = [known.removeprefix("FAIRDEAL_") for known in (*_VARIABLES, *_SECRET_FILES, *_NOT_SETTINGS)]
            # Container platforms make up variables with our prefix, so only a near miss is taken for a mistake.
            if near := get_close_matches(name.removeprefix("FAIRDEAL_").upper(), endings, 1, 0.75):
                raise ConfigError(f"{name} is not a setting. Did you mean FAIRDEAL_{near[0]}?")
            log.warning("this variable is not a setting, and is ignored", extra={"variable": name})
    return given


def _path_in_variable(variable: str, environment: Mapping[str, str]) -> Path:
    try:
        typed_paths.check_path(environment[variable])
    except ValueError as error:
        raise ConfigError(f"{variable} has the wrong value: {error}") from None
    return Path(environment[variable])


def _secret_in_file(variable: str, environment: Mapping[str, str]) -> str:
    if environment.get(direct := variable.removesuffix("_FILE")):
        raise ConfigError(f"Both {direct} and {variable} are set. Keep one")
    # The path isn't quoted, as it may be the secret itself by mistake.
    secret = _text_of(_path_in_variable(variable, environment), f"the file in {variable}").strip()
    if not secret or "\n" in secret:
        raise ConfigError(f"The file in {variable} must hold one line, which is the value")
    return secret


def _text_of(file: Path, called: str) -> str:
    try:
        with expanded(file).open("rb") as opened:
            content = opened.read(_LARGEST_FILE + 1)
        if len(content) > _LARGEST_FILE:
            raise ConfigError(f"Can't read {called}: it is larger than 1 MiB")
        text = text_files.decode(content)
    except OSError as error:
        raise ConfigError(f"Can't read {called}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ConfigError(f"Can't read {called}: it {text_files.NOT_TEXT}") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _from_file(file: Path) -> dict[str, _Given]:
    text = _text_of(file, str(file))
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{file} is not valid TOML: {error}. {_toml_advice(text, error)}") from None
    given = {}
    for outer, content in table.items():
        entries = {f"{outer}.{key}": v for key, v in content.items()} if isinstance(content, dict) else {outer: content}
        for typed, value in entries.items():
            key = _known(typed, str(file))
            if key in _PATHS and isinstance(value, str) and value and "://" not in value:
                _checked(key, _Given(value, str(file)))  # as it was typed, before the folder hides how it begins
                value = str(expanded(file).parent / expanded(value))
            given[key] = _Given(value, str(file))
    return given


def _toml_advice(text: str, error: Exception) -> str:
    found = re.search(r"at line ([0-9]+)", str(error))
    line = text.split("\n")[int(found[1]) - 1 if found else -1]
    return next(advice for pattern, advice in _TOML_ADVICE.items() if re.search(pattern, line))


def _known(typed: str, where: str) -> str:
    key = plain_choice(typed).replace("-", "_")
    if key in _TYPES:
        return key
    by_last_part = {known.rpartition(".")[2]: known for known in _TYPES}
    nearest = by_last_part[_nearest(key.rpartition(".")[2], by_last_part)]
    hint = " It belongs above the first [section]" if "." in key and "." not in nearest else ""
    raise ConfigError(f"{where} has {typed!r}, which is not a setting. Did you mean {nearest!r}?{hint}")


def _checked(key: str, given: _Given) -> Any:
    typed = given.value if key in _FREE_TEXT else _plain_texts(given.value)
    try:
        if given.where in _VARIABLES:
            typed_paths.check_unquoted(typed)
        if key in _PATHS and isinstance(typed, str | Path) and "://" not in str(typed):
            # Spaces around any other setting are dropped, but a data folder with them in its name may be in use.
            typed_paths.check_path(str(typed) if key == "data_dir" else str(typed).strip())
        return _CHECKS.get(key, lambda value: value)(_converted(typed, _TYPES[key]))
    except ValueError as error:
        raise _wrong_value(key, given, str(error)) from None


def _wrong_value(key: str, given: _Given, reason: str) -> ConfigError:
    value = str(given.value) if isinstance(given.value, Path) else given.value
    is_shown = key not in _SECRETS and len(str(value)) <= _LONGEST_CHANGE
    message = f"{key} in {given.where} has the wrong value{f' {value!r}' if is_shown else ''}: {reason}"
    return ConfigError(message, key=key, advice=reason[:1].upper() + reason[1:])


def _plain_texts(value: Any) -> Any:
    if isinstance(value, list):
        return [plain(item) if isinstance(item, str) else item for item in value]
    return plain(value) if isinstance(value, str) else value


def _converted(value: Any, kind: Any) -> Any:
    bare = kind.__origin__ if hasattr(kind, "__metadata__") else kind
    if isinstance(value, str) and "\0" in value:
        raise ValueError("it has a NUL character")
    if bare is Path:
        return expanded(value if isinstance(value, Path) else _of_kind(value, str))
    if isinstance(value, str):
        value = value.strip()
        if bare is bool:
            return _WORDS[_choice(value, _WORDS)]
        if get_origin(bare) is Literal:
            return _choice(value, get_args(bare))
        if get_origin(bare) is tuple:
            value = value.replace(",", " ").split()
    return _of_kind(value, kind)


def _of_kind(value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise ValueError(_requirement(value, inspect.type_info(kind))) from None


def _requirement(value: Any, kind: inspect.Type) -> str:
    """Says what a setting of this kind takes, to someone who gave it `value`."""
    match kind:
        case inspect.IntType(le=None):
            return f"it must be a whole number, {kind.ge} or more"
        case inspect.IntType():
            return f"it must be a whole number from {kind.ge} to {kind.le}"
        case inspect.BoolType():
            return "it must be true or false"
        case inspect.LiteralType():
            return f"it must be one of these: {', '.join(map(str, kind.values))}"
        case inspect.StrType(min_length=1) | inspect.VarTupleType(min_length=1) if not value:
            return "it can't be empty"
        case inspect.VarTupleType():
            return "it must be a list of texts, each in quotes"
        case inspect.StrType() if isinstance(value, str):
            return f"it can have at most {kind.max_length} characters, and this has {len(value)}"
    return "it must be text, in quotes"


def _choice(typed: str, choices: Iterable[str]) -> str:
    by_folded = {choice.casefold(): choice for choice in choices}
    if typed.casefold() not in by_folded:
        raise ValueError(f"did you mean {by_folded[_nearest(typed.casefold(), by_folded)]!r}?")
    return by_folded[typed.casefold()]


def _nearest(typed: str, choices: Iterable[str]) -> str:
    return get_close_matches(typed, list(choices), 1, 0)[0]


def _variants(typed: tuple[str, ...]) -> tuple[str, ...]:
    def known(name: str) -> str:
        try:
            return find_variant(name).name
        except UnknownVariant:
            return _choice(name, VARIANTS)

    return tuple(dict.fromkeys(map(known, typed)))


def _rest_days(typed: tuple[str, ...]) -> tuple[str, ...]:
    weekdays = read_weekdays(" ".join(typed))
    if weekdays == WEEKDAYS:
        raise ValueError("at least one day of the week must count")
    return weekdays


def _web_address(typed: str) -> str:
    try:
        parts = urlsplit(typed)
        is_whole = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_whole = False
    if typed and not is_whole:
        raise ValueError("it should look like https://cards.example.org, beginning with https:// or http://")
    return typed.rstrip("/")


def _network(typed: str) -> str:
    try:
        return str(ip_network(typed, strict=False))
    except ValueError:
        raise ValueError("it takes addresses and networks in numbers, such as 127.0.0.1 or 10.0.0.0/8") from None


def _host(typed: str) -> str:
    if "/" in typed or typed.count(":") == 1:
        raise ValueError("it is an address alone, such as 0.0.0.0. The port has its own setting")
    return typed.strip("[]")


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "host": _host,
    "time_zone": read_zone,
    "variants": _variants,
    "rest_days": _rest_days,
    "public_url": _web_address,
    "origins": lambda origins: tuple(map(_web_address, origins)),
    "trusted_proxies": lambda proxies: tuple(map(_network, proxies)),
}
