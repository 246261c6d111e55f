"""The part of a snapshot that says what the hero is about: its deed, plans, orders, rules and routines."""

from dataclasses import replace

from agent.control.model_plans import ModelPlans
from agent.control.why import thoughts, why
from agent.core.state import State, Thinking


def with_intentions(state: State, model: ModelPlans, thinking: Thinking) -> State:
    arbiter, standing, orders = model.arbiter, model.orders.standing, model.orders.queue
    course, acting, scripts = arbiter.course, arbiter.acting, arbiter.scripts
    plan, task = acting and acting.queue.current, acting and acting.task
    named = [step for plan in model.queue.waiting for step in plan.ahead]
    shown = [*orders.waiting[:1], *arbiter.queues["party"].waiting, *(model.queue.waiting or model.queue.finished[-1:])]
    return replace(
        state,
        aim=course.rest or arbiter.game.aim,
        goal=course.words.goal,
        plans=course.words.plans,
        thoughts=thoughts(arbiter),
        why=why(arbiter, thinking),
        in_charge=plan.author if plan else "idle",
        doing=(task.option.label if task else plan.step.text) if plan else "",
        queue=tuple(step.text for step in named if step.status == "waiting"),
        orders=tuple(plan.card() for plan in (*orders.finished, *orders.waiting)),
        rules=tuple(standing.wordings),
        readings=tuple(standing.readings),
        staying=arbiter.staying,
        checklist=tuple(entry for plan in shown for entry in plan.checklist()),
        outcomes=tuple(model.outcomes),
        goal_text=model.goal,
        reactions=tuple(reaction.text for reaction in scripts.reactions if reaction.author == "model"),
        notes=tuple(model.notes.lines),
        routines={"names": list(scripts.routines.lines), "errors": scripts.routines.errors},
        routine=model.routine,
        routine_offer=model.offer,
        record=model.record.shown(),
    )
