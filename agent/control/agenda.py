"""Keeps what the hero is about over a restart: plans, rules, mode, aim, milestones, deaths and the game's speed."""

from copy import deepcopy

from agent.control.model_plans import ModelPlans
from agent.control.notes import Notebook
from agent.control.order_manager import OrderManager
from agent.control.tally import Tally
from agent.core.board import Host
from agent.core.messages import OWN_PLAN, Answer
from agent.language.rules import unkeepable
from agent.memory.agenda import Agenda


def keep_agenda(orders: OrderManager, model: ModelPlans, tally: Tally, host: Host | None) -> None:
    arbiter, ledger = orders.arbiter, orders.menus.memory.agenda
    agenda = Agenda(
        plans=[plan for name in ("order", "model") for plan in arbiter.queues[name].waiting if not plan.is_favour],
        rules=orders.standing.rules.typed,
        goal=orders.standing.goal.obeyed,
        mode=arbiter.mode,
        staying=arbiter.staying,
        aim=arbiter.course.rest or orders.game.aim if arbiter.course.owner == "model" else "",
        milestones=tally.milestones,
        tick=host.tick if host else 0,
        reactions=arbiter.scripts.reactions,
        notes=model.notes.lines,
        operators_notes=model.notes.operators,
        deaths=dict(tally.causes_of_death),
        goal_pursued=model.goal,
        spent=orders.standing.rules.spent,
    )
    if agenda != ledger.get("now", Agenda()):
        ledger.put("now", deepcopy(agenda))


def recall_agenda(
    orders: OrderManager, model: ModelPlans, tally: Tally, host: Host | None, has_model: bool
) -> list[str]:
    """Gives what the user should be told."""
    arbiter, verbs = orders.arbiter, orders.game.verbs()
    agenda = deepcopy(orders.menus.memory.agenda.get("now", Agenda()))
    for plan in agenda.plans:
        if plan.author == "order" or has_model:
            arbiter.queues[plan.author].add(plan)
        if plan.status == "asking" and not has_model:
            orders.queue.finish(plan, "failed", "it takes a model to read that")
    rules = [rule for rule in agenda.rules if has_model or not rule.by_model]
    orders.standing.rules.typed = [rule for rule in rules if not unkeepable(rule, verbs)]
    orders.standing.rules.spent = agenda.spent
    orders.standing.goal.obeyed = agenda.goal
    orders.standing.bind()
    if arbiter.mode == "playing":
        arbiter.mode = agenda.mode
    arbiter.staying = agenda.staying
    if has_model:
        arbiter.course.follow(Answer(OWN_PLAN, aim=agenda.aim), orders.menus.now)
    arbiter.scripts.reactions = [it for it in agenda.reactions if it.author == "order" or has_model]
    model.notes, model.goal = Notebook(agenda.notes, agenda.operators_notes), agenda.goal_pursued
    tally.milestones = agenda.milestones | tally.milestones
    tally.causes_of_death.update(agenda.deaths)
    if host and agenda.tick and arbiter.behaviour.recall_speed:
        host.steer(host.paused, agenda.tick)
    notices = list(filter(None, (unkeepable(rule, verbs) for rule in agenda.rules)))
    if agenda.mode != "playing" or agenda.staying:
        notices.insert(0, 'The hero is still held back from the last run. "resume" frees it.')
    return notices
