"""What a grid must not spell by chance. It is offensive to read, and English only.

A long text is listed beside its own start, as a listed word may supply that start.
"""

_COARSE = """
anal anus arse ass bitch bollock boob clit cock crap cum cunt damn dick dildo fuck
jizz penis piss porn prick pube pussy rape semen sex shag shit skank slag slut tit
turd twat vagina wank whore
"""
_SLURS = """
abo beaner boong chink coolie coon cripple dago darkie darky dyke fag faggot gook
gypo gyppo gypsy heeb homo honky injun jap kaffir kafir kike kraut kyke lesbo lezzer
midget mong muzzie negro nig nigga nigger paki pikey queer raghead redskin retard
sambo spastic spaz spic spik squaw tard towelhead tranny wetback wog wop yid
"""
# Not slurs in themselves, but found in a grid they read as taunts.
_TAUNTS = "gay jew"
_HATE = "heil hitler kkk klan lynch nazi 1488"
_RESPELLINGS = """
a55 azz b1tch biatch btch cok dik fck fcuk fuc fuk fuq fux fvck f4g kok kunt n1g
ngga nggr ngr pedo phuk pr0n s3x secks sh1t shyt sht
"""
_ABBREVIATIONS = "bdsm ffs gtfo kms kys milf omfg stfu thot wtf xxx"

RUDE = f"{_COARSE} {_SLURS} {_TAUNTS} {_HATE} {_RESPELLINGS} {_ABBREVIATIONS}".split()
