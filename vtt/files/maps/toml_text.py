"""Changes a TOML text as its author would: only the lines whose values differ, with every comment left in place."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import cast

import tomli
import tomlkit
from pydantic import JsonValue

from vtt.engine.model.schema import Toml

Meaning = Callable[[str, Toml], Toml]
"""Given a table under a top-level key, the one way in which the new values would spell it."""

_WIDTH = 116
_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*'|\#[^\n]*|[][{}\n]''', re.S
)
"""Strings of all four kinds, comments, brackets and line ends: enough to tell where a statement stops."""


def inline(value: JsonValue) -> str:
    """A value on one line. TOML has no null, so a key that holds one is left out."""
    if isinstance(value, dict):
        pairs = [f"{_key(key)} = {inline(inner)}" for key, inner in value.items() if inner is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return _quoted(value) if isinstance(value, str) else tomlkit.item(value).as_string()


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _quoted(key)


def _assignment(key: str, value: JsonValue) -> str:
    text = inline(value)
    if isinstance(value, str) and "\n" in value and not re.search(r" $", value, re.M):
        text = '"""\n' + "\n".join(_quoted(line)[1:-1] for line in value.split("\n")) + '"""'
    elif isinstance(value, list) and len(key) + len(text) > _WIDTH:
        rows = [""]
        for entry in map(inline, value):
            if rows[-1] and (entry[0] == "{" or len(rows[-1] + entry) > _WIDTH):
                rows.append("")
            rows[-1] += f" {entry},"
        text = "[\n" + "".join(f"   {row}\n" for row in rows) + "]"
    return f"{_key(key)} = {text}"


@dataclass
class _Statement:
    code: str
    above: str = ""
    """The comments and blank lines before it."""
    after: str = ""
    """The comment on its last line."""
    key: str = ""
    """The key of its section that it gives a value to."""
    nested: bool = False
    """It is the header of a table within its section, or stands under one."""

    def __str__(self) -> str:
        return f"{self.above}{self.code}{self.after}\n"


@dataclass(eq=False)
class _Section:
    key: str = ""
    header: _Statement | None = None
    body: list[_Statement] = field(default_factory=list)

    def __str__(self) -> str:
        return "".join(map(str, filter(None, (self.header, *self.body))))

    @property
    def own_lines(self) -> int:
        """How many of its statements stand before the tables within it."""
        return sum(not line.nested for line in self.body)

    def update(self, old: Toml, new: Toml) -> None:
        for key in dict.fromkeys((*old, *new)):
            if not _same(old.get(key), new.get(key)):
                self.set(key, new.get(key))

    def set(self, key: str, value: JsonValue) -> None:
        kept = next((line for line in self.body if line.key == key and not line.nested and value is not None), None)
        self.body = [line for line in self.body if line.key != key or line is kept]
        if kept:
            kept.code = _assignment(key, value)
        elif value is not None:
            self.body.insert(self.own_lines, _Statement(_assignment(key, value), key=key))


def _same(a: object, b: object) -> bool:
    return _fingerprint(a) == _fingerprint(b)


def _fingerprint(value: object) -> str:
    """Unlike `==`, it tells `true` from 1."""
    return json.dumps(value, sort_keys=True, default=str)


def _statements(text: str) -> Iterator[_Statement]:
    """The last one has no code, and holds the comments at the end."""
    start, depth, above, comment = 0, 0, "", None
    for token in _TOKEN.finditer(text):
        sign = token[0][0]
        depth += (sign in "[{") - (sign in "]}")
        if sign == "#" and not depth:
            comment = token.start()
        elif sign == "\n" and not depth:
            code = text[start : token.start() if comment is None else comment].rstrip()
            if code:
                yield _Statement(code, above, text[start + len(code) : token.start()])
            above = "" if code else above + text[start : token.end()]
            start, comment = token.end(), None
    yield _Statement("", above)


def _path(code: str) -> list[str]:
    """The keys that a header or an assignment leads through."""
    path, value = list[str](), tomli.loads(code)
    while isinstance(value, dict) and value:
        path.append(next(iter(value)))
        value = value[path[-1]]
    return path


def _sections(text: str) -> tuple[list[_Section], str]:
    """The top-level keys, then each table with those within it; and the closing comments."""
    *lines, end = _statements(text if text.endswith("\n") or not text else f"{text}\n")
    sections, latest, within = [owner := _Section()], dict[str, _Section](), ""
    for line in lines:
        path = _path(line.code)
        if line.code.lstrip().startswith("["):
            within = path[1] if len(path) > 1 else ""
            if path[0] not in latest or (not within and line.code.lstrip().startswith("[[")):
                sections.append(_Section(path[0], _Statement(f"[{_key(path[0])}]", "\n")))
                latest[path[0]] = sections[-1]
            owner = latest[path[0]]
            if not within:
                owner.header = line
                continue
        line.key, line.nested = within or path[0], bool(within)
        owner.body.insert(len(owner.body) if within else owner.own_lines, line)
    return sections, end.above


def rewritten(text: str, old: Toml, new: Toml, meaning: Meaning = lambda key, table: table) -> str:
    """`text` says `old`, perhaps in other words. The result says `new`. With no text it is a fresh file."""
    changed = [key for key in dict.fromkeys((*new, *old)) if not _same(old.get(key), new.get(key))]
    if not changed:
        return text
    (sections, closing), written = _sections(text), tomli.loads(text)
    head = sections[0]
    for key in changed:
        value, theirs = new.get(key), [section for section in sections[1:] if section.key == key]
        before = [meaning(key, table) for table in _tables(written.get(key))]
        listed = next((line for line in head.body if line.key == key), None)
        if listed and isinstance(value, list) and (code := _relisted(listed.code, before, _tables(value))):
            listed.code = code
            continue
        if listed or not (theirs or _tables(value)):
            head.set(key, value)
            continue
        header = f"[{_key(key)}]" if isinstance(value, dict) else f"[[{_key(key)}]]"
        fresh = _updated(dict(zip(theirs, before, strict=True)), _tables(value), key, header)
        sections = _in_place_of(sections, theirs, fresh)
    return "".join(map(str, sections)) + closing


def _tables(value: JsonValue) -> list[Toml]:
    """Empty unless it is a table or a list of them."""
    entries = value if isinstance(value, list) else [value]
    return cast(list[Toml], entries) if all(isinstance(entry, dict) for entry in entries) else []


def _origins(old: list[Toml], new: list[Toml]) -> dict[int, int]:
    """For each new table's index, that of the old one that it came from: told by its content, name or square."""
    free, found = dict(enumerate(old)), dict[int, int]()
    marks: list[Callable[[Toml], object]] = [dict, lambda table: table.get("name"), lambda table: table.get("at")]
    for mark in marks:
        waiting: dict[str, list[int]] = {}
        for origin, table in free.items():
            waiting.setdefault(_fingerprint(mark(table)), []).append(origin)
        for index, table in enumerate(new):
            if index not in found and mark(table) and (alike := waiting.get(_fingerprint(mark(table)))):
                found[index] = alike.pop(0)
                del free[found[index]]
    rest = [index for index in range(len(new)) if index not in found]
    return found | (dict(zip(rest, free, strict=True)) if len(rest) == len(free) else {})


