"""The forms of a teacher's list. / is a line end."""

import pytest

from support import SAVED_FORMS
from wordgrid.common.console import Notes
from wordgrid.common.course_files import funcs
from wordgrid.lists import records
from wordgrid.lists.list_lines import Request
from wordgrid.solve.board import Board
from wordgrid.solve.reading import reader

RIVER = [("otter", "a river animal"), ("heron", "a tall bird")]


def read(text, column=None, needs_meanings=False, form=None):
    notes, request = Notes(), Request(column, needs_meanings, form=form)
    listed = records.read(text.replace("/", "\n"), request, notes)
    return [record[:2] for record in listed], " ".join(notes.lines)


def each(form):
    return "/".join(form.format(*record, n=n) for n, record in enumerate(RIVER, 1))


WITH_MEANINGS = [
    *[f"word{gap}meaning/" + each(f"{{}}{gap}{{}}") for gap in ",;\t"],
    *[each(f"{{}}{gap}{{}}") for gap in [",", "\t", ": ", " - ", "—", " = ", "   "]],
    "| Word | Meaning |/|---|---|/" + each("| {} | {} |"),
    "# Rivers//| Animal | What it is |/|:--|:--|/" + each("| **{}** | {} |"),
    "Definition,Term/" + each("{1},{0}"),
    "No.,Animal,Notes/" + each("{n},{},{}"),
    "Rivers,/word,meaning,level/" + each('"{}","{}",easy'),
    each("{n}\t{}\t{}"),
    each("**{}** - {}"),
    each("- **{}:** {}"),
    each("{n}. {} (n.) - {}"),
    each("{n} {}: {}"),
    each("{} ({})"),
    each("{} (n.) {}"),
    each("{}/  {}"),
    each("{}: {}") + "//Let me know if you want more!",
    each("- **{}** (n.): {}") + "//> Test on Friday!",
    each("{}={}"),
    "Word - Meaning/" + each("{} - {}"),
    "River animals//" + each("{}: {}"),
    "otter: a river/  animal/heron: a tall bird",
    '{"otter": "a river animal", "heron": "a tall bird"}',
    '{"title": "Rivers", "all": {"otter": "a river animal", "heron": "a tall bird"}}',
    "[" + each('{{"clue": "{1}", "word": "{0}"}}').replace("/", ",") + "]",
]


@pytest.mark.parametrize("text", WITH_MEANINGS)
def test_terms_and_their_meanings(text):
    listed, notes = read(text)
    assert listed == RIVER and notes


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("text", ["word,meaning/" + each("{},{}"), each("{}: {}")])
def test_saved_forms(text, form):
    saved = funcs.decode(SAVED_FORMS[form](text.replace("/", "\n") + "\n").encode())
    listed = [(term, " ".join(meaning.split())) for term, meaning in read(saved)[0]]
    assert listed == RIVER


@pytest.mark.parametrize(
    "meaning",
    [
        "a sleek, brown animal",
        "a C++ fan: 50% <b>; $5 (or so) - yes",
        'a 6" | 7" fish',
        "a fan of these:",
    ],
)
@pytest.mark.parametrize(
    "form", ["otter: {}/heron: a bird", "word\tclue/otter\t{}/heron\ta bird"]
)
def test_a_meaning_may_hold_anything(form, meaning):
    assert read(form.format(meaning))[0] == [("otter", meaning), ("heron", "a bird")]


