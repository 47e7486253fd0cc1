"""The routes of tournaments."""

from twisted.web.server import Request

from web.headers import bearer_token
from web.routes.base import RouteGroup, app, as_json, number_argument, text_argument


class TournamentRoutes(RouteGroup):
    @app.route("/api/tournaments", methods=["GET"])
    async def tournaments(self, request: Request) -> bytes:
        return as_json(
            request, await self._api.tournaments.listed(number_argument(request, "before"))
        )

    @app.route("/api/tournaments/<id:number>", methods=["GET"])
    async def tournament(self, request: Request, number: int) -> None:
        page = await self._api.tournaments.page(number, text_argument(request, "key"))
        await page.send(request, "application/json")

    @app.route("/api/tournaments/<id:number>/live", methods=["GET"])
    async def tournament_live(self, request: Request, number: int) -> None:
        live = await self._api.tournaments.live(number, text_argument(request, "key"))
        await live.send(request, "application/json")

    @app.route("/api/tournaments/<id:number>/standings.csv", methods=["GET"])
    async def standings(self, request: Request, number: int) -> None:
        table = await self._api.tournaments.csv(number, text_argument(request, "key"))
        request.setHeader("Content-Disposition", f'attachment; filename="standings-{number}.csv"')
        await table.send(request, "text/csv; charset=utf-8")

    @app.route("/api/tournaments/<id:number>/teams", methods=["POST"])
    async def team_list(self, request: Request, number: int) -> bytes:
        assert request.content
        token, content = bearer_token(request), request.content.read()
        check = bool(number_argument(request, "check"))
        rows = await self._api.tournaments.enter_list(token, number, content, check)
        return as_json(request, rows)
