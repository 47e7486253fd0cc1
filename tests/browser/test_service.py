"""What a player sees of a restart, and of an operator."""

from tests.browser.test_shell import button


def play(visit, game):
    page = visit()
    page.get_by_label("Your name").fill("Ada")
    button(page, f"Play bots in {game}").click()
    return page


def kill(daemon):
    daemon.process.kill()
    daemon.process.wait()