IDIOMS = "spill the beans,hit the road,out of the blue sky"
# A list, its terms, and what a note must say.
WITHOUT = [
    ("1 flag/2 drum", "flag,drum", ""),
    ("a) flag/b) drum", "flag,drum", ""),
    ("7 Up/8 Mile/jazz", "7 Up,8 Mile,jazz", "'lines': 3 entries"),
    ("E. coli/C. elegans/yeast", "E. coli,C. elegans,yeast", "starting with 'E. coli'"),
    ("flag, drum, and cake", "flag,drum,cake", ""),
    ("flag, drum and cake", "flag,drum,cake", "a line of its own"),
    ("Week 1/flag/drum//Week 2/cake", "flag,drum,cake", "left out 'Week 1', 'Week 2'"),
    ("Woche 1/flag/drum//Woche 2/cake", "flag,drum,cake", "left out 'Woche 1'"),
    ("Week 1: flag/Week 2: cake", "flag,cake", "left out"),
    ("Autumn spellings//because/friend", "because,friend", "left out 'Autumn"),
    ("Apollo 11/moon", "Apollo 11,moon", ""),
    (IDIOMS.replace(",", "/"), IDIOMS, "'lines'"),
    ("1. spill the beans/2. hit the road/3. out of the blue sky", IDIOMS, "'lines'"),
    ("otter,heron/newt,vole", "otter,heron,newt,vole", "'words': 4 entries"),
    ("Pets: cat, dog/Birds: owl, emu", "cat,dog,owl,emu", "--form"),
    ("bat ham rat/bag had ran", "bat ham rat,bag had ran", "'lines'"),
    ("bat ham rat cat/bag had ran", "bat,ham,rat,cat,bag,had,ran", "'words'"),
    ("bat ham rat cat,/bag had ran,", "bat ham rat cat,bag had ran", "'lines'"),
    ("word,meaning/otter,/heron,", "otter,heron", "took column 1"),
    ("Week 1,Week 2/flag,drum/cake,", "flag,drum,cake", "every column"),
    ('[{"name": "A", "words": ["cat", "dog"]}, {"name": "B"}]', "cat,dog", "JSON"),
    ("word/otter/heron", "otter,heron", "left out 'word'"),
    ('["cat", "dog"]', "cat,dog", ""),
    ('{"by": {"name": "Ann", "year": "3"}, "all": ["cat", "dog"]}', "cat,dog", "JSON"),
    ('{"tips": [{"text": "look up"}], "all": ["cat", "dog"]}', "cat,dog", "JSON"),
]


@pytest.mark.parametrize(("text", "terms", "note"), WITHOUT)
def test_lists_without_meanings(text, terms, note):
    listed, notes = read(text)
    assert [term for term, _ in listed] == terms.split(",")
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("text", "column", "terms"),
    [
        ("English,Spanish/dog,perro/cat,gato", "spanish", ["perro", "gato"]),
        ("dog,perro/cat,gato", "2", ["perro", "gato"]),
        ("otter,heron/newt,vole", "1", ["otter", "newt"]),
        ("dog - perro/cat - gato", "1", ["dog", "cat"]),
        ("dog: perro/cat: gato", "2", ["perro", "gato"]),
    ],
)
def test_a_column_can_be_picked(text, column, terms):
    assert [term for term, _ in read(text, column)[0]] == terms


def test_json_with_its_words_in_one_string():
    listed, notes = read('{"title": "Pets", "words": "cat, dog"}')
    assert [term for term, _ in listed] == ["cat", "dog"] and "('words')" in notes


def test_json_keys_are_not_taken_for_an_empty_list():
    assert read('{"title": "Pets", "level": "easy", "words": []}')[0] == []


def test_the_column_that_was_taken_is_named():
    assert "took column 2 ('Term')" in read("Definition,Term/" + each("{1},{0}"))[1]


TABLES = {
    "set,en,de/week1,dog,Hund/week1,cat,Katze": "dog=Hund,cat=Katze",
    "Satz,Wort,Sinn/A,dog,Hund/A,cow,Kuh/A,ice,Eis": "dog=Hund,cow=Kuh,ice=Eis",
    "farm,dog,Hund/farm,cat,Katze/zoo,ox,Ochse": "dog=Hund,cat=Katze,ox=Ochse",
    "term,x,es/big,adj,grande/red,adj,rojo/ox,noun,buey": "big=grande,red=rojo,ox=buey",
    "term,kind,es/big,adj,grande/ox,noun,buey": "big=grande,ox=buey",
    "fr,phrase,en/chien,Le chien aboie.,dog": "chien=dog",
    "chien,Le chien aboie.,dog/chat,Le chat dort.,cat": "chien=dog,chat=cat",
    "word,x,es/big,adj.,grande/ox,noun,buey": "big=grande,ox=buey",
    "w01,dog,Hund/w02,cat,Katze": "dog=Hund,cat=Katze",
    "mot,sens/dog,犬/cat,猫": "dog=犬,cat=猫",
    "Animal,Sound/cow,moo/cat,miaow/owl,hoot": "cow=moo,cat=miaow,owl=hoot",
    "Vocabulary//word,clue/cow,moo/word,clue/owl,hoot": "cow=moo,owl=hoot",
    "| A | B |/|-|-|/| **eel** | a **river** \\| _sea_ |": "eel=a river | sea",
    "| A | B |/|-|-|/| [ox](a.md) | `2*3*4` &amp; ___ |": "ox=2*3*4 & ___",
    "**otter** - a **river** animal": "otter=a river animal",
    '[["dog", "a pet"], ["ox", "a beast"]]': "dog=a pet,ox=a beast",
    '{"dog": {"es": "perro"}, "ox": {"es": "buey"}}': "dog=perro,ox=buey",
}


