"""Finds what a small screen cuts off."""

_CLIPPED = """(parts) => parts.filter((part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  const outside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const tall = part.scrollHeight > part.clientHeight + 1;
  return outside || tall || part.scrollWidth > part.clientWidth + 1;
}).map((part) => part.className || part.outerHTML)"""

SMALL_SCREENS = (390, 664), (800, 500), (844, 390)


def clipped(page, selector):
    """What sticks out of each small screen, or has more in it than shows."""
    before, found = page.viewport_size, []
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        found += [(width, part) for part in page.locator(selector).evaluate_all(_CLIPPED)]
    page.set_viewport_size(before)
    return found
