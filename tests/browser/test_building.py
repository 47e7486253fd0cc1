"""Building rooms, sharing them, and tickets, as the shell offers them."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lobby import Player
from tests.browser.test_shell import button, enter, heading, toasts


def test_a_room_is_copied_shared_exported_imported_and_deleted(daemon, visit):
    ada = Player(visit(), "Ada").arrive(by="Play in Obstacle Race")
    ada.click("Copy room", "Build it")
    expect(heading(ada.page)).to_have_text("My Obstacle Race")
    link = ada.page.url
    ada.click("Back to the lobby")
    expect(button(ada.page, "Enter My Obstacle Race")).to_be_visible()
    daemon.remote.ask("close", room=int(link.rpartition("/")[2]))

    bea = visit(link.removeprefix(daemon.http), phone=True)
    expect(heading(bea)).to_have_text("Join My Obstacle Race")
    expect(enter(bea, "Bea").get_by_text("Built by Ada")).to_be_visible()

    ada.click("Enter My Obstacle Race", "Room settings")
    ada.page.get_by_label("A player").fill("Bea")
    ada.click("Add")
    ada.page.get_by_label("Rights of Bea").select_option("builder")
    ada.page.get_by_label("Room name").fill("<b>Den</b>")
    ada.page.get_by_role("radio", name="Only the players you name").check()
    ada.click("Rename")
    expect(heading(bea)).to_have_text("<b>Den</b>")
    assert bea.url.startswith(f"{link}?key=")
    ada.click("Remove Bea")
    expect(toasts(bea)).to_contain_text("Only its owner's friends")
    bea.close()

    with ada.page.expect_download() as exporting:
        ada.click("Export")
    file = Path(exporting.value.path()).read_bytes()
    assert b"when" in file
    for name, outcome in [(b"", "den.toml: name"), (b"Lair", "has been replaced")]:
        content = file.replace(b"<b>Den</b>", name)
        ada.page.get_by_role("region", name="Room file").locator("input").set_input_files(
            {"name": "den.toml", "mimeType": "text/plain", "buffer": content}
        )
        ada.click("Replace it")
        expect(ada.page.get_by_role("region", name="Room file")).to_contain_text(outcome)
    expect(ada.page.get_by_label("Room name")).to_have_value("<b>Den</b>")

    ada.page.keyboard.press("Escape")
    ada.click("Back to the lobby", "Delete <b>Den</b>", "Delete for good")
    expect(ada.page.get_by_role("region", name="Your rooms")).to_contain_text("None yet")

    ada.click("Your profile: Ada", "Account", "Get a ticket")
    expect(button(ada.page, "Copy")).to_be_focused()
    assert ada.page.get_by_label("Your ticket").input_value().startswith("ticket.")


def own_room_settings(visit):
    ada = Player(visit(), "Ada").arrive(by="Play in Obstacle Race")
    ada.click("Copy room", "Build it")
    expect(heading(ada.page)).to_have_text("My Obstacle Race")
    ada.click("Room settings")
    return ada


def test_closing_the_settings_drops_nothing_and_a_stranger_is_not_invited(daemon, visit):
    bea = Player(visit(), "Bea").arrive()
    ada = own_room_settings(visit)
    ada.page.get_by_label("Room name").fill("Den")
    ada.page.get_by_role("radio", name="Only the players you name").check()
    ada.page.get_by_label("A player").fill("Bea")
    ada.click("Add")
    expect(ada.page.get_by_label("Rights of Bea")).to_be_visible()
    ada.click("Close")
    expect(heading(ada.page)).to_have_text("Den")

    stranger = visit(ada.page.url.removeprefix(daemon.http), phone=True)
    expect(heading(stranger)).to_contain_text("is for friends only")
    expect(stranger.get_by_label("Your name")).to_have_count(0)
    stranger.goto(f"{ada.page.url}x")
    expect(heading(stranger)).to_have_text("A private room")
    bea.page.goto(ada.page.url)
    expect(heading(bea.page)).to_have_text("Den")


def test_a_refused_name_is_told_of_and_does_not_cost_the_choice_of_who_may_enter(visit):
    ada = own_room_settings(visit)
    ada.page.get_by_label("Room name").fill("x" * 200)
    ada.page.get_by_role("radio", name="Only the players you name").check()
    ada.click("Close")
    expect(toasts(ada.page)).to_contain_text("name")
    ada.click("Room settings")
    expect(ada.page.get_by_role("radio", name="Only the players you name")).to_be_checked()
