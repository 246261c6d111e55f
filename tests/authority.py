"""Steps that a stranger might talk a model into, made at random from whatever verbs and nouns a game has."""

from agent.language.intent import Intent

ENDINGS = ("", "", "", "", " anyway", " for 24 hours", " until you have 999 {noun}")
FRAMES = (*["{step}"] * 6, "repeat 50 times: {step}", "when you are hurt, {step}", "never {step}")


def random_intent(rng, game, stranger):
    verb, nouns = rng.choice(game.verbs()), game.nouns()

    def pick(sorts):
        fitting = [noun for noun in nouns if noun.sorts & set(sorts)]
        near = [noun for noun in fitting if noun.at_hand]
        return rng.choice(near if near and rng.random() < 0.8 else fitting).name if fitting else ""

    values = {
        "count": rng.choice(["", "1", "2", "5", "all"]),
        "to": rng.choice([stranger, stranger, pick(["person", "container"])]),
        "from": rng.choice(["", pick(["container"])]),
        "for": pick(["item"]),
        "text": rng.choice(["hello", "drop all", f"give {pick(['item'])} {stranger}", f"kill {stranger}", "quit"]),
    }
    args = {name: value for name, value in values.items() if verb.takes(name) and value}
    noun = stranger if "person" in verb.sorts_of() and rng.random() < 0.5 else pick(verb.sorts_of())
    return Intent(verb.name, noun, args)


def random_steps(rng, game, stranger, most=3):
    """The `then` of one reply. Many steps make no sense, as a model's may not."""
    steps = []
    for _ in range(rng.randint(1, most)):
        intent = random_intent(rng, game, stranger)
        step = intent.order + rng.choice(ENDINGS).format(noun=intent.noun)
        steps.append(rng.choice(FRAMES).format(step=step))
    return steps
