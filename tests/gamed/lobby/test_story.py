"""Four protocol clients, over both transports, from meeting to the replay of an Endgame match."""

import json
from urllib.request import urlopen

import pytest_twisted
from twisted.internet import reactor

from gamed.games.endgame import messages as endgame
from protocols import lobby, recording
from protocols.client import Client
from protocols.messages import Account, Entered, Finished, SetPassword, Stakes
from tests.gamed.lobby.scene import apply_to, challenge, invite
from tests.rig import EVERY_MATCH_COUNTS

# The fire closes fast once time is up, so the first to burn decides it.
SHORT = {"seconds": 1, "countdown_seconds": 0, "closing_speed": 20, "seed": 5}


async def accept(client):
    situation = await client.expect(lobby.Situation, lambda s: s.requests)
    client.send(lobby.Answer(situation.requests[0].id, True))


async def formed(*clients):
    for client in clients:
        await client.expect(lobby.Situation, lambda s: s.team and s.team.formed)


@pytest_twisted.ensureDeferred
async def test_four_clients_team_up_play_endgame_and_watch_the_replay(start_daemon):
    daemon = start_daemon(EVERY_MATCH_COUNTS)

    def get(path):
        with urlopen(daemon.http + path) as response:
            return response.read()

    def connect(url):
        return Client.connect(reactor, url, {"endgame": endgame.VOCABULARY})

    ada, bo, cy, di = four = [await connect(url) for url in (daemon.tcp, daemon.websocket) * 2]
    for client, name in zip(four, ("Ada", "Bo", "Cy", "Di"), strict=True):
        await client.hello(name=name)
    ada.send(lobby.Seek("endgame")), cy.send(lobby.Seek("endgame"))
    bo.send(lobby.BrowseTeams(formed=False, game="endgame"))
    looking = await bo.expect(lobby.Teams, lambda page: len(page.teams) == 2)
    assert {team.members[0].name for team in looking.teams} == {"Ada", "Cy"}
    bo.send(lobby.Tell("Ada", "Room for me?"))
    assert await ada.expect(lobby.Told) == lobby.Told("Bo", "Ada", "Room for me?")
    bo.send(apply_to("Ada")), cy.send(invite("Di"))
    await accept(ada), await accept(di)
    await formed(*four)

    ada.send(lobby.BrowseTeams(formed=True, game="endgame"))
    await ada.expect(lobby.Teams, lambda page: len(page.teams) == 2)
    ada.send(challenge("Cy", **SHORT))
    await accept(cy)
    for client in four:
        assert (await client.expect(Entered)).arranged
        assert (await client.expect(Stakes)).rated
    final = await di.expect(endgame.Arena, lambda arena: arena.result, seconds=30)
    assert [member.name for member in final.crew.members] == ["Ada", "Bo", "Cy", "Di"]

    finished = await di.expect(Finished)
    rising = [rerating.name for rerating in finished.ratings if rerating.change > 0]
    assert rising == [["Ada", "Bo"], ["Cy", "Di"]][final.result.winner]
    assert [row["name"] for row in json.loads(get("/api/leaderboard/endgame"))[:2]] == rising
    *_, last = recording.read(get(f"/api/matches/{finished.match}/replay"))
    assert endgame.VOCABULARY.decode_event(last.payload) == final

    di.send(SetPassword("", "correct horse"))
    await di.expect(Account)
    four.append(phone := await connect(daemon.tcp))
    await phone.hello(name="di", password="correct horse")
    team = (await phone.expect(lobby.Situation)).team
    assert team.members[1].rating == finished.ratings[3].rating != 1000
    for client in four:
        await client.close()
