"""`mcp`: a running hero as tools for another model."""

from importlib.util import find_spec

from agent.cli.app import command
from agent.cli.order import ADDRESS, Hero, client_for
from agent.core.errors import not_installed
from agent.settings import Settings


@command("mcp", *ADDRESS)
def mcp(settings: Settings, hero: Hero = "") -> None:
    """Offer a running hero as MCP tools, over stdio."""
    if not find_spec("mcp"):
        raise not_installed("The MCP SDK", '"mcp>=2.4,<3"')
    from agent.viewer.tools import mcp_server

    mcp_server(client_for(settings, hero)).run("stdio")
