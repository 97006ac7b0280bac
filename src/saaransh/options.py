"""The options of a summary, declared once for the library, the commands, the server and Spark."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from numbers import Integral, Real
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, cast, get_args

from saaransh.errors import OptionError
from saaransh.limits import MAX_COMPONENTS
from saaransh.text.languages import language_number
from saaransh.text.tokens import Tokenizer, counter

MethodName = Literal[
    "coverage", "hybrid", "kl", "lead", "lexrank", "lsa", "luhn", "paper", "sumbasic", "textrank"
]
DEFAULT_METHOD: MethodName = "coverage"


class Option(NamedTuple):
    """How one option is typed, checked and explained."""

    kind: type  # int (1 or more), float (above 0, up to 1), str, bool, or list (of str)
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()  # the methods it belongs to; none means all
    local: bool = False  # names a file or a model, which a server's clients may not

    @property
    def description(self) -> str:
        return self.help + (f" Only for {' and '.join(self.methods)}." if self.methods else "")


class Options(TypedDict, total=False):
    """Keyword options. `None` means not given."""

    method: Annotated[
        MethodName | None,
        Option(
            str, f"How to choose sentences (default: {DEFAULT_METHOD}).", "M", get_args(MethodName)
        ),
    ]
    lang: Annotated[str | None, Option(str, "Language code, such as hi (default: detected).", "L")]
    words: Annotated[
        int | None, Option(int, "At most N words (default: the method chooses, up to 75).", "N")
    ]
    chars: Annotated[int | None, Option(int, "At most N characters.", "N")]
    tokens: Annotated[int | None, Option(int, "At most N tokens of the tokenizer.", "N")]
    tokenizer: Annotated[
        Tokenizer | None,
        Option(str, "A tokenizer.json, or a model's hub name.", "NAME|FILE", local=True),
    ]
    sentences: Annotated[int | None, Option(int, "N sentences.", "N")]
    ratio: Annotated[
        float | None, Option(float, "This share of the sentences (default for paper: 0.15).", "R")
    ]
    query: Annotated[str | None, Option(str, "Steer toward a question or terms.", "Q")]
    model: Annotated[
        str | os.PathLike[str] | None,
        Option(str, "A model from `saaransh train`.", "FILE", (), ("coverage", "hybrid"), True),
    ]
    encoder: Annotated[
        str | os.PathLike[str] | None,
        Option(str, "A hub name or folder (default: the model's).", "NAME", (), ("hybrid",), True),
    ]
    drop: Annotated[
        str | Sequence[str] | None,
        Option(list, "Never choose a sentence with this phrase. Repeatable.", "PHRASE"),
    ]
    keep_debris: Annotated[
        bool | None, Option(bool, "Allow scraped script, bylines and 'also read' lines.")
    ]
    components: Annotated[
        int | None, Option(int, "SVD components (default: 1 for paper).", "K", (), ("paper", "lsa"))
    ]
    weighting: Annotated[
        str | None,
        Option(str, "TF-IDF formula (default: sklearn).", None, ("sklearn", "printed"), ("paper",)),
    ]
    scope: Annotated[
        str | None,
        Option(
            str,
            "Where terms and IDF come from (default: article).",
            None,
            ("article", "corpus"),
            ("paper",),
        ),
    ]


LENGTH_OPTIONS = ("words", "chars", "tokens", "sentences", "ratio")


@cache
def declared() -> dict[str, Option]:
    return {name: hint.__metadata__[0] for name, hint in Options.__annotations__.items()}


def check(options: Mapping[str, Any]) -> Options:
    """The options that were given, in plain types, with the method filled in."""
    given: dict[str, Any] = {"method": DEFAULT_METHOD}
    for name, value in options.items():
        if name not in declared():
            raise OptionError(f"Unknown option {name!r}. Use any of {', '.join(declared())}.")
        if value is not None:
            given[name] = value if name == "tokenizer" else _checked(name, value)
    lengths = [name for name in LENGTH_OPTIONS if name in given]
    if len(lengths) > 1:
        raise OptionError(f"{' and '.join(lengths)} each set the length. Give only one.")
    for name in given:
        methods = declared()[name].methods
        if methods and given["method"] not in methods:
            raise OptionError(
                f"{name} belongs to the method {' or '.join(methods)}, not {given['method']}. "
                "Change the method, or leave it out."
            )
    if given.get("components", 1) > MAX_COMPONENTS:
        raise OptionError(f"components may be at most {MAX_COMPONENTS}, the limit. Give fewer.")
    if "lang" in given:
        language_number(given["lang"])
    _check_tokenizer(given)
    return cast("Options", given)


def _check_tokenizer(given: dict[str, Any]) -> None:
    if "tokens" in given and "tokenizer" not in given:
        raise OptionError(
            "tokens needs a tokenizer to count them. "
            "Give its tokenizer.json or its model's hub name as tokenizer."
        )
    if "tokenizer" in given:
        if "tokens" not in given:
            raise OptionError("A tokenizer only counts tokens. Give tokens too, or leave it out.")
        if isinstance(tokenizer := given["tokenizer"], str | os.PathLike):
            given["tokenizer"] = os.fspath(tokenizer)
        elif not callable(tokenizer):
            raise OptionError(
                "tokenizer must be a file, a hub name or a function from texts to counts, "
                f"not {type(tokenizer).__name__}."
            )
        counter(tokenizer)  # an unknown one fails before any work


def check_count(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise OptionError(f"{name} must be a whole number of 1 or more, not {value!r}.")
    return int(value)


def _checked(name: str, value: Any) -> Any:
    option = declared()[name]
    number = not isinstance(value, bool)
    if option.choices:
        if str(value).lower() in option.choices:
            return str(value).lower()
        raise OptionError(f"Unknown {name} {value!r}. Use one of {', '.join(option.choices)}.")
    if option.kind is int:
        return check_count(name, value)
    if option.kind is float and number and isinstance(value, Real) and 0 < float(value) <= 1:
        return float(value)
    if option.kind is str and isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if option.kind is bool and isinstance(value, bool):
        return value
    if option.kind is list:
        phrases = [value] if isinstance(value, str) else value
        if isinstance(phrases, list | tuple | set) and all(isinstance(p, str) for p in phrases):
            return list(phrases)
    raise OptionError(f"{name} must be {_EXPECTED[option.kind]}, not {value!r}.")


_EXPECTED: dict[type, str] = {
    float: "above 0 and at most 1",
    str: "text",
    bool: "true or false",
    list: "a phrase or a list of phrases",
}
