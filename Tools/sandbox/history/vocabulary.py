"""The words of a generated history, with frequencies that follow Zipf's law."""

import random
from functools import cache

SIZE = 60_000
# The nth word comes this many times divided by n, so the rarest comes once.
FIRST_WORD_COUNT = SIZE

ENGLISH = """the to a and of in is it that for this with not on be as file test we now so but from are if will can
function error run code should when all then use new add change value type name check line return data call fix one
first each only also which before after because instead still already update build request server user list string
config method class module import path case result state field read write create remove missing failing passes
returns handler client response query index cache token session message default option version branch commit"""
ACCENTED = "café naïve résumé Zürich señor déjà façade Größe français überprüfen configuración São Łódź İstanbul"
CJK = "数据库 连接 配置 测试 错误 修复 用户 请求 检查 缓存 設定 ファイル テスト 確認 変更 してください の を 的 了"

ONSETS = "b c d f g h l m n p r s t v w br ch cl cr dr fl gr pl pr sh st th tr"
VOWELS = "a e i o u a e i o ea ou"
ENDINGS = "n r s t l d ng er ed ion ly"

# No other word has a z next to a q, so it occurs only where it is planted, even as a part of a word.
RARE_WORD = "quozqarel"


@cache
def words() -> list[str]:
    """Distinct words, the commonest first: English ones, then invented ones with a few accented among them."""
    chance = random.Random("vocabulary")
    onsets, vowels, endings = ONSETS.split(), VOWELS.split(), ENDINGS.split()
    found = dict.fromkeys(ENGLISH.split())
    while len(found) < SIZE:
        syllables = (chance.choice(onsets) + chance.choice(vowels) for _ in range(chance.randint(1, 3)))
        found["".join(syllables) + chance.choice(endings)] = None
    ranked = list(found)
    for position, word in enumerate(ACCENTED.split(), 2):
        ranked[200 * position] = word
    return ranked


@cache
def urn(skipping: int = 0) -> list[str]:
    """Repeats each word by its frequency, so that a uniform draw follows Zipf's law. `skipping` omits the commonest."""
    ranked = enumerate(words()[skipping:], skipping + 1)
    return [word for rank, word in ranked for _ in range(round(FIRST_WORD_COUNT / rank))]
