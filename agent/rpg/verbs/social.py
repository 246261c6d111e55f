"""Speaking: aloud, to one listener, or to whoever has something to say."""

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.language.params import Named, Ordinal, Text
from agent.language.verbs import Verb
from agent.rpg.capabilities import Being, Navigator, Social
from agent.rpg.deeds import cannot, deed
from agent.rpg.hero import Hero
from agent.rpg.verbs.seeking import NO_BODY, on_reaching, toward


def tell(hero: Hero, intent: Intent) -> Option:
    """Where there is no private word, the hero walks up and says it aloud."""
    text = intent.args["text"]
    if intent.noun == ME:
        return cannot(NO_BODY)
    private = hero.social.tell(intent.noun, text)
    return private or toward(hero, intent, intent.noun, lambda person: _say_to(hero, person, text))


def _say_to(hero: Hero, person: Being, text: str) -> Option:
    saying = on_reaching(hero, person, hero.social.say(f"{person.name}, {text}"))

    def skill() -> Skill:
        return (yield from saying.skill()) and Outcome(End.DONE, "said aloud, as there is no private way")

    return deed(skill, withheld=saying.withheld)


VERBS = (
    Verb(
        "say",
        "Say something aloud.",
        needs=(Social,),
        params=(Text(),),
        effect=Effect.NONE,
        option=lambda hero, intent: hero.social.say(intent.args["text"]),
        usage='say "good day"',
        covers=("tell",),
    ),
    Verb(
        "tell",
        "Say something to one listener.",
        needs=(Social, Navigator),
        params=(Named("person", takes_me=True, seeks=True), Text()),
        effect=Effect.NONE,
        option=tell,
        words="whisper, whisper to",
        usage='tell NAME "good day"',
    ),
    Verb(
        "talk",
        "Walk up to somebody, and hear what they have to say.",
        needs=(Social, Navigator),
        params=(Ordinal(), Named("person creature", takes_me=True)),
        effect=Effect.NONE,
        option=lambda hero, intent: toward(hero, intent, intent.noun, hero.social.talk),
        usage="talk to NAME",
    ),
)
