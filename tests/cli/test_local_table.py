"""The local table in Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.browser
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def local_table(folder, width, height):
    with (
        subprocess.Popen(
            [sys.executable, "-m", "bot", "demo", "--no-browser"],
            cwd=folder,
            env=os.environ | {"DATABASE_PATH": str(folder / "yahtzee.db"), "DOUBLE_CLICK_MS": "0"},
            stdout=subprocess.PIPE,
            text=True,
        ) as demo,
        sync_playwright() as playwright,
    ):
        try:
            url = next(
                found[0] for line in demo.stdout if (found := re.search(r"http://127\S+", line))
            )
            chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
            page = browser.new_page(viewport={"width": width, "height": height})
            expect.set_options(timeout=20_000)
            page.goto(url)
            yield page
        finally:
            demo.terminate()
    assert demo.returncode == 0


def settled(page):
    page.wait_for_function("() => window.simcordPreview?.ready")
    return page


def view_as(page, name):
    settled(page).select_option("#viewer-picker", label=name)
    page.wait_for_timeout(300)


def press(page, name):
    settled(page).get_by_role("button", name=name).last.click()


@pytest.mark.parametrize("size", [(1280, 800), (375, 667)], ids=["desktop", "phone"])
def test_a_turn_is_played_with_dice_and_menu_in_view(tmp_path, strategies_folder, size):
    (tmp_path / "strategies").symlink_to(strategies_folder)
    with local_table(tmp_path, *size) as page:
        timeline = page.locator("#channel-timeline")
        dice = page.locator(".component-row").first.locator("button")
        menu = page.get_by_role("combobox", name=re.compile("score…"))

        def expect_controls_in_view():
            expect(settled(page).locator(".attachment-image")).to_be_visible()
            expect(dice).to_have_count(5)
            for control in (*dice.all(), menu):
                expect(control).to_be_in_viewport(ratio=0.95)
            assert len({die.bounding_box()["y"] for die in dice.all()}) == 1

        view_as(page, "Blue")
        press(page, "Join")
        expect(timeline).to_contain_text("Blue · 3 seats free")
        view_as(page, "Red")
        press(page, "Start")
        expect(timeline).to_contain_text("Round 1 of 13")
        expect_controls_in_view()
        first = menu.get_attribute("aria-label").split(":")[0]
        second = "Blue" if first == "Red" else "Red"

        dice.first.click()
        press(page, "Roll 4 · 2 left")
        expect(timeline).to_contain_text("Roll 4 · 1 left")
        settled(page)
        menu.click()
        page.get_by_role("option", name="Chance").click()
        expect(timeline).to_contain_text(f"{first}: ")
        expect(page.locator("#viewer-picker option:checked")).to_have_text(second)
        expect_controls_in_view()

    with local_table(tmp_path, *size) as page:
        expect(page.locator("#channel-timeline")).to_contain_text(f"{first}: ")
        expect(page.locator("#viewer-picker option:checked")).to_have_text(second)
    assert not (tmp_path / "yahtzee.db").exists()


def score(page):
    """Take the top row of the menu. The page drops a pick that comes while it redraws."""
    timeline, menu = (
        page.locator("#channel-timeline"),
        page.get_by_role("combobox", name=re.compile("score…")),
    )
    before = page.locator(".attachment-image").last.get_attribute("alt")
    for _ in range(10):
        with suppress(PlaywrightError, AssertionError):
            settled(page)
            menu.click(timeout=2000)
            page.locator("[role=listbox]:visible [role=option]").first.click(timeout=1000)
            expect(page.locator(".attachment-image").last).not_to_have_attribute(
                "alt", before, timeout=2000
            )
            return
    raise AssertionError(timeline.inner_text())


def height(page):
    picture = settled(page).locator(".attachment-image").last
    expect(picture).to_have_js_property("complete", True)
    board = page.locator("#channel-message-list > :has(.attachment-image)")  # a cheer may follow
    return board.last.bounding_box()["height"]


def test_a_board_and_a_result_of_five_fit_a_phone(tmp_path, strategies_folder):
    (tmp_path / "strategies").symlink_to(strategies_folder)
    with local_table(tmp_path, 390, 844) as page:
        timeline, heights = page.locator("#channel-timeline"), []
        for name in ("Blue", "Green", "Yellow", "Purple"):
            view_as(page, name)
            press(page, "Join")
            expect(timeline).to_contain_text(f"\xa0{name}")
        view_as(page, "Red")
        press(page, "Start")
        for turn in range(65):
            expect(timeline).to_contain_text(f"Round {turn // 5 + 1} of 13")
            heights.append(height(page))
            if turn in (1, 7):
                for left in ("2 left", "1 left"):
                    press(page, left)
                    expect(timeline).not_to_contain_text(left)
                    heights.append(height(page))
            score(page)
        expect(timeline).to_contain_text("Rematch")
        heights.append(height(page))
        print(f"boards up to {max(heights[:-1]):.0f} px, result {heights[-1]:.0f} px")
        assert 400 < min(heights) <= max(heights) < 600, heights
