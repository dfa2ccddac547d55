"""Records the README's animation from the running app."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.harness import ROOT, SETTLED, launch, serve, streamlit

SCENES = {
    "": [*range(10), 13, 18, 25, 35, 50, 70, 100, 140, 200, 300, 500, 1000],
    "divergence": list(range(11)),
}


def main() -> None:
    pictures, delays = [], []
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        serve(streamlit()) as server,
    ):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for path, steps in SCENES.items():
            page.goto(f"{server.url}/{path}?step=0")
            page.wait_for_function(SETTLED)
            page.wait_for_timeout(1000)
            player = page.get_by_test_id("player")
            for step in steps:
                while player.get_attribute("data-step") != str(step):
                    page.keyboard.press("ArrowRight")
                pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
                delays.append(1500 if step == steps[-1] else 450 if path else 200)
    first, *rest = (picture.quantize(128, Image.Quantize.FASTOCTREE) for picture in pictures)
    first.save(
        ROOT / "docs" / "demo.gif", save_all=True, append_images=rest, duration=delays, loop=0
    )


if __name__ == "__main__":
    main()
