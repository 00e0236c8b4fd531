"""axe-core, which finds breaches of WCAG and of good practice in a page."""

from tests.support.processes import REPO, need

_SCRIPT = REPO / "node_modules/axe-core/axe.min.js"
_ALL_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_RUN = """async (runOnly) => {
    // axe cannot judge text on a gradient, so the felt gets its lightest colour all over.
    const { style } = document.documentElement;
    style.setProperty("--table", "var(--felt-glow)");
    const options = { runOnly, resultTypes: ["violations"], preload: false, selectors: false };
    const { violations } = await axe.run(document.querySelector("dialog[open]") ?? document, options);
    style.removeProperty("--table");
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\\n${node.failureSummary}`));
}"""


def violations(page):
    """Those of the open dialog, or else of the page. The dark scheme differs only in its colours."""
    if not _SCRIPT.exists():
        need("axe-core, from npm ci,")
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_SCRIPT.read_text()} }}")  # The page's policy would refuse a script element.
    found = page.evaluate(_RUN, _ALL_RULES)
    page.emulate_media(color_scheme="dark")
    page.evaluate("new Promise(requestAnimationFrame)")  # Scripts hear of the scheme only then.
    found += [f"dark {each}" for each in page.evaluate(_RUN, ["color-contrast", "link-in-text-block"])]
    page.emulate_media(color_scheme="light")
    return found
