# shellcheck shell=bash
# The atlas, a pyramid's page and the HTML report, driven in Chromium. SCREENSHOTS may name a folder
# in which to keep what the tests saw.
need_plain_build
need chromium chromedriver /usr/bin/python3
/usr/bin/python3 -c 'import selenium, PIL' 2>/dev/null || skip "Selenium or Pillow is not installed"
PYTHONDONTWRITEBYTECODE=1 /usr/bin/python3 -m unittest discover --start-directory "$SOURCE/tests/browser"
