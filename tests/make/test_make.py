"""`wordgrid make`, checked by brute force and by the programs that it feeds."""

import hashlib
import json
import random
import re
from xml.etree import ElementTree

import pytest

import funcs
import oracle
from support import FINDER, output, python, refusal, sample, wordgrid
from wordgrid.common.console import Notes
from wordgrid.lists import records
from wordgrid.lists.list_lines import Request
from wordgrid.make import arranging
from wordgrid.make.spelling import all_words, prepared

COMMON = [word for word in sample("inputs/dict.txt").split()[2:] if len(word) < 9]
RIVER = "otter\nheron\nwillow\ntrout\nreed\nwater vole\nkingfisher\nmayfly\n"
IDIOMS = ["break a leg", "piece of cake", "once in a blue moon"]


def some_words(rng, count):
    words = rng.sample(COMMON, count)
    return [w for w in words if sum(w in o or w in o[::-1] for o in words) == 1]


def places(rows, word):
    """Return the directions of a word's placements; a palindrome has only one."""
    found = oracle.placements(rows, word, funcs.DIRECTIONS)
    return [way for way, _, _ in found][: len(found) // (1 + (word == word[::-1]))]


def made(words, *options):
    """Return the rows and the entries that `wordgrid solve` reads back."""
    text = output(wordgrid("make", "--seed", 1, *options, stdin=words))
    answer = json.loads(wordgrid("solve", "--json", stdin=text).stdout)
    assert all(len(entry["matches"]) == 1 for entry in answer["words"])
    return answer["grid"], [entry["word"] for entry in answer["words"]]


@pytest.mark.parametrize("seed", range(8))
def test_every_format_solves_back(seed):
    rng = random.Random(seed)
    words = some_words(rng, rng.randint(5, 9))
    typed = "\n".join(words)
    name, allowed = rng.choice(
        [
            ("easy", ["FORWARD", "DOWN"]),
            ("course", funcs.WORD_DIRECTIONS),
            ("all", funcs.DIRECTIONS),
        ]
    )
    size = rng.choice([[], ["--size", "9x14"]])
    rows, entries = made(typed, "--directions", name, "--lower", *size)
    assert entries == words and set("".join(rows)) <= set(typed)
    assert all(len(ways := places(rows, w)) == 1 and ways[0] in allowed for w in words)

    text = output(wordgrid("make", "--format", "cpe101", "--seed", seed, stdin=typed))
    assert re.fullmatch(r"[A-Z]{100}\n[A-Z ]+\n", text)
    assert output(python(FINDER, stdin=text)).count(" row: ") == len(words)

    text = output(wordgrid("make", "--format", "csci1040", "--seed", seed, stdin=typed))
    header, *rows = [line.split() for line in text.splitlines()]
    assert header == [str(len(rows)), str(len(rows[0]))]
    assert sorted(word for *_, word in oracle.words_in(rows, words)) == sorted(words)


def test_words_cross_and_use_every_direction():
    words = some_words(random.Random(0), 30)
    rows, _ = made("\n".join(words), "--size", "15x15", "--lower")
    assert {places(rows, word)[0] for word in words} == set(funcs.DIRECTIONS)
    used = funcs.covered(rows, funcs.find_words(rows, words, list(funcs.DIRECTIONS)))
    assert sum(map(len, words)) - sum(used) > len(words) // 2


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        (
            "Words:\n1. crème brûlée\n2. T-shirt\n3. Straße",
            ["crème brûlée", "T-shirt", "Straße"],
        ),
        ("cat dog emu", ["cat", "dog", "emu"]),
        ("The Wind in the Willows\notter", ["The Wind in the Willows", "otter"]),
        ("река, ёлка, выдра", ["река", "ёлка", "выдра"]),
        ("किताब\nनदी\nमछली", ["किताब", "नदी", "मछली"]),
        ("noon\nox", ["noon", "ox"]),
        ("aa", ["aa"]),
        ("cat - dog - emu - owl", ["cat", "dog", "emu", "owl"]),
        ("Apollo 11, 1969, moon, rocket", ["Apollo 11", "1969", "moon", "rocket"]),
        ("cat: a pet\ndog: a friend", ["cat", "dog"]),
        ("otter, heron, water vole.", ["otter", "heron", "water vole"]),
        ("cat - a pet\ndog - a friend", ["cat", "dog"]),
        ("cat - dog\nemu - owl", ["cat", "emu"]),
        ("campana\ncampaña\naño\nanotar", ["campana", "campaña", "año", "anotar"]),
        ("aşı\nası", ["aşı", "ası"]),
        ("otter\nhe/she\nheron", ["otter", "heron"]),
        ("**cat**\n**dog**", ["cat", "dog"]),
        ("party, Happy New Year!", ["party", "Happy New Year!"]),
        ("\n".join(IDIOMS), IDIOMS),
        ("Animals\n- cat\n- dog (a friend)", ["cat", "dog"]),
        ("# Pets\nwords = ['cat', 'dog']", ["cat", "dog"]),
        ('["cat", "ice cream"]', ["cat", "ice cream"]),
        ("cat dog emu owl\nfox", ["cat", "dog", "emu", "owl", "fox"]),
    ],
)
def test_any_list(typed, entries):
    text = wordgrid("make", "--seed", 1, stdin=typed).stdout
    answer = json.loads(output(wordgrid("solve", "--json", stdin=text)))
    assert [(e["word"], len(e["matches"])) for e in answer["words"]] == [
        (e, 1) for e in entries
    ]


