"""The page of region-lint --html."""

from __future__ import annotations

from pathlib import Path

from browser import PHONE, PageTest
from game import HOSTILE, pages, run
from selenium.webdriver.common.keys import Keys


class ReportTest(PageTest):
    def visit(self, rest: str = "") -> None:
        self.open(pages() / "report.html", rest)

    def search(self, words: str) -> None:
        self.press(self.middle("#words"))
        self.type(Keys.CONTROL, "a", Keys.NULL, words)

    def ferry(self) -> str:
        """The id of a card that has two pictures."""
        return str(self.js("document.querySelector('[data-rule=portal-lands-blocked]').id"))

    def test_a_linked_card_can_be_read_on_a_phone(self) -> None:
        self.screen(PHONE)
        self.visit()
        card = self.ferry()
        self.visit(f"#{card}")
        self.assertEqual(len(self.texts(f"#{card} figure")), 2)
        self.assertGreater(self.box(f"#{card} > div")["width"], 300)
        self.assertGreaterEqual(self.box(f"#{card}")["top"], self.box("header")["bottom"])
        self.assertLess(self.box(f"#{card}")["top"], PHONE[1] / 2)
        self.assertEqual(self.js("document.documentElement.scrollWidth"), PHONE[0])

    def test_a_link_outlasts_other_findings_and_the_filter(self) -> None:
        self.visit()
        card = self.ferry()
        run("region-lint", "--world", str(Path("maps").resolve()), "--allow", "portal-unknown-map",
            "--html", "fewer.html")
        self.open(Path("fewer.html"), f"?q=dragon#{card}")
        self.assertIn("north ferry", self.texts("article:target")[0])

    def test_findings_on_one_cell_share_a_ring(self) -> None:
        self.visit("?rule=portal-lands-blocked")
        self.assertEqual(self.texts(".overview text"), ["2"])
        self.press(self.middle(".overview a:not([hidden]) .ring"))
        self.expect(lambda: len(self.texts("article.beside")), 2)
        self.assertIn(HOSTILE, "".join(self.texts("article")))
        self.assertIsNone(self.js("window.hacked"))

    def test_the_filter_takes_words_and_survives_back(self) -> None:
        self.visit()
        self.js("scrollTo(0, 1200)")
        self.search(" 3  BOAT nowhere (3,15)")
        self.assertEqual(len(self.texts("article")), 1)
        self.assertEqual(self.js("scrollY"), 0)
        self.driver.get("about:blank")
        self.driver.back()
        self.assertEqual(self.js("words.value"), " 3  BOAT nowhere (3,15)")
        self.assertEqual(len(self.texts("article")), 1)
        self.search("dragon")
        self.assertEqual(self.texts("#nothing"), ["No finding matches."])
