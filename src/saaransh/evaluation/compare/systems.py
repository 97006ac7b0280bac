"""What a comparison runs: each method with its own options, and the `lead` it is held against."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from saaransh.errors import OptionError
from saaransh.methods import method_of
from saaransh.options import LENGTH_OPTIONS, Options, check, declared

BASELINE, CEILING = "lead", "ceiling"
_VARIED = ("scope", "weighting")


class System(NamedTuple):
    name: str
    options: Options  # the ceiling has those of `lead`, with a length only if one was given

    @property
    def cap(self) -> dict[str, Any]:
        """The length that was given, or else its method's own."""
        default = {} if self.name == CEILING else method_of(self.options).default_length
        return _length_of(self.options) or _length_of(default)

    @property
    def length(self) -> str:
        return " ".join(f"{k} {v}" for k, v in self.cap.items()) or "uncapped"


def plan_systems(
    methods: Sequence[str], options: Mapping[str, Any], paper_variants: bool = False
) -> list[System]:
    """Grouped by length, each group led by `lead` at that length; the ceiling is last."""
    given = {name: value for name, value in options.items() if value is not None}
    names = list(dict.fromkeys(str(check({"method": name})["method"]) for name in methods))
    if paper_variants and (given.keys() & _VARIED or "paper" not in names):
        raise OptionError(
            "--paper-variants runs paper with every scope and weighting. "
            "Have paper among the methods, and leave out --scope and --weighting."
        )
    for option in given:
        if not any(_belongs(option, name) for name in names):
            raise OptionError(
                f"{option} belongs to the method {' or '.join(declared()[option].methods)}. "
                "Add it to the methods, or leave the option out."
            )
    systems = [each for name in names for each in _variants(name, given, paper_variants)]
    planned: list[System] = []
    for length in dict.fromkeys(system.length for system in systems):
        group = [system for system in systems if system.length == length]
        planned.append(_system(BASELINE, given | group[0].cap))
        planned += [system for system in group if system.name != BASELINE]
    return [*planned, System(CEILING, _options_for(BASELINE, given))]


def _variants(method: str, given: dict[str, Any], paper_variants: bool) -> list[System]:
    if method != "paper" or not paper_variants:
        return [_system(method, given)]
    settings = product(*(declared()[name].choices for name in _VARIED))
    return [_system(method, given | dict(zip(_VARIED, each, strict=True))) for each in settings]


def _system(method: str, given: dict[str, Any]) -> System:
    options = _options_for(method, given)
    own = [
        str(value) if declared()[name].choices else f"{name} {value}"
        for name, value in options.items()
        if declared()[name].methods
    ]
    return System(f"{method} ({', '.join(own)})" if own else method, options)


def _options_for(method: str, given: dict[str, Any]) -> Options:
    return check({k: v for k, v in given.items() if _belongs(k, method)} | {"method": method})


def _belongs(option: str, method: str) -> bool:
    return method in (declared()[option].methods or [method])


def _length_of(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in LENGTH_OPTIONS if name in options}
