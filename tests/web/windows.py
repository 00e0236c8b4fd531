"""The browser windows that tests share. Loading the client costs ten times as much as going to another screen."""

from pathlib import Path

from tests.support.browser import LAPTOP, PATIENCE_MS

# A screen that asks the server for nothing more, and shows nothing that a test looks for.
_IDLE = "/#/game/none"
_FORGET = """async () => {
    delete document.hidden;
    (await import("./static/ui/storage.js")).saveShowsCardIds(false);
    localStorage.clear();
}"""


class Windows:
    """Each window is a browser of its own, with its own storage and connections."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.faults = []
        self._idle = {False: [], True: []}  # By whether they are phones, which a window cannot change.
        self._lent = []

    def visit(self, link, storage=None, viewport=LAPTOP["viewport"], phone=False):
        """A window at this link, in which the client is already loaded. Its local storage holds only `storage`."""
        page = self._idle[phone].pop() if self._idle[phone] else self._load(phone)
        self._lent.append((page, phone))
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        if storage:
            page.evaluate("entries => void Object.assign(localStorage, entries)", storage)
        page.goto(link if "#" in link else f"{link}/#/")
        return page

    def new(self, phone=False):
        """An empty window that no other test gets, for a test that changes what the client loads or runs on."""
        context = self.browser.new_context(**LAPTOP, has_touch=phone, is_mobile=phone, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=Path(__file__).with_name("clock.js"))
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        return context.new_page()

    def take_back(self, reuse):
        """After a test. Gives the faults that its windows had."""
        lent, self._lent = self._lent, []
        try:
            for page, phone in lent if reuse else ():
                self._reset(page)
                self._idle[phone].append(page)
        finally:
            kept = [page for pages in self._idle.values() for page in pages]
            for context in self.browser.contexts:
                if not any(page in kept for page in context.pages):
                    context.close()
        faults, self.faults = self.faults, []
        return faults

    def _load(self, phone):
        page = self.new(phone)
        self._go_idle(page)
        return page

    def _reset(self, page):
        for tab in page.context.pages[1:]:
            tab.close()
        page.evaluate(_FORGET)  # Before the next screen, which then stops following the player's feed.
        self._go_idle(page)
        page.unroute_all(behavior="ignoreErrors")
        page.emulate_media(reduced_motion="reduce")
        page.keyboard.press("Shift")  # Ends a double press.
        page.evaluate(_FORGET)

    def _go_idle(self, page):
        page.goto(self.url + _IDLE)
        page.get_by_text("Try again", exact=True).wait_for()
