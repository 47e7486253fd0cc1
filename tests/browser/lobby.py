"""Someone at the lobby's page."""

from playwright.sync_api import expect

from tests.browser.test_shell import button

PASSWORD = "correct horse"


class Player:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.online = page.get_by_role("region", name="Online")
        self.friends = page.get_by_role("region", name="Friends")
        self.seeking = page.get_by_role("region", name="Looking for team-mates")
        self.rivals = page.get_by_role("region", name="Ready for a challenge")
        self.team = page.get_by_role("region", name="Your team")
        self.dock = page.get_by_role("region", name="Requests")
        self.messenger = page.get_by_role("region", name="Private messages")
        self.dialog = page.get_by_role("dialog")

    def arrive(self, by="See who is here"):
        self.page.get_by_label("Your name").fill(self.name)
        self.click(by)
        expect(button(self.page, f"Your profile: {self.name}")).to_be_visible()
        return self

    def click(self, *names):
        for name in names:
            button(self.page, name).click()

    def look_at(self, other):
        self.online.get_by_role("button", name=other.name).click()
        return self.page.get_by_role("dialog", name=other.name)

    def approach(self, other, action):
        button(self.look_at(other), action).click()

    def write(self, text, to=None):
        box = self.page.get_by_label(f"Message {to.name if to else 'your team'}", exact=True)
        box.fill(text)
        box.press("Enter")

    def has_team(self, *members):
        names = self.team.get_by_role("list", name="Members").locator("bdi")
        expect(names).to_have_text([member.name for member in members])

    def open_account(self):
        self.click(f"Your profile: {self.name}", "Account")

    def set_password(self, new, old=None):
        if old is not None:
            if not self.dialog.get_by_label("Current password").count():
                self.click("Change password")
            self.dialog.get_by_label("Current password").fill(old)
        self.dialog.get_by_label("New password").fill(new)
        self.page.keyboard.press("Enter")

    def log_in(self, password):
        self.dialog.get_by_label("Name").fill(self.name)
        self.dialog.get_by_label("Password").fill(password)
        self.page.keyboard.press("Enter")

    def fits_the_screen(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width == self.page.viewport_size["width"]