def _updated(old: Mapping[_Section, Toml], tables: list[Toml], key: str, header: str) -> list[_Section]:
    """A section for each table: the one that it came from, or else a new one."""
    known, origins = [*old], _origins([*old.values()], tables)
    sections = [
        known[origins[n]] if n in origins else _Section(key, _Statement(header, "\n")) for n in range(len(tables))
    ]
    for section, table in zip(sections, tables, strict=True):
        section.update(old.get(section, {}), table)
    return sections


def _relisted(code: str, old: list[Toml], tables: list[Toml]) -> str | None:
    """A list that is written with one table to a line, with each line's comments. None for any other layout."""
    opening, _, rest = code.partition("\n")
    inner, _, closing = rest.rpartition("\n")
    *rows, end = _statements(f"{inner}\n")
    if closing.strip() != "]" or not tables or not rows or len(rows) != len(old):
        return None
    if not all(re.fullmatch(r"\s*\{.*\}\s*,?", row.code) for row in rows) or "{" in opening.partition("#")[0]:
        return None
    origins, indent, lines = _origins(old, tables), rows[0].code.partition("{")[0], []
    for index, table in enumerate(tables):
        row = rows[origins[index]] if index in origins else _Statement("")
        same = index in origins and _same(old[origins[index]], table)
        row.code = f"{row.code.removesuffix(',')}," if same else f"{indent}{inline(dict(table))},"
        lines.append(str(row))
    return f"{opening}\n{''.join(lines)}{end.above}{closing}"


def _in_place_of(sections: list[_Section], old: list[_Section], new: list[_Section]) -> list[_Section]:
    """Those that stay keep their places among the other tables, and each new one follows the one before it."""
    if not old:
        return [*sections, *new]
    known, kept = set(old), set(new)
    runs: list[list[_Section]] = [[]]
    for section in new:
        if section in known:
            runs.append([])
        runs[-1].append(section)
    seats = dict(zip((section for section in old if section in kept), runs[1:], strict=True))
    seats[old[0]] = [*runs[0], *seats.get(old[0], [])]
    return [s for section in sections for s in (seats.get(section, []) if section in known else [section])]
