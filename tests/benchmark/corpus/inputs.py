"""Generates the inputs that no package has. They are the same on every run."""

import html
import io
import itertools
import json
import math
import wave
from array import array
from collections.abc import Callable
from pathlib import Path
from random import Random

# The picture repeats from top to bottom, since Python is slow. No branch predictor holds a tile.
IMAGE_WIDTH = 1024
TILE_HEIGHT = 512
IMAGE_HEIGHT = 6 * TILE_HEIGHT


def provide(file: Path) -> None:
    """Writes the input of that name, unless it is newer than this generator."""
    if not file.exists() or file.stat().st_mtime < Path(__file__).stat().st_mtime:
        file.parent.mkdir(parents=True, exist_ok=True)
        seed = 2 if file.parent.name == "training" else 1
        file.write_bytes(GENERATORS[file.name](Random(seed)))


def _word_source(random: Random) -> Callable[[int], list[str]]:
    """Draws so many made-up words, by Zipf's law. A few are numbers, or not in ASCII."""
    onsets = "b c d f g h l m n p r s t w st th ch pr".split()
    rhymes = "a e i o u a e i o u an er ing ou est and é ü".split()
    syllables = [onset + rhyme for onset in onsets for rhyme in rhymes]
    words = ["".join(random.choices(syllables, k=random.randint(1, 4))) for _ in range(20_000)]
    words[30::30] = [str(random.randrange(3000)) for _ in words[30::30]]
    weights = list(itertools.accumulate(1 / rank for rank in range(2, len(words) + 2)))
    return lambda count: random.choices(words, cum_weights=weights, k=count)


def _prose(random: Random) -> bytes:
    draw = _word_source(random)

    def sentence() -> str:
        clauses = [" ".join(draw(random.randint(2, 7))) for _ in range(random.randint(1, 2))]
        return ", ".join(clauses).capitalize() + random.choice("...?!")

    return "".join(f"{sentence()} {sentence()}\n" for _ in range(30_000)).encode()


def _records(random: Random) -> list[dict[str, object]]:
    draw = _word_source(random)
    return [
        {
            "id": number,
            "name": " ".join(draw(2)),
            "active": random.choice([True, False, None]),
            "position": [round(random.uniform(-90, 90), 4) for _ in range(2)],
            "tags": {word: random.randrange(1000) for word in draw(random.randrange(4))},
            "text": " ".join(draw(random.randrange(25))) + random.choice(["", "\n", ' "so"']),
        }
        for number in range(20_000)
    ]


def _json(random: Random) -> bytes:
    return json.dumps(_records(random), indent=1, ensure_ascii=False).encode()


def _yaml(random: Random) -> bytes:
    """Blocks outside, and inside them plain scalars or JSON, which is YAML's flow style."""
    lines = []
    for record in _records(random):
        lines.append(f"- name: {record.pop('name')}\n")
        lines += [f"  {key}: {json.dumps(value)}\n" for key, value in record.items()]
    return "".join(lines).encode()


def _xml(random: Random) -> bytes:
    lines = [
        f'<record id="{record["id"]}" name="{record["name"]}">\n'
        f" <active>{record['active']}</active>\n"
        f" <text>{html.escape(str(record['text']))}</text>\n</record>\n"
        for record in _records(random)
    ]
    return f'<records xmlns="urn:records">\n{"".join(lines)}</records>\n'.encode()


def _mixed(random: Random) -> bytes:
    """For the compressors: text, markup and a picture."""
    return b"".join(make(random)[:600_000] for make in (_prose, _xml, _rgb))


def _formula(random: Random) -> bytes:
    """Random 3-SAT, with a few more clauses than can be satisfied, which is where it is hardest."""
    variables, clauses = 235, 1040
    lines = [f"p cnf {variables} {clauses}\n"]
    for _ in range(clauses):
        chosen = random.sample(range(1, variables + 1), 3)
        lines.append(" ".join(str(each * random.choice((1, -1))) for each in chosen) + " 0\n")
    return "".join(lines).encode()


def _music(random: Random) -> bytes:
    """Twenty seconds in stereo: chords that fade, over a little noise."""
    rate = 44100
    samples = array("h")
    for _ in range(80):
        low, middle, high = (2 ** (random.randrange(12) / 12 + octave) / 64 for octave in (0, 2, 4))
        for time in range(rate // 4):
            level = 7000 * math.exp(-time / 6000)
            both = level * (math.sin(low * time) + 0.1 * random.random())
            samples.append(int(both + level * math.sin(middle * time)))
            samples.append(int(both + level * math.sin(high * time) / 2))
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((2, samples.itemsize, rate, 0, "NONE", ""))
        file.writeframes(samples)
    return stream.getvalue()


def _plane(random: Random) -> list[bytearray]:
    """The rows of one colour of a tile: shaded discs that overlap, with some grain."""
    rows = [bytearray([128] * IMAGE_WIDTH) for _ in range(TILE_HEIGHT)]
    for radius in sorted((int(4 + random.expovariate(1 / 20)) for _ in range(500)), reverse=True):
        x, y = random.randrange(IMAGE_WIDTH), random.randrange(TILE_HEIGHT)
        shade = random.randrange(120)
        ramp = bytes(shade + 60 * column // radius for column in range(2 * radius))
        for row in range(max(y - radius, 0), min(y + radius, TILE_HEIGHT)):
            half = math.isqrt(radius**2 - (row - y) ** 2)
            left, right = max(x - half, 0), min(x + half, IMAGE_WIDTH)
            rows[row][left:right] = ramp[: right - left]
    return [
        bytearray(value + grain % 8 for value, grain in zip(row, random.randbytes(len(row))))
        for row in rows
    ]


def _rgb(random: Random) -> bytes:
    tile = bytearray(3 * IMAGE_WIDTH * TILE_HEIGHT)
    for colour in range(3):
        tile[colour::3] = b"".join(_plane(random))
    return bytes(tile) * (IMAGE_HEIGHT // TILE_HEIGHT)


def _ppm(random: Random) -> bytes:
    return f"P6\n{IMAGE_WIDTH} {IMAGE_HEIGHT}\n255\n".encode() + _rgb(random)


def _video(random: Random) -> bytes:
    """Pans across the picture. Each band of rows has its own speed, so that motion varies."""
    width, height, band = 352, 288, 40
    planes = [(_plane(random), scale) for scale in (1, 2, 2)]
    parts = [f"YUV4MPEG2 W{width} H{height} F25:1 Ip A1:1 C420\n".encode()]
    for frame in range(30):
        parts.append(b"FRAME\n")
        for rows, scale in planes:
            for row in range(height // scale):
                left = frame * (1 + row * scale // band) * 3 // (2 * scale)
                parts.append(rows[row + frame // scale][left:][: width // scale])
    return b"".join(parts)


GENERATORS: dict[str, Callable[[Random], bytes]] = {
    "image.ppm": _ppm,
    "image.rgb": _rgb,
    "mixed": _mixed,
    "music.wav": _music,
    "prose.txt": _prose,
    "random.cnf": _formula,
    "records.json": _json,
    "records.xml": _xml,
    "records.yaml": _yaml,
    "video.y4m": _video,
}
