"""One-use logins."""

import pytest
from click.testing import CliRunner

from gamed.ctl.main import main
from protocols.messages import AskTicket, DeleteAccount, Hello, SetPassword, Ticket, Welcome
from protocols.refusal import Refusal
from tests.rig import result_of


def ticket_of(visitor):
    assert visitor.do(AskTicket()) == ""
    return visitor.last(Ticket).ticket


def operators_ticket(rig, name):
    return result_of(rig.core.people.accounts.ticket_for(name))


def present(rig, ticket):
    """The name that it logs in as, or why it does not."""
    visitor = rig.connect()
    return visitor.do(Hello(key=ticket)).replace("replaced", "") or visitor.last(Welcome).name


def test_a_ticket_works_once_and_gives_no_key_away(rig):
    ada, other = rig.guest("Ada"), rig.connect()
    ticket = ticket_of(ada)
    assert other.do(Hello(key=ticket)) == ""
    assert (other.last(Welcome).name, other.last(Welcome).key) == ("Ada", "")
    assert ada.events[-1].reason == "replaced"
    assert present(rig, ticket) == "bad_key"
    assert present(rig, ada.welcome.key) == "Ada"


def test_two_who_present_one_ticket_at_once_are_not_both_let_in(rig):
    ticket, rivals = operators_ticket(rig, "Ada"), [rig.connect(), rig.connect()]
    rig.database.stall()
    for rival in rivals:
        rival.send(Hello(key=ticket))
    rig.database.release()
    assert [len(rival.all(Welcome)) for rival in rivals] == [1, 0]


def test_a_ticket_lasts_as_long_as_it_says(rig):
    ada = rig.guest("Ada")
    first, second = ticket_of(ada), ticket_of(ada)
    rig.advance(ada.last(Ticket).seconds - 1)
    assert present(rig, first) == "Ada"
    rig.advance(1)
    assert present(rig, second) == "bad_key"


def test_a_ticket_that_was_never_issued_is_refused(rig):
    rig.guest("Ada")
    assert present(rig, "ticket.") == present(rig, "ticket.made-up") == "bad_key"


def test_a_ban_stops_tickets_from_before_it_and_after_it(rig):
    ticket = ticket_of(rig.guest("Ada"))
    rig.command("ban", target="Ada")
    assert present(rig, ticket) == present(rig, operators_ticket(rig, "Ada")) == "banned"


def test_a_ticket_ends_with_its_account(rig):
    ada = rig.guest("Ada")
    ticket = ticket_of(ada)
    ada.do(DeleteAccount())
    rig.guest("Bo")
    assert present(rig, ticket) == "bad_key"


def test_a_ticket_ends_when_an_operator_resets_the_password(rig):
    ada = rig.guest("Ada")
    ada.do(SetPassword("", "correct horse"))
    ticket = ticket_of(ada)
    rig.command("reset_password", name="Ada")
    assert present(rig, ticket) == "bad_key"
    assert present(rig, operators_ticket(rig, "Ada")) == "Ada"


def test_asking_is_limited(rig):
    allowed = rig.settings.limits.requests_per_minute
    assert rig.guest("Ada").do(*[AskTicket()] * (allowed + 1)) == "requests_per_minute"


def test_an_operators_ticket_finds_a_player_or_makes_one(rig):
    rig.guest("Ada")
    assert present(rig, operators_ticket(rig, "ADA")) == "Ada"
    assert [present(rig, operators_ticket(rig, "Bea")) for _ in range(2)] == ["Bea", "Bea"]
    with pytest.raises(Refusal, match="letter or a digit"):
        operators_ticket(rig, "!!!")


def test_gamedctl_prints_a_ticket_alone(rig, monkeypatch):
    def ask(_, command, name):
        assert command == "ticket"
        return operators_ticket(rig, name)

    monkeypatch.setattr("gamed.ctl.remote.Remote.ask", ask)
    printed = CliRunner().invoke(main, ["--data", str(rig.settings.data), "ticket", "Ada"]).output
    assert present(rig, printed.removesuffix("\n")) == "Ada"
