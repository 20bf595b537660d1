"""The viewer of atlases and pyramids."""

from __future__ import annotations

import itertools
from pathlib import Path

from browser import PHONE, PageTest
from game import GRASS, HOSTILE, STONE, TILE, pages, portal, run, write_map
from selenium.webdriver.common.keys import Keys


class AtlasTest(PageTest):
    def visit(self, fragment: str = "", site: str = "atlas") -> None:
        self.open(pages() / site / "index.html", fragment)
        self.expect(lambda: self.address("at") != [None], True)

    def readout(self) -> str:
        return self.texts("#cell")[0]

    def results(self, words: str) -> list[str]:
        self.driver.find_element("id", "words").send_keys(Keys.CONTROL, "a", Keys.NULL, words)
        self.expect(lambda: self.address("q"), [words])
        self.expect(lambda: bool(self.texts("#results li")), True)
        return self.texts("#results li")

    def test_doors_lead_there_and_back(self) -> None:
        self.visit()
        self.expect(lambda: sorted(self.texts(".name")), ["inn", "isle", "town"])
        self.press(self.middle('.door[aria-label="inn door to inn"]'))
        self.expect(lambda: self.address("map", "cell"), ["inn", "5,6"])
        self.expect(self.readout, "inn: cell 5,6 · area 1")
        self.press(self.middle('.door[aria-label="way out to town"]'))
        self.expect(lambda: self.address("map", "cell"), ["town", "20,11"])
        self.driver.back()
        self.expect(lambda: self.address("map", "cell"), ["inn", "5,6"])
        self.mouse("Moved", self.middle("#map", 4 * TILE))
        self.expect(self.readout, "inn: cell 7,6 · area 1")

    def test_a_drag_from_a_door_only_pans(self) -> None:
        self.visit("#map=inn&cell=5,8&zoom=1")
        x, y = self.middle('.door[aria-label="way out to town"]')
        self.mouse("Pressed", (x, y), button="left", clickCount=1)
        for step in (20, 40, 64):
            self.mouse("Moved", (x + step, y), button="left", buttons=1)
        self.expect(lambda: self.middle('.door[aria-label="way out to town"]')[0] > x + 40, True)
        self.mouse("Released", (x + 64, y), button="left", clickCount=1)
        self.expect(lambda: self.address("at") != [f"{5.5 * TILE:.0f},{8.5 * TILE:.0f}"], True)
        self.assertEqual(self.address("map"), ["inn"])
        self.mouse("Wheel", (x, y), deltaX=0, deltaY=-200)
        self.expect(lambda: float(self.address("zoom")[0] or 0) > 1, True)

    def test_keys_move_the_readout_and_the_address_keeps_the_view(self) -> None:
        self.visit("#map=town&cell=20,13&zoom=1")
        self.type(Keys.ARROW_UP)
        self.expect(self.readout, "town: cell 20,10 · area 1 · inn door")
        self.type("+")
        self.expect(lambda: self.address("at", "zoom"), ["328,166", "2"])
        self.driver.refresh()
        self.expect(lambda: self.address("at", "zoom"), ["328,166", "2"])
        self.box(".door")
        self.type(Keys.ENTER)
        self.expect(lambda: self.address("map", "cell"), ["inn", "5,6"])

    def test_switches_show_walls_and_areas(self) -> None:
        self.visit("#map=inn&cell=1,3&zoom=1")
        wall, lawn = self.middle("#map", -2 * TILE), self.middle("#map", 2 * TILE)
        self.expect(lambda: self.colour(wall), STONE)
        self.press(self.middle("[name=walls]"))
        self.expect(lambda: self.colour(wall)[0] > 160, True)
        self.assertEqual(self.colour(lawn), GRASS)
        self.press(self.middle("[name=areas]"))
        self.expect(lambda: self.colour(lawn) != GRASS, True)
        self.press(self.middle("[name=regions]"))
        self.expect(lambda: self.texts(".door"), [])
        self.assertEqual(self.address("show"), ["walls,areas,findings"])

    def test_search_finds_maps_regions_and_cells(self) -> None:
        self.visit()
        self.assertEqual(self.results("  isle")[0], "islemap of 20×20 cells")
        self.assertEqual(self.results("isle.tmx")[0], "islemap of 20×20 cells")
        self.assertEqual(self.results("ferry  NORTH")[0], "north ferryportal in town")
        self.assertEqual(self.results("dragon"), ["Nothing matches."])
        self.results("inn 3, 4")
        self.type(Keys.ENTER)
        self.expect(lambda: self.address("map", "cell"), ["inn", "3,4"])
        self.driver.back()
        self.expect(lambda: self.address("cell"), [None])
        self.assertEqual(self.results("script")[0], f"{HOSTILE}portal in town")
        self.assertIsNone(self.js("window.hacked"))

    def test_labels_of_neighbouring_rings_do_not_cover_each_other(self) -> None:
        write_map(Path("row/pier.tmx"), 12, 10, "".join(
            portal(i, f"boat {i}", (i, 5), "pier", f"{i},0") for i in range(3, 9)))
        run("region-lint", "row", "--atlas", "crowded")
        self.open(Path.cwd() / "crowded" / "index.html", "#map=pier.tmx&cell=5,3&zoom=0")
        self.expect(lambda: self.js("document.querySelectorAll('.ring span').length"), 12)
        boxes = self.js("[...document.querySelectorAll('.ring span:not(.crowded)')]"
                        ".map(label => label.getBoundingClientRect().toJSON())")
        self.assertGreaterEqual(len(boxes), 4)
        for a, b in itertools.combinations(boxes, 2):
            self.assertTrue(a["right"] <= b["left"] or b["right"] <= a["left"]
                            or a["bottom"] <= b["top"] or b["bottom"] <= a["top"])

    def test_findings_on_a_phone(self) -> None:
        self.screen(PHONE)
        self.visit("#map=isle&cell=3,4&zoom=1")
        self.expect(lambda: "landing ×2" in self.texts(".ring"), True)
        self.press(self.middle('.ring[href$="cell=0,4"]'))
        self.expect(lambda: len(self.texts("#cards article")), 2)
        self.press(self.middle('#cards a[href="#map=town&cell=30,20"]'))
        self.expect(lambda: self.address("map", "cell"), ["town", "30,20"])
        self.expect(lambda: any(text.startswith("door") for text in self.texts(".ring")), True)
        self.assertIsNone(self.js("window.hacked"))
        self.assertEqual(self.js("document.documentElement.scrollWidth"), PHONE[0])

        link = self.js("document.querySelector('#cards a[href^=\"#finding\"]').hash")
        self.visit("#finding=f-0")
        self.expect(lambda: "no such finding" in "".join(self.texts("#cards")), True)
        self.visit(link)
        self.expect(lambda: len(self.texts("#cards article")), 1)
        self.assertEqual(self.address("map", "cell"), ["town", "30,20"])

    def test_a_pyramid_under_fingers(self) -> None:
        self.screen(PHONE)
        self.visit("#map=town&cell=10,10&zoom=0", "pyramid")
        self.press(self.middle("#map", 3 * TILE, -2 * TILE))
        self.expect(self.readout, "cell 13,8")
        x, y = self.middle("#map")
        self.fingers("Start", (x - 40, y), (x + 40, y))
        for gap in (50, 65, 80):
            self.fingers("Move", (x - gap, y), (x + gap, y))
        self.fingers("End")
        self.expect(lambda: self.address("zoom"), ["1"])

        self.screen((PHONE[1], PHONE[0]))
        self.expect(lambda: self.js("view.getSize().x"), PHONE[1])
        self.press(self.middle("#map"))
        self.expect(self.readout, "cell 10,10")

    def test_a_tile_that_failed_is_tried_again(self) -> None:
        tile = pages() / "pyramid/2/0/0.png"
        away = tile.rename(tile.with_suffix(".away"))
        self.visit("#map=town&cell=10,10&zoom=0", "pyramid")
        self.expect(lambda: self.colour(self.middle("#map", 10 * TILE)), GRASS)
        self.assertNotEqual(self.colour(self.middle("#map", -3 * TILE)), GRASS)
        away.rename(tile)
        self.expect(lambda: self.colour(self.middle("#map", -3 * TILE)), GRASS)

    def test_many_maps_open_without_being_loaded(self) -> None:
        for number in range(150):
            write_map(Path(f"many/room{number}.tmx"), 16, 16)
        run("bake-minimap", "many", "--atlas", "rooms")
        # Pages on the disk keep no list of what they loaded, so the maps' files are taken away.
        away = Path("rooms/maps").rename("away")
        self.visit(site="rooms")
        self.expect(lambda: self.js("pictureLayer.isLoading()"), False)
        self.assertEqual(self.driver.get_log("browser"), [])
        away.rename("rooms/maps")
        self.results("room149")
        self.type(Keys.ENTER)
        self.expect(lambda: self.colour(self.middle("#map")), GRASS)
        self.expect(lambda: self.readout().startswith("room149: cell"), True)