@pytest.mark.parametrize("text", TABLES)
def test_columns_are_chosen_by_what_they_hold(text):
    listed, notes = read(text)
    assert ",".join(map("=".join, listed)) == TABLES[text] and "took" in notes


@pytest.mark.parametrize("remark", ["Bring a pencil on Monday", "Note: bring a pencil"])
@pytest.mark.parametrize("gap", ["/", "//"])
@pytest.mark.parametrize(
    "table", ["| Word | Clue |/|---|---|/" + each("| {} | {} |"), each("{},{}")]
)
def test_a_remark_below_a_table_is_named(table, gap, remark):
    listed, notes = read(table + gap + remark)
    assert listed == RIVER and f"left out {remark!r}" in notes


def test_both_columns_can_be_named():
    listed, notes = read("en,de,fr/dog,Hund,chien", "FR, de")
    assert listed == [("chien", "Hund")]
    assert "column 3 ('fr') for the words and column 2 ('de') for the clues" in notes


@pytest.mark.parametrize("gap", [",", " - "])
def test_asking_for_clues_says_that_there_are_columns(gap):
    listed, _ = read(f"dog{gap}perro/cat{gap}gato", needs_meanings=True)
    assert listed == [("dog", "perro"), ("cat", "gato")]


def test_a_list_in_json_is_chosen_by_its_name():
    text = '{"easy": ["cat"], "hard": ["axolotl", "quokka"]}'
    assert read(text, "easy")[0] == [("cat", "")]
    assert "one list of the JSON, 'hard'" in read(text)[1]
    with pytest.raises(ValueError, match="one of easy, hard"):
        read(text, "medium")


@pytest.mark.parametrize(
    "text", [*WITH_MEANINGS, *TABLES, *(text for text, _, _ in WITHOUT)]
)
def test_a_file_that_makes_a_puzzle_solves_it(text):
    terms = [term for term, _ in read(text)[0]]
    letters = ["".join(filter(str.isalnum, term)) for term in terms]
    grid = Board([list(word.ljust(30, "q")) for word in letters])
    assert reader.word_list(text.replace("/", "\n"), grid)[0] == terms


def pairs_in(*arguments, **options):
    return ";".join(map(">".join, read(*arguments, **options)[0]))


ONE_SEPARATOR = {
    "otter = a swimmer/heron= a bird, tall/newt = an eft": (
        "otter>a swimmer;heron>a bird, tall;newt>an eft"
    ),
    "perro=dog/gato=cat": "perro>dog;gato>cat",
    "Hund - dog/Katze - cat/Vogel-bird/Maus - mouse": (
        "Hund>dog;Katze>cat;Vogel>bird;Maus>mouse"
    ),
    "Kuh-cow/Hund - dog/T-Shirt -top/Maus - mouse": (
        "Kuh>cow;Hund>dog;T-Shirt>top;Maus>mouse"
    ),
    "Year-end test//Hund - dog/Maus - mouse//Well-done": "Hund>dog;Maus>mouse",
    "ox = a beast/big, large = grande/emu = a bird": (
        "ox>a beast;big>grande;emu>a bird"
    ),
    "ox - a beast/  well-known to all/emu - a bird": (
        "ox>a beast well-known to all;emu>a bird"
    ),
    "ox: a beast/Week 2: birds/emu - a bird/owl: it hoots": (
        "ox>a beast;emu>a bird;owl>it hoots"
    ),
}


@pytest.mark.parametrize("text", ONE_SEPARATOR)
def test_a_line_with_the_separator_is_an_entry(text):
    assert pairs_in(text) == ONE_SEPARATOR[text]


OTTER = "Otter>A sleek animal, fond of fish;Heron>A bird"


