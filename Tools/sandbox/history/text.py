"""Seeded prose, code and program output."""

import math
import random
from functools import cache

from sandbox.history import vocabulary

# Names in code are seldom "the" or "of".
FUNCTION_WORDS = 16
CJK_SHARE = 0.01
STOCK_LINES = 100_000

EXTENSIONS = ("py", "ts", "tsx", "swift", "go", "rs", "md", "json")
CODE_LINES = (
    "def {0}_{1}(self, {2}: str) -> None:",
    '    {0} = {1}.{2}("{3}", {number})',
    "    if not {0}_{1}:",
    '        raise ValueError(f"{0} {1}: {{{2}!r}}")',
    "    return {0}[{number}] + {1}",
    "const {0}{camel} = await {2}.{3}({{ {1}: true }});",
    'import {{ {camel} }} from "../{0}/{2}";',
    '\tlog.Printf("{0} {1} %d\\n", {2}{camel})',
    "    // {0} {1} {2} {3}",
    "    let {0}{camel} = try {2}.{3}()",
    "}}\n",
)
COMMANDS = (
    "git diff --stat {hash} -- {path}",
    'git commit -m "{words}"',
    "pytest {path} -k {name} -q 2>&1 | tail -40",
    "grep -rn '{name}' {path}",
    "npm run build && node {path}",
)


class Writer:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance

    def about(self, median: float, spread: float = 0.8) -> int:
        """A length: mostly near the median, sometimes many times it."""
        return math.ceil(median * min(self.chance.lognormvariate(0, spread), 30))

    def words(self, count: int) -> str:
        return " ".join(self.chance.choices(vocabulary.urn(), k=count))

    def names(self, count: int) -> list[str]:
        return self.chance.choices(vocabulary.urn(FUNCTION_WORDS), k=count)

    def identifier(self) -> str:
        return "_".join(self.names(2))

    def path(self) -> str:
        return f"src/{'/'.join(self.names(2))}.{self.chance.choice(EXTENSIONS)}"

    def sentence(self) -> str:
        luck = self.chance.random()
        if luck < CJK_SHARE:
            return "".join(self.chance.choices(vocabulary.CJK.split(), k=9)) + "。"
        start = self.words(self.chance.randint(5, 20)).capitalize()
        if luck < 0.15:
            return f"{start} `{self.path()}`."
        return f'{start} "{self.identifier()}".' if luck < 0.3 else f"{start}."

    def prose(self, sentences: int) -> str:
        gaps = self.chance.choices((" ", " ", " ", "\n\n"), k=self.about(sentences))
        return "".join([self.sentence() + gap for gap in gaps]).rstrip()

    def code(self, lines: int) -> str:
        return "\n".join([self.code_line() for _ in range(self.about(lines))])

    def code_line(self) -> str:
        names = self.names(4)
        return self.chance.choice(CODE_LINES).format(*names, camel=names[1].title(), number=self.chance.getrandbits(9))

    def command(self) -> str:
        parts = {"hash": self.chance.randbytes(4).hex(), "path": self.path(), "name": self.identifier()}
        return self.chance.choice(COMMANDS).format(words=self.words(7), **parts)

    def source_file(self, lines: int) -> str:
        return self._excerpt(stock_of_code(), lines)

    def output(self, lines: int) -> str:
        return self._excerpt(stock_of_output(), lines)

    def _excerpt(self, stock: list[str], lines: int) -> str:
        """Tool results are most of the bytes and are not searched, so they are cut from a stock to save time."""
        start = self.chance.randrange(len(stock))
        return "\n".join(stock[start : start + self.about(lines, spread=1)])


@cache
def stock_of_code() -> list[str]:
    writer = Writer(random.Random("code"))
    return [writer.code_line() for _ in range(STOCK_LINES)]


@cache
def stock_of_output() -> list[str]:
    writer = Writer(random.Random("output"))
    return [f"{writer.path()}:{writer.about(90)}: {writer.words(6)}" for _ in range(STOCK_LINES)]
