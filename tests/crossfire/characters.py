"""Changing a character in the server's own file of it."""

import re

MAGE = {"Str": 10, "Dex": 10, "Int": 30, "Pow": 25, "sp": 30}
PRIEST = {"Str": 10, "Dex": 10, "Wis": 30, "grace": 20}
ARCHER = {"Str": 15, "Dex": 25}
SCHOOLING = [f"skill_{it}\nlevel 1\ncan_use_skill 1" for it in ("literacy", "sorcery", "praying", "use_magic_item")]


def book_of(spell):
    """Starting gear, from which nobody fails to learn."""
    return f"sorcerer_book\nrandomitems none\nstartequip 1\narch spell_{spell}\nend"


def remade(character, stats, *things):
    """The things are as a map file has them. With new stats it has no arms or armour, which make spells fail."""
    if stats:
        character = re.sub(r"(?ms)^arch (mace|\w+_(shield|armour|helmet))\n.*?^end\n", "", character)
    for stat, value in stats.items():
        character = re.sub(rf"(?m)^{stat} .*\n", "", character)
        character = character.replace("endplst\n", f"{stat} {value}\nendplst\n" if stat.istitle() else "endplst\n")
        character = re.sub(r"(?m)^(arch \w+_player\n)", rf"\g<1>{stat} {value}\n", character, count=1)
    known = (re.sub(r"^(\w+)", r"\1\nidentified 1", thing) for thing in things)
    return character.removesuffix("end\n") + "".join(f"arch {thing}\nend\n" for thing in known) + "end\n"