@pytest.mark.parametrize("title", ["otter", "otter, reed", "A B C", "12", "a\nb"])
def test_no_title_is_taken_for_the_puzzle(title):
    assert made(RIVER, "--title", title) == made(RIVER)


def test_a_seed_always_gives_the_same_puzzle():
    text = output(wordgrid("make", "--seed", "a", stdin=RIVER))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "bbbb307a54f291d7"


def test_nested_and_repeated_words_are_mentioned():
    done = wordgrid("make", stdin="catfish\ncat\nsif\nCAT")
    assert done.stderr.count("lies inside 'catfish'") == 2
    assert "'CAT' repeats 'cat'" in done.stderr
    assert done.stdout.endswith("\n\ncatfish\ncat\nsif\n")


@pytest.mark.parametrize("size", ["9x9", "4x10"])
def test_words_that_do_not_fit_get_a_size_that_does(size):
    message = refusal(wordgrid("make", "--size", size, "--seed", 1, stdin=RIVER))
    word, enough = re.search(
        r"'(.+)' does not fit in .*; (\S+) would do", message
    ).groups()
    assert word in RIVER.splitlines() and made(RIVER, "--size", enough)


REFUSED = {
    "list is empty": ["\n"],
    "limit of 10,000 entries": ["\n".join(COMMON[:10_001]), "--pick", "5"],
    "no entry can be used; line 1: 'a/b'": ["a/b", "--pick", "5"],
    "'sideways' is none of easy": [RIVER, "--directions", "down,sideways"],
    "allows --directions course": [RIVER, "--format=cpe101", "--directions=up-left"],
    "line 2: 'ab ab ab ab ab ab ab ab ab ...' is longer": ["ox\n" + "ab " * 1_400_000],
    "limit of 200 words; --pick": ["\n".join(COMMON[:201])],
    "limit of 50x50": ["ab" * 26],
    "limit of 50": [RIVER, "--size", "51x5"],
    "such as 12x15": [RIVER, "--size", "big"],
    "'+', which is no letter or digit; if the list was misread": ["C++"],
    "50x50; if the list was misread, name its form with --form": [
        "ox\n" + "it is " * 20
    ],
    "would do; if the list was misread": ["ox\na beast of burden", "--size", "9"],
    "needs two letters": ["I"],
    "line 2: 'aaaaaaaaaaaaaaaaaaaaaaaaaaa...' is too long": ["cat\n" + "a" * 200_000],
    "line 1: 'otter' has no meaning": [RIVER, "--list", "clues"],
    "give a number from 1 to 2, or one of word, clue": [
        "word,clue\nox,moo",
        "--column",
        "x",
    ],
    "always 10x10": [RIVER, "--format", "cpe101", "--size", "12x12"],
    "--directions easy at most": [RIVER, "--format", "csci1040", "--directions", "all"],
    "longer than a row": [RIVER, "--format", "csci1040", "--size", "12x9"],
    "not plain letters": ["R2D2", "--format", "cpe101"],
    "course's 3 letters": ["ox", "--format", "csci1040"],
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    typed, *options = REFUSED[message]
    assert message in refusal(wordgrid("make", *options, stdin=typed))


def test_the_sheet_hides_the_answers_and_keeps_text_as_text(tmp_path):
    title = "</title><script>x & y</script>"
    output(
        wordgrid("make", "--title", title, "--html", tmp_path / "a.html", stdin=RIVER)
    )
    html = (tmp_path / "a.html").read_text("utf-8")
    assert "<script" not in html
    sheet, key = map(ElementTree.fromstring, re.findall("(?s)<svg.*?</svg>", html))
    for picture, lines in ((sheet, 0), (key, 8)):
        assert len(picture.findall(".//{*}line")) == lines
        assert {title, *RIVER.splitlines()} <= set(picture.itertext())
    cells = [text for text in sheet.findall(".//{*}text") if len(text.text) == 1]
    assert {tuple(cell.attrib) for cell in cells} == {("x", "y")}


def test_nothing_of_a_list_is_lost_without_a_note():
    """Each typed word is in a term or a meaning, or a note quotes it."""
    rng = random.Random(0)
    parts = ["cat", "Apollo 11", "1969", "a pet", "New Year!", "O'Neill", "words", "é"]
    gaps = [*"\n\n\n,;\t :|", " - ", "   ", "\n- ", ":\n", ".\n", " (", ") ", " = "]
    for _ in range(3000):
        text = "".join(part + rng.choice(gaps) for part in rng.sample(parts, 4))
        noted = Notes()
        listed, notes = records.read(text, Request(), noted), noted.lines
        kept = [part for record in listed for part in (record.term, record.meaning)]
        kept += [note.replace("\\t", " ") for note in notes if note.startswith("left")]
        kept += re.findall(r"(\d+)[.)]\s", text)  # numbering
        if re.search(r"took column \d \(", "".join(notes)):  # a header, and counts
            kept += [text.partition("\n")[0], *re.findall(r"(?m)^\d+\t", text)]
        typed = set(re.findall(r"\w+", text))
        assert typed <= set(re.findall(r"\w+", " ".join(kept))), text


def test_no_rude_word_is_spelled_by_chance():
    listed = records.read("sixteen, taxes, artists, class, spirit", Request(), Notes())
    words = prepared(all_words(listed, True, Notes()), Notes())
    for seed in "abcde":
        rows = arranging.grid(words, (15, 15), list(funcs.DIRECTIONS), seed).rows
        counts = [len(places(rows, word)) for word in ("tit", "piss", "ass", "sex")]
        assert counts == [0, 0, 1, 1]  # Only those in class and in taxes, backward.


def test_a_nested_word_is_in_its_host_and_once_by_itself():
    typed, options = "cat, bat, tack, cab", ["--size", "5x5", "--seed", 3, "--lower"]
    lines = wordgrid("make", *options, stdin=typed).stdout.splitlines()
    assert len(places([line.split() for line in lines[:5]], "cat")) == 2


def test_a_titles_control_characters_are_dropped(tmp_path):
    options = ["--title", "a\x1b[2J\x07\u202eb", "--html", tmp_path / "a.html"]
    text = output(wordgrid("make", *options, stdin=RIVER))
    text += (tmp_path / "a.html").read_text("utf-8")
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("kind", "below"), [("clues", "\na <b> swimmer\nit wades\n"), ("none", "")]
)
def test_what_is_listed(kind, below, tmp_path):
    typed = "word,clue\notter,a <b> swimmer\nheron,it wades"
    usual = wordgrid("make", "--seed", 1, stdin=typed).stdout
    options = ["--seed", 1, "--list", kind, "--html", tmp_path / "a.html"]
    text = wordgrid("make", *options, stdin=typed).stdout
    assert text == usual.replace("\notter\nheron\n", below)
    sheet, key = (tmp_path / "a.html").read_text("utf-8").split("Answer key")
    assert "otter" in key and "otter" not in sheet
    assert ("a &lt;b&gt; swimmer" in sheet) == (kind == "clues")