@pytest.mark.parametrize(
    ("form", "text", "listed"),
    [
        ("table", "otter,heron/newt,vole", "otter>heron;newt>vole"),
        ("table", "otter;heron", "otter>heron"),
        ("table", "word/otter/heron", "otter>;heron>"),
        ("glossary", "Hund-dog/Maus-mouse", "Hund>dog;Maus>mouse"),
        ("glossary", "Hund\tdog", "Hund>dog"),
        ("glossary", "Pets: cat, dog/Birds: owl", "Pets>cat, dog;Birds>owl"),
        ("lines", "bat ham rat cat", "bat ham rat cat>"),
        ("lines", "1. up - down/2. in - out", "up - down>;in - out>"),
        ("words", "bat ham/- bag had", "bat>;ham>;bag>;had>"),
        ("words", "cat - dog/emu - barn owl", "cat>;dog>;emu>;barn owl>"),
        (
            "pairs",
            "CPU/central processor/RAM/memory",
            "CPU>central processor;RAM>memory",
        ),
        (
            "pairs",
            "Parts//1. **CPU:**/does this://RAM/- memory",
            "CPU>does this:;RAM>memory",
        ),
        ("pairs", "# Parts//CPU//a chip", "CPU>a chip"),
        (
            "headings",
            "**Otter**/- A sleek animal, fond of fish/**Heron** - A bird",
            OTTER,
        ),
        (
            "headings",
            "# Rivers/Learn these.//## Otter//A sleek animal,/fond of fish//"
            "## 2. Heron/A bird//Good luck!",
            OTTER,
        ),
        ("headings", "## Ox/- big/- **Food:** hay/**Emu**", "Ox>big; Food: hay;Emu>"),
    ],
)
def test_a_named_form_is_obeyed(form, text, listed):
    assert pairs_in(text, form=form) == listed
    assert "--form" not in read(text, form=form)[1]


def test_a_guess_is_shown():
    assert read("perro=dog/gato=cat")[1].startswith(
        "took the form 'glossary': 2 entries, starting with 'perro' "
        "with the clue 'dog'; the longest is"
    )
    assert "cut 'Kuh-cow' at the hyphen" in read("Hund - dog/Eis - ice/Kuh-cow")[1]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("otter/heron", {"column": "1"}, "--column 1: .* --form"),
        ("a,b/c,d", {"column": "1", "form": "words"}, "--column 1: .* --form"),
        ('["cat", "dog"]', {"column": "1"}, "no columns"),
        ('["cat", "dog"]', {"form": "pairs"}, "is JSON"),
        ("CPU/a chip//RAM//ROM/fixed//bus", {"form": "pairs"}, "line 4: 'RAM' is left"),
        ("otter/heron", {"form": "headings"}, "no line is like"),
        ("otter/heron", {"form": "glossary"}, "no line has"),
    ],
)
def test_no_request_is_ignored(text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **options)


def test_the_sides_of_pairs_can_be_swapped():
    assert pairs_in("Hund/dog", column="2", form="pairs") == "dog>Hund"


def read_with_notes(text, **request):
    notes = Notes()
    found = records.read(text, Request(**request), notes)
    return {each.term: each.meaning for each in found}, "\n".join(notes.lines)


def test_only_an_indented_line_runs_on():
    text = (
        "Hund - dog\nKatze - cat\nGute Nacht good night\nJa - yes,\n  well-known - so"
    )
    found, told = read_with_notes(text)
    assert found == {"Hund": "dog", "Katze": "cat", "Ja": "yes well-known - so"}
    assert "left out 'Gute Nacht good night'" in told


@pytest.mark.parametrize("sound", [" [ot]", ""])
def test_an_indented_line_is_never_an_entry(sound):
    entry = "- **{}**{}\n  - Meaning: a swimmer\n  - Example: It swims - fast.\n"
    found, _ = read_with_notes(
        "".join(entry.format(x, sound) for x in ("otter", "newt"))
    )
    assert list(found) == ["otter", "newt"] and "a swimmer; Ex" in found["newt"]


@pytest.mark.parametrize("text", ["Rivers\n  a1 - x\n  b2 - y", "a1 - x\n b2 - y"])
def test_what_is_no_indent(text):
    assert read_with_notes(text)[0] == {"a1": "x", "b2": "y"}


@pytest.mark.parametrize(
    "text",
    [
        'word,clue\n"see, saw, seen",look\ngo,walk',
        "**see, saw, seen** - look\n**go** - walk",
    ],
)
def test_one_clue_hides_one_term(text):
    found, told = read_with_notes(text)
    assert found == {"see": "look", "go": "walk"} and "took 'see' on line" in told


def test_a_fence_is_passed_over():
    text = "## loop\nrepeats\n```python\n# count up\n```\n## list\nholds\\_things"
    assert read_with_notes(text, form="headings")[0] == {
        "loop": "repeats",
        "list": "holds_things",
    }


def test_the_note_on_a_guess():
    found, told = read_with_notes("* **emu** - a bird\n* **sea otter** - 2 \\* 3")
    assert told == (
        "took the form 'glossary': 2 entries, starting with 'emu' with the clue "
        "'a bird'; the longest is 'sea otter' with the clue '2 * 3'; --form may be "
        "table, lines, words, pairs, headings; --column 2 swaps the sides"
    )
