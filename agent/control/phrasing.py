"""Between talk and orders: an owner's turns of phrase, and receipts and reasons as the hero would say them."""

import re

from agent.core.messages import Receipt
from agent.core.skill import End

PUZZLED = 'Sorry, I did not follow that. Try "follow me", "stop", or "help".'
NOT_UNDERSTOOD = "Not understood"
ON_IT = "On it."
ENDS = "|".join(End)
CANNOT = re.compile(r"(?i:cannot) (?P<deed>[^:]+): (?P<reason>.*?)\.?$")
BARE_ENDS = {End.NO_PATH: "I see no way", End.TIMED_OUT: "it took too long"}
FIRST_PERSON = {
    r"\b(you are|the hero is)\b": "I am",
    r"\bthe hero has\b": "I have",
    r"\bthe hero\b": "I",
    r"\byour\b": "my",
    r"\b(?<=[ ])(to|for|with|by|at|attacks|let) you\b": r"\1 me",
    r"\byou\b": "I",
    r"\bstanding rule: ": "I was told ",
}
TECHNICAL = re.compile(r"[{}<>_\\]|--\w|\b(error|exception|http|json|profile|server|model|quota|argument)\b", re.I)

PLEAS = {
    r"i(['\u2019]?m| am) (badly |so )?(hurt|wounded|dying)": "heal me",
    r"(i need )?(a heal|heals|healing)|heal,? (please|pls|plz)": "heal me",
    r"i(['\u2019]?m| am) (so )?(hungry|starving)|(have you |do you have |got )any food": "share the food with me",
}
OF_ONESELF = re.compile(r"\b(when|whenever|if|until) i(?:['\u2019]?m| am| get)\b", re.IGNORECASE)


def as_order(words: str, speaker: str) -> str:
    """An owner's "I" is not the hero, as the operator's is."""
    for plea, order in PLEAS.items():
        if re.fullmatch(plea, words.strip(" .!?"), re.IGNORECASE):
            return order
    return OF_ONESELF.sub(lambda found: f"{found[1]} {speaker} is", words)


def reason_aloud(reason: str) -> str:
    """Nothing, if it has no plain form."""
    reason = CANNOT.sub(r"\g<reason>", reason.strip(), count=1) if CANNOT.search(reason) else reason
    if reason in BARE_ENDS:
        return BARE_ENDS[End(reason)]
    reason = re.sub(rf"\b({ENDS})(: |$)", "", reason).strip(" .;:").replace("; ", ", ")  # a MUD takes no ";"
    plain, *quoted = re.split(r'(")', reason, maxsplit=1)
    for pattern, words in FIRST_PERSON.items():
        plain = re.sub(pattern, words, plain, flags=re.IGNORECASE)
    return "" if TECHNICAL.search(reason) else "".join((plain, *quoted))


def apology(deed: str, reason: str, tense: str = "could not") -> str:
    why = reason_aloud(reason)
    return f"Sorry, I {tense} {deed}{f': {why}' if why else ''}."


def receipt_aloud(receipt: Receipt) -> str:
    if receipt.status == "queued":
        return ON_IT if receipt.text.startswith("Queued") else receipt.text
    if receipt.status != "refused":
        return receipt.text
    if receipt.text.startswith(NOT_UNDERSTOOD):
        return PUZZLED
    refusal = CANNOT.match(receipt.text)
    return (
        apology(refusal["deed"], refusal["reason"], "cannot") if refusal else apology("do that", receipt.text, "cannot")
    )