@pytest.mark.parametrize(("word", "sign"), [("שלום", -1), ("كتاب", -1), ("otter", 1)])
def test_a_word_across_reads_as_its_script_does(word, sign, tmp_path):
    options = ["--size", "1x6", "--directions", "easy", "--html", tmp_path / "a.html"]
    wordgrid("make", *options, stdin=word)
    html = (tmp_path / "a.html").read_text("utf-8")
    start, end = map(int, re.search(r'x1="(\d+)".*x2="(\d+)"', html).groups())
    assert sign * (end - start) > 0
    assert re.search(rf'<text x="{start}" y="\d+">{word[0].upper()}<', html)


def test_each_note_is_said_once():
    done = wordgrid("make", stdin="the\ncat\nI\nthe\nthe")
    assert done.stderr.count("repeats") == done.stderr.count("line 3: 'I'") == 1
    assert done.stdout.endswith("\n\nthe\ncat\n")


def test_twenty_nested_words():
    words = ["a" * length for length in range(2, 22)]
    text = wordgrid("make", "--seed", 1, "--lower", stdin="\n".join(words)).stdout
    rows = ["".join(line.split()) for line in text.partition("\n\n")[0].splitlines()]
    assert len(places(rows, words[-1])) == 1


def test_picking_from_a_terms_vocabulary():
    clues = {word: f"clue {n} of many" for n, word in enumerate(COMMON[:9_997])}
    rows = [f"week{n // 500},{word},{clues[word]}" for n, word in enumerate(clues)]
    typed = "\n".join(["set,en,de", "week0,a/b,either", "week0,unclued,", *rows])

    def sheet(seed):
        options = ["--pick", 20, "--list", "clues", "--lower", "--seed", seed]
        done = wordgrid("make", *options, stdin=typed)
        assert "passed over 2 entries" in done.stderr
        return [part.splitlines() for part in done.stdout.split("\n\n")]

    grid, shown = sheet(1)
    words = [word for word in clues if clues[word] in shown]
    assert len(words) == 20
    assert all(places([row.split() for row in grid], word) for word in words)
    assert sheet(1) == [grid, shown] and sheet(2)[1] != shown


