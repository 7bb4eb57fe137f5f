"""What the words in a file mean, as sql/load/words.toml and the project file say: for Python and for SQL."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path

import msgspec

from somaticsql import folders
from somaticsql.database.connection import literal
from somaticsql.database.models import Model
from somaticsql.errors import InputError, suggestion
from somaticsql.project.settings import Words

KNOWN = folders.read_knowledge("words")
MAF_CLASSES: dict[str, list[str]] = KNOWN["maf_class"]
TERMS = re.findall(r"'(\w+)'", (folders.WAREHOUSE / "consequence_terms.sql").read_text().partition("enum(")[2])


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """Text without what people vary freely: letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", text.lower())


class Vocabulary:
    def __init__(self, name: str, *tables: dict[str, list[str]]) -> None:
        """Each table lists the words for each meaning. The first table that has a word decides."""
        self.name = name
        self.words: dict[str, tuple[str, str]] = {}  # by key: the word as written, and its meaning
        self.patterns: dict[str, list[str]] = {}
        for meaning, words in chain.from_iterable(table.items() for table in tables):
            for word in words:
                if "*" in word:
                    self.patterns.setdefault(meaning, []).append(".*".join(map(key, word.split("*"))))
                self.words.setdefault(word if "*" in word else key(word), (word, meaning))

    def meaning(self, text: str) -> str | None:
        if known := self.words.get(key(text)):
            return known[1]
        fitting = [
            meaning for meaning, patterns in self.patterns.items() if re.fullmatch("|".join(patterns), key(text))
        ]
        return fitting[0] if len(fitting) == 1 else None

    @property
    def macro(self) -> str:
        """`meaning` as the SQL macro NAME_meaning."""
        keys = _sql_list(self.words)
        meanings = _sql_list(meaning for _, meaning in self.words.values())
        fitting = ", ".join(
            f"case when regexp_full_match(word, {literal('|'.join(patterns))}) then {literal(meaning)} end"
            for meaning, patterns in self.patterns.items()
        )
        by_pattern = f"nullif(regexp_replace(concat_ws(' ', {fitting}), '.* .*', ''), '')" if fitting else "null"
        return f"""create macro internal.{self.name}_meaning(text) as case when text is not null then list_transform(
            [lower(regexp_replace(text, '[^\\pL\\pN]', '', 'g'))],
            lambda word: coalesce({meanings}[list_position({keys}, word)], {by_pattern})
        )[1] end;\n"""


def _sql_list(texts: Iterable[str]) -> str:
    return f"string_split({literal('|'.join(text.replace('|', '') for text in texts))}, '|')"


class Vocabularies:
    def __init__(self, own: Words) -> None:
        for name, table in msgspec.structs.asdict(own).items():
            meanings = TERMS if name == "consequence" else KNOWN[name]
            for meaning in table.keys() - meanings:
                raise InputError(f"[words.{name}] has no meaning '{meaning}'. {suggestion(meaning, meanings)}")
        self.status = Vocabulary("status", own.status, KNOWN["status"])
        self.sample_type = Vocabulary("sample_type", own.sample_type, KNOWN["sample_type"])
        self.consequence = Vocabulary(
            "consequence",
            own.consequence,
            *({terms[0]: [name]} for name, terms in MAF_CLASSES.items()),
            KNOWN["consequence"],
            {term: [term, term.removesuffix("_variant")] for term in TERMS},  # bcftools shortens them
        )
        self.all = [self.status, self.sample_type, self.consequence]

    @cached_property
    def macros(self) -> list[Model]:
        return [Model(Path("load/words.toml"), vocabulary.macro) for vocabulary in self.all]

    @property
    def rows(self) -> list[dict[str, str]]:
        return [
            {"vocabulary": vocabulary.name, "word": word, "meaning": meaning}
            for vocabulary in self.all
            for word, meaning in vocabulary.words.values()
        ]
