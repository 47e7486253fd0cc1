"""A stock Firefox, driven over Marionette. Playwright needs a build of its own."""

import os
import subprocess
from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.errors import (
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementException,
)
from marionette_driver.marionette import Marionette

PATIENCE_SECONDS = 60
NOT_YET = NoSuchElementException, StaleElementException, ElementNotInteractableException

# Marionette's own profile turns off updates, telemetry and the like.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "webgl.force-enabled": True,  # Mesa draws in software, which Firefox would turn down.
}

TAKE_ERRORS = """
const errors = Services.console.getMessageArray().filter((message) =>
  message instanceof Ci.nsIScriptError
  && message.flags === Ci.nsIScriptError.errorFlag
  && message.sourceName.startsWith(arguments[0]));
Services.console.reset();
return errors.map(String);
"""


@contextmanager
def screen(xvfb):
    """Gives the name of a new X display."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Firefox:
    def __init__(self, program, port, folder):
        self.driver = Marionette(
            bin=program,
            port=port,
            startup_timeout=3 * PATIENCE_SECONDS,
            prefs=PREFERENCES,
            app_args=["--remote-allow-system-access"],  # To read its console.
            workspace=os.fspath(folder),
            gecko_log=os.fspath(folder / "firefox.log"),
        )
        self.driver.start_session({"strictFileInteractability": False})

    def until(self, condition):
        return Wait(None, PATIENCE_SECONDS, ignored_exceptions=NOT_YET).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def shows(self, selector, text):
        self.until(lambda: text in self.driver.find_element(By.CSS_SELECTOR, selector).text)

    def press(self, name):
        named = f'@aria-label="{name}" or normalize-space()="{name}"'
        self.click(f"//button[not(@disabled)][{named}]")

    def click(self, path):
        self.until(lambda: self.driver.find_element(By.XPATH, path).click() or True)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    @property
    def keys(self):
        return self.driver.actions.sequence("key", "keyboard")

    @property
    def mouse(self):
        return self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def take_errors(self, site):
        """What a site's pages have thrown, or been refused, since the last call."""
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(TAKE_ERRORS, [site])
