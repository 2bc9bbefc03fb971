"""Photograph each lab of a lesson at its start and at both ends of each control.

python -m tools.screenshots 02 OUTPUT_FOLDER [--dark] [--film]
"""

import argparse
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Locator

from tools import browser


def photograph(lab: Locator) -> Image.Image:
    browser.settle(lab)
    return Image.open(BytesIO(lab.screenshot()))


def sheet(lab: Locator) -> Image.Image:
    """First row: the start, and all controls at their low end. Then a row for each control."""
    shots = [photograph(lab)]
    for control in browser.controls(lab):
        for key in ("Home", "End"):
            control.press(key)
            shots.append(photograph(lab))
    for control in browser.controls(lab):
        control.press("Home")
    shots.insert(1, photograph(lab))
    width, height = shots[0].size
    page = Image.new("RGB", (2 * width, len(shots) // 2 * height))
    for k, shot in enumerate(shots):
        page.paste(shot, (k % 2 * width, k // 2 * height))
    return page


def film(lab: Locator, path: Path) -> None:
    """Save the lab's first slider going up and down again, as in the README."""
    slider, shots = browser.controls(lab)[0], []
    slider.press("Home")
    for _ in range(int(float(slider.get_attribute("aria-valuemax") or 0)) + 1):
        shots.append(photograph(lab))
        slider.press("ArrowRight")
    shots[0].save(
        path, save_all=True, append_images=shots[1:] + shots[-2:0:-1], duration=450, loop=0
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number")
    parser.add_argument("output", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--film", action="store_true", help="also save a moving picture")
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder, browser.course(Path(folder)) as address:
        [lesson] = Path(folder).glob(f"{options.number}*.ipynb")
        with browser.chromium() as chromium, browser.visit(chromium, address, lesson.name) as page:
            if options.dark:
                browser.command(page, "apputils:change-theme", theme="JupyterLab Dark")
            browser.command(page, "notebook:run-all-cells")
            for k, lab in enumerate(browser.labs(page), start=1):
                path = options.output / f"{options.number}-{k}{'-dark' * options.dark}.png"
                if options.film:
                    film(lab, path.with_suffix(".gif"))
                sheet(lab).save(path)
                print(path)


if __name__ == "__main__":
    main()