def test_a_repeat_is_picked_once():
    done = wordgrid("make", "--pick", 3, stdin="cat\nCAT\ncat\ndog")
    assert done.stdout.endswith("\n\ncat\ndog\n") and "only 2 words" in done.stderr


@pytest.mark.parametrize(("size", "is_noted"), [("15", False), ("45", True)])
def test_letters_too_small_to_read(size, is_noted, tmp_path):
    done = wordgrid("make", "--size", size, "--html", tmp_path / "a.html", stdin=RIVER)
    assert ("too small to read; --pick" in done.stderr) == is_noted


def test_directions_by_name():
    rows, words = made(RIVER, "--directions", "forward,DIAGONAL", "--lower")
    ways = {places(rows, word.replace(" ", ""))[0] for word in words}
    assert ways == {"FORWARD", "DIAGONAL"}
    assert made(RIVER, "--directions", "Down,forward") == made(
        RIVER, "--directions=easy"
    )


def test_every_entry_that_is_passed_over_is_named():
    done = wordgrid("make", stdin="otter\nhe/she\nC++\nA&E\nheron")
    assert all(f"'{entry}' holds" in done.stderr for entry in ("he/she", "C++", "A&E"))


def prepare(typed):
    return prepared(
        all_words(records.read(typed, Request(), Notes()), True, Notes()), Notes()
    )


@pytest.mark.parametrize("seed", "123456")
def test_the_default_size_has_room_for_each_direction(seed):
    words = prepare("otter, heron, badger, willow")
    rows = arranging.grid(words, None, ["FORWARD", "DIAGONAL"], seed).rows
    assert {places(rows, word.entry)[0] for word in words} == {"FORWARD", "DIAGONAL"}


def test_no_slur_or_abbreviation_is_spelled_by_chance():
    words = prepare("kiwi, waft, gig, pow")
    for seed in "abc":
        rows = arranging.grid(words, (20, 20), list(funcs.DIRECTIONS), seed).rows
        for text in ("kkk", "wtf", "wog", "fag"):
            assert not places(rows, text)


def test_clues_that_are_the_same():
    done = wordgrid("make", "--list", "clues", stdin="emu: a bird\nowl: A bird.")
    assert "the same clue: 'emu' and 'owl'" in done.stderr


def test_joiners_are_text(tmp_path):
    text = "می\u200cخواهم"
    options = ["--title", text, "--list", "clues", "--html", tmp_path / "a.html"]
    done = wordgrid("make", *options, stdin=f"کتاب: {text}\nآب: نوشیدنی")
    assert done.stdout.count(text) == 2
    assert f"<bdi>{text}</bdi>" in (tmp_path / "a.html").read_text("utf-8")
