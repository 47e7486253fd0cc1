"""The settings that these limits need from the daemon."""

from zope.interface import Attribute, Interface


class IConnectionLimits(Interface):
    message_bytes: int = Attribute("The longest message that a client may send.")
    messages_per_second: int = Attribute("The steady rate of a client's messages.")
    message_burst: int = Attribute("How many messages may come at once.")
    unsent_bytes: int = Attribute("How far a client may fall behind in reading.")
    hello_seconds: int = Attribute("The wait for a client's first message.")
    silence_seconds: int = Attribute("The wait for any later one.")
    connections_per_address: int = Attribute("How many may be open from one address.")

    def exempts(address: str) -> bool:
        """Whether the per-address limits are lifted for this address."""


class IWorkLimits(Interface):
    work_ms_per_second: int = Attribute("The work that one player may cause.")
    address_work_ms_per_second: int = Attribute("The work that one address may cause.")

    def exempts(address: str) -> bool:
        """Whether the per-address limits are lifted for this address."""
