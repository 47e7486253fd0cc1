"""The lobby's chat, and reporting, with three people."""

from playwright.sync_api import expect

from tests.browser.lobby import PASSWORD, Player
from tests.browser.test_shell import button


def chat(player):
    return player.page.get_by_role("region", name="Lobby chat")


def lines(player):
    return chat(player).get_by_role("log").locator("p")


def post(player, text):
    box = chat(player).get_by_label("Write to everyone")
    box.fill(text)
    box.press("Enter")
    return box


def flag(log, text):
    log.locator("p", has_text=text).get_by_label("Report this line").click()


def report(player, offence, note=""):
    player.dialog.get_by_label(offence).check()
    player.dialog.get_by_label("A note").fill(note)
    player.click("Send the report")
    expect(player.dialog.get_by_role("status")).to_contain_text("Thank you")
    player.click("Done")


def test_a_pest_is_reported_and_silenced(daemon, visit):
    ask = daemon.remote.ask
    ada, pest = Player(visit(phone=True), "Ada").arrive(), Player(visit(), "Pest").arrive()
    said = ["Ada Hello", "Pest <b>Free</b> coins", "Pest More coins"]
    for count, line in enumerate(said, 1):
        post(ada if count == 1 else pest, line.partition(" ")[2])
        for player in (ada, pest):
            expect(lines(player)).to_have_text(said[:count])
    assert ada.fits_the_screen()

    flag(chat(ada), "Free")
    report(ada, "Spam", "Adverts")
    pest.approach(ada, "Message")
    pest.write("Psst", to=ada)
    expect(pest.messenger.get_by_role("log")).to_contain_text("Psst")
    ada.approach(pest, "Message")
    flag(ada.messenger, "Psst")
    report(ada, "Abuse")
    complaints = ask("report", report=1)["complaints"]
    reported = [one["text"] for each in complaints for one in each["evidence"] if one["reported"]]
    assert (reported, complaints[0]["note"]) == (["<b>Free</b> coins", "Psst"], "Adverts")

    ask("raid", modes=["no-new-chat", "no-new-guests"], reason="Back soon.")
    daemon.stop()
    daemon.start()
    pest.page.reload()
    expect(lines(pest)).to_have_text(said)
    box = post(pest, "Even more")
    expect(chat(pest).get_by_role("alert")).to_contain_text("New players cannot chat until")
    expect(box).to_have_value("Even more")
    mod = Player(visit(), "Mo")
    mod.page.get_by_label("Your name").fill(mod.name)
    mod.click("See who is here")
    expect(mod.page.locator("#name-problem")).to_contain_text("no new players for now. Back soon.")
    ask("raid", modes=["no-new-guests"], on=False)

    mod.arrive().open_account()
    mod.set_password(PASSWORD)
    expect(mod.dialog.locator(".form-success")).not_to_be_empty()
    ask("role", name="Mo", role="moderator")
    mod.page.reload()
    flag(chat(mod), "More coins")
    mod.dialog.get_by_label("The reason").fill("No adverts.")
    mod.dialog.get_by_label("all their recent lines").check()
    button(mod.dialog, "Remove").click()
    expect(pest.page.get_by_text("removed 2 lines of your chat. No adverts.")).to_be_visible()
    expect(lines(ada)).to_have_text(["Ada Hello"])
    ask("resolve", report=1)
    expect(ada.page.get_by_text("and acted on it")).to_be_visible()
