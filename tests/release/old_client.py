"""Ada and Bo finish their Fourfall match. `test_site.py` runs it on release 0.1's client."""

import sys

from twisted.internet.task import react

from fourfall.messages import VOCABULARY, Drop, View
from protocols import client
from protocols.messages import Finished, Resumed


async def main(reactor, websocket, tcp, key, first):
    ada = await client.Client.connect(reactor, websocket, {"fourfall": VOCABULARY})
    bo = await client.Client.connect(reactor, tcp, {"fourfall": VOCABULARY})
    await ada.hello(name="Ada", password="correct horse")
    await bo.hello(key=key)
    await ada.expect(Resumed, seconds=60)
    (ada if first == "Ada" else bo).send(Drop(0))
    view = await bo.expect(View, lambda view: view.winner is not None)
    print(client.__file__, (await bo.expect(Finished)).match, *map(len, view.board[:2]))


if __name__ == "__main__":
    react(main, sys.argv[1:])
