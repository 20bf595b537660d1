"""One headless Chromium for all the tests, used as a person would use it."""

from __future__ import annotations

import atexit
import functools
import io
import os
import shutil
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

Point = tuple[float, float]
DESKTOP = (1100, 700)
PHONE = (390, 720)
PATIENCE = 30  # Seconds. It is used up only by a test that fails.


@functools.cache
def chromium() -> Any:
    """The driver, started when first needed."""
    options: Any = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "hide-scrollbars",
                 "disable-dev-shm-usage", *(["no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    service = Service(shutil.which("chromedriver") or "")
    driver = webdriver.Chrome(service=service, options=options)
    atexit.register(driver.quit)
    return driver


class PageTest(unittest.TestCase):
    """A test that also fails if a script of the page throws."""

    def setUp(self) -> None:
        self.driver = chromium()
        self.screen(DESKTOP)

    def tearDown(self) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(str(Path(folder) / f"{self.id().split('.')[-1]}.png"))
        logged = self.driver.get_log("browser")
        self.assertEqual([entry for entry in logged if entry["source"] == "javascript"], [])

    def screen(self, size: tuple[int, int]) -> None:
        """Anything narrower or lower than a desktop is a phone."""
        self.touch = size != DESKTOP
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": self.touch})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": self.touch})

    def open(self, page: Path, rest: str = "") -> None:
        """Loads a page anew, even if only the fragment differs."""
        self.driver.get("about:blank")
        self.driver.get(page.resolve().as_uri() + rest)

    def js(self, expression: str, *arguments: object) -> Any:
        return self.driver.execute_script(f"return {expression}", *arguments)

    def expect(self, get: Callable[[], object], wanted: object) -> None:
        """Waits until `get()` gives what is wanted."""
        deadline = time.monotonic() + PATIENCE
        while (got := get()) != wanted and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(got, wanted)

    def texts(self, selector: str) -> list[str]:
        """Of the matching elements that are shown."""
        return list(self.js("[...document.querySelectorAll(arguments[0])].filter(each => "
                            "each.getClientRects().length).map(each => each.textContent)",
                            selector))

    def box(self, selector: str) -> dict[str, float]:
        """Where the first matching element is on the screen, once there is one."""
        self.expect(lambda: bool(self.texts(selector)), True)
        return dict(self.js("document.querySelector(arguments[0]).getBoundingClientRect().toJSON()",
                            selector))

    def middle(self, selector: str, dx: float = 0, dy: float = 0) -> Point:
        box = self.box(selector)
        return box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy

    def address(self, *names: str) -> list[str | None]:
        """Some fields of the fragment."""
        fields = dict(parse_qsl(urlsplit(self.driver.current_url).fragment))
        return [fields.get(name) for name in names]

    def colour(self, point: Point) -> Any:
        shot = Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))
        return shot.convert("RGB").getpixel((round(point[0]), round(point[1])))

    def mouse(self, kind: str, point: Point, **more: object) -> None:
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent",
                                    {"type": f"mouse{kind}", "x": point[0], "y": point[1], **more})

    def fingers(self, kind: str, *points: Point) -> None:
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {
            "type": f"touch{kind}",
            "touchPoints": [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(points)]})

    def press(self, point: Point) -> None:
        """A tap on a phone, and else a click."""
        if self.touch:
            self.fingers("Start", point)
            self.fingers("End")
        else:
            self.mouse("Moved", point)
            self.mouse("Pressed", point, button="left", clickCount=1)
            self.mouse("Released", point, button="left", clickCount=1)

    def type(self, *keys: str) -> None:
        self.driver.switch_to.active_element.send_keys(*keys)
