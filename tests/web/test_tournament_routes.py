"""A director's list of teams, over real HTTP."""

from tests.gamed.tournaments.club import Club


def test_only_the_director_sends_a_list_and_it_may_be_longer_than_a_message(server):
    club, path = Club(server, team_size=3), "/api/tournaments/1/teams"
    rows = [f"Team {n}," + ",".join(f"{'x' * 30} {n} {m}" for m in range(4)) for n in range(33)]

    def post(who, lines, query=""):
        headers = {"Authorization": f"Bearer {who.welcome.token}"}
        return server.get(path + query, "POST", headers, "\r\n".join(lines).encode())

    assert server.get(path, "POST", body=b"Owls,Ann").status == 401
    assert post(server.guest("Ann"), rows[:32]).status == 403
    assert (
        post(club.director, rows).json["detail"]
        == "Row 33: This tournament takes at most 32 teams."
    )
    assert (len(post(club.director, rows[:32], "?check=1").json), club.page["teams"]) == (32, [])
    assert post(club.director, rows[:32]).json[0]["substitutes"] == [f"{'x' * 30} 0 3"]
    assert len(server.get("/api/tournaments/1").json["teams"]) == 32
