"""Seeded damage to good input, which reaches deeper into a reader than noise does."""

import copy

TEXTS = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\n",
        "\x1b[2J",
        "\ud800",
        "💥",
        "\u202e",
        "İ",
        "٣",
        "²",
        "%",
        "'",
        '"',
        "\\",
        "{}",
        "x" * 300,
    ),
    *("-1", "0", "1e999", "nan", "9" * 5000, "daily", "easy", "0001-01-01", "9999-12-31", "2026-02-30", "2026-12-25"),
    *(
        "vineyard",
        "grandfather",
        "draw",
        "undo",
        "auto",
        "t1-f",
        "t20-t1x13",
        "~nobody-at-all/x",
        "http://[",
        "::",
        "AS",
    ),
]
VALUES = [*TEXTS, None, True, False, 0, 1, -1, 2**31, 2**53, 2**63, 10**40, 0.5, 1e308, [], [[]], ["x"], {}, {"a": 1}]


def mangled_bytes(random, good):
    data = bytearray(good)
    for _ in range(random.choice((1, 1, 2, 5))):
        start = random.randrange(len(data) + 1)
        end, other = start + random.choice((0, 1, 1, 3, 20)), random.randrange(len(data) + 1)
        data[start:end] = random.choice(
            (
                b"",
                random.randbytes(random.randint(1, 3)),
                random.choice(TEXTS).encode(errors="surrogatepass"),
                data[other : other + random.randint(1, 12)],
                random.choice((b"[", b'{"a":', b"\\ud800", b"1")) * random.choice((1, 1, 1500)),
            )
        )
    return bytes(data[: random.randrange(len(data) + 1)] if random.random() < 0.05 else data)


def mangled_text(random, good):
    return mangled_bytes(random, good.encode()).decode(errors="replace")


def mangled_tree(random, good):
    """JSON's dicts and lists, with one part replaced, dropped or repeated."""
    node = tree = copy.deepcopy(good)
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and random.random() < 0.9):
            break
        node = node[key]
    change = random.random()
    if change < 0.15:
        del node[key]
    elif change < 0.25 and isinstance(node, list):
        node.insert(key, node[key])
    else:
        alike = [value for value in VALUES if type(value) is type(node[key])]
        node[key] = random.choice(alike if alike and change < 0.8 else VALUES)
    return tree
