"""Writes pendula/keys.py, the types and docstrings of a scene's keys, from their declarations.

usage: write_keys.py ENGINE OUTPUT
"""

import importlib
import keyword
import re
import sys
import textwrap
from pathlib import Path

Key = tuple[str, str, str, str, str, str]

HEAD = '''"""The tables of a scene, for editors and type checkers. The build writes this file."""

from typing import Literal, Sequence, TypedDict, Union

from pendula.kinds import Column, File, Named, Number, Numbers, Points, Text, Texts, Value, Values
'''


def class_name(section: str) -> str:
    return "".join(word.title() for word in re.split(r"\W|_", section)) + "Keys"


def described(key: Key) -> str:
    *_, meaning, unit, default = key
    return meaning + (f" In {unit}." if unit else "") + (f" Default: {default}." if default else "")


def docstring(paragraphs: list[str]) -> str:
    lines = (textwrap.fill(text, 92, subsequent_indent="    ") for text in paragraphs)
    text = textwrap.indent("\n".join(lines), "    ").replace("\\", "\\\\").replace('"', '\\"')
    return f'    """{text.lstrip()}\n    """\n'


def annotation(key: Key, of_data: bool) -> str:
    _, kind, section, *_ = key
    if of_data and kind in ("Text", "Texts", "Sequence[Texts]", "Number"):
        return f"Union[{kind}, Column]"
    return kind.replace("{}", f'"{class_name(section)}"')


def table(section: str, header: str, keys: list[Key]) -> str:
    name = class_name(section)
    kinds = {key[0]: annotation(key, "measured" in header) for key in keys}
    # A class cannot declare a word of Python's own, such as `from`, but it can inherit one.
    reserved = ", ".join(f'"{k}": {kind}' for k, kind in kinds.items() if keyword.iskeyword(k))
    base = f"_{name}" if reserved else "TypedDict"
    text = f'\n\n{base} = TypedDict("{base}", {{{reserved}}}, total=False)\n' if reserved else ""
    text += f"\n\nclass {name}({base}, total=False):\n"
    text += docstring([header, "", *(f"{key[0]}: {described(key)}" for key in keys)])
    for key in keys:
        if not keyword.iskeyword(key[0]):
            text += f"\n    {key[0]}: {kinds[key[0]]}\n{docstring([described(key)])}"
    return text


def main(engine: str, output: str) -> None:
    sys.path.insert(0, str(Path(engine).parent))
    tables = importlib.import_module("_engine").key_declarations()
    text = HEAD + "".join(table(*one) for one in tables)
    Path(output).write_text(f"{text}\n\nScene = {class_name(tables[0][0])}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
