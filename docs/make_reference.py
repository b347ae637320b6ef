"""Write commands.md and functions.md from the code: python -m docs.make_reference"""

import inspect
import re
from pathlib import Path

import typer

import azul_records as azul
from azul_records.batch.selection import Filters
from azul_records.cli import app_for

FOLDER = Path(__file__).parent
NOTE = "<!-- Made by `python -m docs.make_reference`. Edit the code's own help, not this page. -->"
COMMANDS_OPENING = """# Commands and options

`azul-records COMMAND --help` prints the same, and `azul-records --version` the version. Where `azul-records` is not
on the PATH, `python -m azul_records` does the same. [Validate](validate.md) explains the exit status and lists
the warnings of `--allow`. `--from` takes a [log format](formats.md), and `--quirk` a [quirk](rules.md#quirks).
[What an output replaces](output.md) says when `--force` is needed."""
FUNCTIONS_OPENING = """# Functions, with types and defaults

[The Python API](python.md) introduces these, and lists what their results have.

| Type | Is |
|---|---|
| `Source` | A path, folder or glob, an open stream, a record or its dict, a replayed game, or a list of these |
| `Columns` | By seat, five entries: the wall column for each full line, and None for the others |
| `Destination` | A path, as `str` or `os.PathLike` |
| `Player` | A [bot's name](simulate.md), or a function from a `Position` to a move |

`game` chooses among a source's games: by name, such as "duel", or by number from 1.
Where nothing is read, it names the game.
`format` names a [log format](formats.md), and `encoding` that of text which is not UTF-8.
None detects the format, and assumes Windows-1252. `jobs=None` uses every core."""


def cell(text):
    return " ".join(text.split()).replace("|", "\\|").replace("<", "\\<")


def option_row(parameter):
    is_argument = parameter.param_type_name == "argument"
    names = "" if is_argument else ", ".join([*parameter.opts, *parameter.secondary_opts])
    is_flag = getattr(parameter, "is_flag", False)
    value = "" if is_flag else parameter.metavar or parameter.name.upper()
    default = ""
    if parameter.required:
        default = "required"
    elif parameter.secondary_opts and parameter.default is not None:
        default = "on" if parameter.default else "off"
    elif parameter.default is not None and not is_flag:
        default = f"`{parameter.default}`"
    written = f"{names} {value}".strip().replace("|", "\\|")
    return f"| `{written}` | {default} | {cell(parameter.help or '')} |"


def commands_page():
    parts = [COMMANDS_OPENING]
    for name, command in typer.main.get_command(app_for()).commands.items():
        parts += [f"## {name}", inspect.cleandoc(command.help)]
        if rows := [option_row(each) for each in command.params if not getattr(each, "hidden", False)]:
            parts.append("\n".join(["| Argument | Default | Meaning |", "|---|---|---|", *rows]))
    return "\n\n".join([*parts, NOTE]) + "\n"


def parameter_text(parameter):
    stars = {parameter.VAR_KEYWORD: "**", parameter.VAR_POSITIONAL: "*"}.get(parameter.kind, "")
    default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
    return f"{stars}{parameter.name}: {parameter.annotation}{default}"


def signature_text(name, function):
    signature = inspect.signature(function)
    parts = []
    for parameter in signature.parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        if parameter.name != "self":
            parts.append(parameter_text(parameter))
    result = "" if signature.return_annotation is signature.empty else f" -> {signature.return_annotation}"
    one_line = f"{name}({', '.join(parts)}){result}"
    if len(one_line) <= 100:
        return one_line
    return f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + f"){result}"


def entry(name, function):
    return f"### {name}\n\n```text\n{signature_text(name, function)}\n```\n\n{inspect.getdoc(function)}"


def documented_methods(kind):
    """Only those that the API's page or the Recorder's names are public."""
    pages = "".join((FOLDER / page).read_text("utf-8") for page in ("python.md", "engines.md"))
    return [name for name in vars(kind) if re.search(rf"[`.]{name}\(", pages) and callable(getattr(kind, name))]


def functions_page():
    functions = [name for name in azul.__all__ if inspect.isfunction(getattr(azul, name))]
    parts = [FUNCTIONS_OPENING, "## Functions", *(entry(name, getattr(azul, name)) for name in functions)]
    filters = [f"| `{name}` | `{cell(kind.__forward_arg__)}` |" for name, kind in Filters.__annotations__.items()]
    parts += ["## Filters", "Each is optional, and means what the [option](commands.md#export) of that name does."]
    parts.append("\n".join(["| Filter | Type |", "|---|---|", *filters]))
    parts += ["## Methods", entry("Recorder", azul.Recorder)]
    for kind in (azul.Recorder, azul.Position, azul.Game):
        parts += [entry(f"{kind.__name__}.{name}", getattr(kind, name)) for name in documented_methods(kind)]
    return "\n\n".join([*parts, NOTE]) + "\n"


PAGES = {"commands.md": commands_page, "functions.md": functions_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (FOLDER / name).write_bytes(page().encode())
