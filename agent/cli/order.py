"""`order`: tell a running hero what to do."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from agent.cli.app import command, say, say_whole
from agent.core.errors import Problem
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.viewer.client import Client

ADDRESS = ("host", "port", "socket")
Hero = Annotated[str, typer.Option(metavar="NAME", help="Which hero of a party; or all.")]


def client_for(settings: Settings, hero: str) -> "Client":
    from agent.viewer.client import Client

    return Client(settings.host, settings.port, settings.socket, settings.env.get("QUESTLING_TOKEN", ""), hero)


@command("order", *ADDRESS)
def order(
    settings: Settings,
    words: Annotated[list[str], typer.Argument(help='The order, such as "get 5 wood, then build a chest".')],
    hero: Hero = "",
    replace: Annotated[bool, typer.Option("--replace", help="Drop the earlier orders first.")] = False,
    wait: Annotated[bool, typer.Option("--wait", help="Stay until it is done, and fail if it fails.")] = False,
) -> None:
    """Give a running hero an order in plain words."""
    from agent.viewer.client import ANSWER_WITHIN, ENDED

    client = client_for(settings, hero)
    receipt = client.post("order", text=" ".join(words), replace=replace)
    say(receipt["text"])
    if receipt["order"] and (wait or receipt.get("answers")):
        card = client.follow(receipt["order"], math.inf if wait else ANSWER_WITHIN)
        say_whole(card.get("answer", ""))
        if card["status"] not in ENDED:
            return
        outcome = f"{card['status'].capitalize()}{': ' + card['detail'] if card['detail'] else '.'}"
        if card["status"] != "done":
            raise Problem(outcome)
        say(outcome)
