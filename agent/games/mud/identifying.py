"""Having the server tell a thing's figures: at its shop, by a spell or by a scroll. The reader takes them in."""

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.mud.adapters import shared
from agent.games.mud.skills import trading
from agent.games.mud.skills.options import offer, send_about
from agent.games.mud.world.refusals import ANYWHERE, LASTING
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.deeds import cannot, deed


def is_unknown(state: MudState, name: str) -> bool:
    return state.appraisals.get(name).power is None and not state.refusals.find(ANYWHERE, f"identify {name}")


def identify(state: MudState, intent: Intent) -> Option:
    name, means = intent.noun, _means(state, intent.noun)

    def skill() -> Skill:
        state.refusals.bar(ANYWHERE, f"identify {name}", "it has been tried", 4 * LASTING)
        outcome = yield from means.skill()
        return outcome and Outcome(End.DONE, str(state.appraisals.get(name)) or outcome.detail)

    option = offer(intent, skill, "asks for its figures", restful=True)
    return option.but(spends=means.spends, parts=means.parts).withhold(means.withheld)


def _means(state: MudState, name: str) -> Option:
    template, spell = state.profile.commands.appraise, state.profile.levelling.identifying
    if template and name in (state.sites.get(state.here).wares or ()):
        return deed(lambda: send_about(state, template, *trading.ware_here(state, name)))
    if not state.pack.loose()[name]:
        return cannot(f"you carry no {name} that is not in use")
    if not (casting := shared(state, Intent("cast", spell, {"to": name}))).withheld:
        return casting
    scroll = next((other for other in state.pack.loose() if spell in other.split() and other != name), "")
    if scroll:
        return shared(state, Intent("use", scroll, {"to": name}))
    return cannot(f'that takes the spell "{spell}", or a scroll of it')
