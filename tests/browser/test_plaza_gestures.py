"""Seats, gestures and the wardrobe, in Chromium against a real daemon."""

from playwright.sync_api import expect

from tests.browser.test_plaza import GOLD, Visitor

PICTURES = "(all) => all.map((canvas) => canvas.toDataURL())"


def sees(visitor, what, seat=None):
    visitor.page.wait_for_function(f"() => {visitor.avatar(seat)}?.{what}")


def test_a_newcomer_on_a_phone_sees_a_sitter_dance_and_sits_down_too(visit):
    ada = Visitor(visit(), "Ada")
    ada.walk(2, 16)
    ada.page.keyboard.press("0")
    sees(ada, "gesture === 'disco'")

    bob = Visitor(visit(phone=True), "Bob")
    sees(bob, "seated", ada.seat)
    sees(bob, "gesture === 'disco'", ada.seat)
    bob.press("Emotes", "Sit")
    sees(ada, "gesture === 'sit'", bob.seat)

    ada.page.keyboard.press("0")
    sees(bob, "gesture === 'none'", ada.seat)


def test_a_name_comes_down_with_whoever_sits(visit):
    ada = Visitor(visit(), "Ada")
    ada.walk(5, 10)
    tag = ada.top_of(GOLD, 5, 10, up=120)
    standing = ada.page.evaluate(tag)
    assert standing >= 0
    ada.press("Emotes", "Sit")
    ada.page.wait_for_function(f"() => {tag} > {standing + 5}")


def test_each_style_has_a_picture_of_its_own_and_a_shuffle_can_be_undone(visit):
    ada = Visitor(visit(), "Ada")
    ada.press("Change look")
    page = ada.page
    styles = page.get_by_role("group", name="Style").locator("canvas")

    def pictures():
        return styles.evaluate_all(PICTURES)

    for part in page.get_by_role("group", name="Part").get_by_role("radio").all():
        part.check()
        assert len(set(pictures())) == styles.count() > 1

    page.get_by_role("radio", name="Top", exact=True).check()
    before = pictures()
    ada.press("Shuffle")
    assert pictures() != before
    ada.press("Undo shuffle")
    assert pictures() == before
    expect(page.get_by_role("button", name="Undo shuffle")).to_be_disabled()
