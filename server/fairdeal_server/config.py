"""Reads the settings: flags over FAIRDEAL_* variables over a TOML file. A mistake is named, with its likeliest fix."""

import codecs
import logging
import tomllib
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import msgspec

from fairdeal_server.rules.variants import VARIANTS, UnknownVariant, find_variant
from fairdeal_server.settings import Limits, Settings, expanded

log = logging.getLogger(__name__)

FILE_IN_DATA_DIR = "fairdeal.toml"

_TYPES = get_type_hints(Settings, include_extras=True) | {
    f"limits.{name}": kind for name, kind in get_type_hints(Limits, include_extras=True).items()
}
del _TYPES["limits"]
_VARIABLES = {"FAIRDEAL_" + key.upper().replace(".", "_"): key for key in _TYPES}
_NOT_SETTINGS = ("FAIRDEAL_CONFIG", "FAIRDEAL_CLIENT_DIR", "FAIRDEAL_SERVER")
_PATHS = ("data_dir", "database", "tls_certificate", "tls_key")
_SECRETS = ("database", "metrics_token")
_WORDS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class ConfigError(Exception):
    pass


class _Given(NamedTuple):
    value: Any
    where: str


def load_settings(flags: Mapping[str, Any], environment: Mapping[str, str], file: Path | None = None) -> Settings:
    """`flags` maps keys, such as `port` or `limits.request_burst`, to values. None means not given."""
    given = _from_environment(environment)
    given |= {
        _known(key, "The command line"): _Given(v, "the command line") for key, v in flags.items() if v is not None
    }
    file = file or (Path(environment["FAIRDEAL_CONFIG"]) if environment.get("FAIRDEAL_CONFIG") else None)
    if not file:
        data_dir = _checked("data_dir", given["data_dir"]) if "data_dir" in given else Settings().data_dir
        file = _if_present(data_dir / FILE_IN_DATA_DIR)
    values = {key: _checked(key, value) for key, value in ((_from_file(file) if file else {}) | given).items()}
    if values.get("tls_key") and not values.get("tls_certificate"):
        raise ConfigError("tls_key is set, but tls_certificate is not")
    limits = {key.partition(".")[2]: values.pop(key) for key in list(values) if key.startswith("limits.")}
    return Settings(**values, limits=Limits(**limits))


def _if_present(file: Path) -> Path | None:
    try:
        return file if file.is_file() else None
    except OSError:  # opening the database will say what is wrong with the folder
        return None


def _from_environment(environment: Mapping[str, str]) -> dict[str, _Given]:
    given = {}
    for name, value in environment.items():
        if name in _VARIABLES and value:
            given[_VARIABLES[name]] = _Given(value, name)
        elif name.startswith("FAIRDEAL_") and name not in _VARIABLES and name not in _NOT_SETTINGS:
            endings = [known.removeprefix("FAIRDEAL_") for known in (*_VARIABLES, *_NOT_SETTINGS)]
            # Container platforms make up variables with our prefix, so only a near miss is taken for a mistake.
            if near := get_close_matches(name.removeprefix("FAIRDEAL_").upper(), endings, 1, 0.75):
                raise ConfigError(f"{name} is not a setting. Did you mean FAIRDEAL_{near[0]}?")
            log.warning("this variable is not a setting, and is ignored", extra={"variable": name})
    return given


def _from_file(file: Path) -> dict[str, _Given]:
    try:
        content = expanded(file).read_bytes()
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
        table = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except OSError as error:
        raise ConfigError(f"Can't read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{file} is not UTF-8 text. Save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise ConfigError(f'{file} is not valid TOML: {error}. A line looks like: name = "Our club"') from None
    given = {}
    for outer, content in table.items():
        entries = {f"{outer}.{key}": v for key, v in content.items()} if isinstance(content, dict) else {outer: content}
        for typed, value in entries.items():
            key = _known(typed, str(file))
            if key in _PATHS and isinstance(value, str) and value and "://" not in value:
                value = str(expanded(file).parent / expanded(value))
            given[key] = _Given(value, str(file))
    return given


def _known(typed: str, where: str) -> str:
    key = typed.strip().lower().replace("-", "_")
    if key in _TYPES:
        return key
    by_last_part = {known.rpartition(".")[2]: known for known in _TYPES}
    nearest = by_last_part[_nearest(key.rpartition(".")[2], by_last_part)]
    hint = " It belongs above the first [section]" if "." in key and "." not in nearest else ""
    raise ConfigError(f"{where} has {typed!r}, which is not a setting. Did you mean {nearest!r}?{hint}")


def _checked(key: str, given: _Given) -> Any:
    try:
        return _CHECKS.get(key, lambda value: value)(_converted(given.value, _TYPES[key]))
    except (ValueError, msgspec.ValidationError) as error:
        shown = "" if key in _SECRETS else f" {given.value!r}"
        raise ConfigError(f"{key} in {given.where} has the wrong value{shown}: {error}") from None


def _converted(value: Any, kind: Any) -> Any:
    bare = kind.__origin__ if hasattr(kind, "__metadata__") else kind
    if isinstance(value, str) and "\0" in value:
        raise ValueError("it has a NUL character")
    if bare is Path:
        return expanded(value if isinstance(value, Path) else msgspec.convert(value, str))
    if isinstance(value, str):
        value = value.strip()
        if bare is bool:
            return _WORDS[_choice(value, _WORDS)]
        if get_origin(bare) is Literal:
            return _choice(value, get_args(bare))
        if get_origin(bare) is tuple:
            value = value.replace(",", " ").split()
    return msgspec.convert(value, kind, strict=False)


def _choice(typed: str, choices: Iterable[str]) -> str:
    by_folded = {choice.casefold(): choice for choice in choices}
    if typed.casefold() not in by_folded:
        raise ValueError(f"did you mean {by_folded[_nearest(typed.casefold(), by_folded)]!r}?")
    return by_folded[typed.casefold()]


def _nearest(typed: str, choices: Iterable[str]) -> str:
    return get_close_matches(typed, list(choices), 1, 0)[0]


def _time_zone(typed: str) -> str:
    zones, wanted = available_timezones(), "/" + typed.casefold().replace(" ", "_")
    # A city alone will do. The shortest match is the whole name, if that is what was typed.
    matches = sorted((zone for zone in zones if f"/{zone.casefold()}".endswith(wanted)), key=lambda z: (len(z), z))
    return matches[0] if matches else _choice(typed, zones)


def _variants(typed: tuple[str, ...]) -> tuple[str, ...]:
    def known(name: str) -> str:
        try:
            return find_variant(name).name
        except UnknownVariant:
            return _choice(name, VARIANTS)

    return tuple(dict.fromkeys(map(known, typed)))


def _web_address(typed: str) -> str:
    parts = urlsplit(typed)
    if typed and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
        raise ValueError("it should look like https://cards.example.org")
    return typed.rstrip("/")


def _host(typed: str) -> str:
    if "/" in typed or typed.count(":") == 1:
        raise ValueError("it is an address alone, such as 0.0.0.0. The port has its own setting")
    return typed.strip("[]")


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "host": _host,
    "time_zone": _time_zone,
    "variants": _variants,
    "public_url": _web_address,
    "origins": lambda origins: tuple(map(_web_address, origins)),
    "trusted_proxies": lambda proxies: tuple(str(ip_network(proxy, strict=False)) for proxy in proxies),
}
