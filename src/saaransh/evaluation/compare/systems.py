"""What a comparison runs: each system with its own options, and the baseline it is held against."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from saaransh.errors import OptionError
from saaransh.methods import method_of
from saaransh.model.storage import load_model
from saaransh.options import DEFAULT_METHOD, LENGTH_OPTIONS, Options, check, declared

LEAD, CEILING = "lead", "ceiling"
DEFAULT_METHODS = (LEAD, "paper", DEFAULT_METHOD)
_VARIED = ("scope", "weighting")


class System(NamedTuple):
    name: str
    # The ceiling has those of `lead`, with a length only if one was given. Outside ones have none.
    options: Options
    is_baseline: bool = False

    @property
    def is_outside(self) -> bool:
        """Whether its summaries are given, and not made here."""
        return not self.options

    @property
    def is_ceiling(self) -> bool:
        return self.name == CEILING

    @property
    def cap(self) -> dict[str, Any]:
        """The length that was given, or else its method's own."""
        if self.is_ceiling or self.is_outside:
            return _length_of(self.options)
        return _length_of(self.options) or _length_of(method_of(self.options).default_length)

    @property
    def length(self) -> str:
        uncapped = "as given" if self.is_outside else "uncapped"
        return " ".join(f"{k} {v}" for k, v in self.cap.items()) or uncapped

    @property
    def label(self) -> str:
        return self.name if self.is_outside else f"{self.name} at {self.length}"


def plan_systems(
    methods: Sequence[str],
    options: Mapping[str, Any],
    paper_variants: bool = False,
    own: Mapping[str, str | None] | None = None,
    baseline: str = LEAD,
) -> list[System]:
    """Grouped by length, each group with `lead` and the baseline; then outside ones and ceilings.

    `own` has the user's systems by name: a model's path, or None for outside summaries.
    """
    own, given = own or {}, {name: value for name, value in options.items() if value is not None}
    names = [str(check({"method": name})["method"]) for name in methods]
    if baseline not in own and str(baseline).lower() in declared()["method"].choices:
        names.append(baseline := baseline.lower())
    names = list(dict.fromkeys(names))
    trained = {name: _model_options(path) for name, path in own.items() if path}
    _check_options(given, names, [each["method"] for each in trained.values()], paper_variants)
    outside = [System(name, {}) for name in own if name not in trained]
    planned, ceilings = list[System](), list[System]()
    for setting in _sweep(given):
        systems = [each for name in names for each in _variants(name, setting, paper_variants)]
        _check_names(list(own), [system.name for system in systems])
        systems += [
            System(name, _options_for(model["method"], setting | model))
            for name, model in trained.items()
        ]
        lead = _system(LEAD, setting)
        chosen = _find_baseline(baseline, [lead, *systems, *outside])
        planned += _grouped(systems or [lead], lead, chosen)
        ceilings.append(System(CEILING, lead.options))
    return [s._replace(is_baseline=s.name == chosen.name) for s in (*planned, *outside, *ceilings)]


def _model_options(path: str) -> dict[str, str]:
    return {"method": "hybrid" if load_model(path).encoder else "coverage", "model": path}


def _check_options(
    given: dict[str, Any], methods: list[str], of_models: list[str], paper_variants: bool
) -> None:
    if paper_variants and (given.keys() & _VARIED or "paper" not in methods):
        raise OptionError(
            "--paper-variants runs paper with every scope and weighting. "
            "Have paper among the methods, and leave out --scope and --weighting."
        )
    check(dict.fromkeys(given))  # refuses unknown names
    if "method" in given:
        raise OptionError("A comparison runs several methods. Give methods, not method.")
    for option in given:
        takers = [LEAD, *methods] + of_models * (option != "model")
        if not any(_belongs(option, name) for name in takers):
            raise OptionError(
                f"{option} belongs to the method {' or '.join(declared()[option].methods)}. "
                "Add it to the methods, or leave the option out."
            )


def _check_names(own: Sequence[str], taken: Sequence[str]) -> None:
    for name in own:
        # Not `isprintable`: Indic names have joiners.
        if not isinstance(name, str) or not name.strip() or min(name) < " ":
            raise OptionError(f"A system's name must be a line of text, not {name!r}.")
        if name in (LEAD, CEILING, *taken):
            raise OptionError(
                f"{name} is already in the comparison. Give your system another name."
            )


def _sweep(given: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The options at each of the lengths, where a length is a list."""
    counting = {"tokenizer": given.get("tokenizer")}
    lengths = {
        name: [check({name: each or 0} | counting).get(name) for each in value]
        for name, value in _length_of(given).items()
        if isinstance(value, list | tuple | range) and value
    }
    for values in dict.fromkeys(product(*lengths.values())):
        yield given | dict(zip(lengths, values, strict=True))


def _find_baseline(name: str, systems: Sequence[System]) -> System:
    """By its whole name, or by its method's where that ran in one way only."""
    named = [system for system in systems if system.name == name]
    variants = [system for system in systems if system.name.startswith(f"{name} (")]
    if named or len(variants) == 1:
        return (named or variants)[0]
    known = dict.fromkeys(repr(system.name) for system in variants or systems)
    raise OptionError(f"The baseline cannot be {name!r}. Use one of {', '.join(known)}.")


def _grouped(systems: Sequence[System], lead: System, baseline: System) -> Iterator[System]:
    for length in dict.fromkeys(system.length for system in systems):
        group = {system.name: system for system in systems if system.length == length}
        cap = next(iter(group.values())).cap
        added = {
            system.name: System(system.name, check({**system.options, **cap}))
            for system in (lead, baseline)
            if not system.is_outside
        }
        yield from (added | group | {LEAD: added[LEAD]}).values()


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
