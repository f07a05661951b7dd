"""A real Chromium on the chat page. Every test also fails on a script error or an outside call."""

import asyncio
import shutil

import pytest
from playwright.async_api import async_playwright, expect

LAPTOP = (1280, 720)
PHONE = (390, 844)
TOUCH = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# With none on the PATH, Playwright uses its own or says how to install it.
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
# The same engine without a window around each page, which opens in under half the time.
SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
PATIENCE_SECONDS = 15
# Looks at every frame, where Playwright's own waits back off to a second.
UNTIL_READY = """async () => {
    const has = (selector) => document.querySelector(selector);
    while (!has(".entry.open") || has("[aria-disabled=true]:not(.map *), #unsent > *")) {
        await new Promise(requestAnimationFrame);
    }
}"""
TAP_ON_SIGHT = """(selector) => new MutationObserver((_, observer) => {
    const target = document.querySelector(selector);
    if (!target) return;
    observer.disconnect();
    target.click();
}).observe(document.body, { childList: true, subtree: true })"""
# The page ignores presses for up to half a second after each, which would be most of a test's time.
HURRY = """{
    const wait = setTimeout;
    window.setTimeout = (task, ms, ...rest) => wait(task, ms <= 500 ? ms / 10 : ms, ...rest);
}"""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


class Chat:
    """One tab, and what a person does in it."""

    def __init__(self, page):
        self.page = page
        self.prompt = page.locator(".entry.open")
        self.progress = self.prompt.locator(".progress")
        self.tiles = self.prompt.locator(".tile")
        self.cards = self.prompt.locator(".cards > li")
        self.aside = page.locator(".aside").last
        self.aside_cards = self.aside.locator(".cards > li")
        self.sheet = page.get_by_role("dialog")
        self.dock = page.locator("#dock")
        self.log = page.locator("#log")
        self.own_messages = page.locator("#log .own bdi")
        self.text_box = page.get_by_role("textbox", name="Message")
        self.connection = page.get_by_role("status")
        self.problem = page.get_by_role("alert")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def ready(self):
        """Waits until a prompt is open, nothing is on its way, and presses count."""
        await asyncio.wait_for(self.page.evaluate(UNTIL_READY), PATIENCE_SECONDS)

    async def press(self, name):
        await self.button(name).first.click()
        await self.ready()

    async def choose_from_menu(self, name):
        await self.button("Menu").click()
        await self.page.get_by_role("navigation").get_by_role("button", name=name).click()
        await self.ready()

    async def say(self, text):
        await self.text_box.fill(text)
        await self.text_box.press("Enter")
        await self.ready()

    async def tap_the_moment_it_appears(self, selector):
        """The worst second half of a double tap: it lands on the reply as that is drawn."""
        await self.page.evaluate(TAP_ON_SIGHT, selector)

    async def expect_question(self, number):
        await expect(self.progress).to_contain_text(f"Question {number}")

    async def card_titles(self):
        return await self.cards.locator(".title").all_text_contents()

    async def stored(self, path):
        """What the server holds for this person."""
        token = await self.page.evaluate("localStorage.getItem('rather.token')")
        headers = {"Authorization": f"Bearer {token}"}
        return await (await self.page.request.get(self.page.url + path, headers=headers)).json()

    async def invitation_link(self):
        return await self.log.get_by_label("Invitation link").last.input_value()

    async def scrolls_sideways(self):
        return await self.page.evaluate(
            "[...document.querySelectorAll('html, main')].some(n => n.scrollWidth > n.clientWidth)"
        )

    async def expect_whole_question_in_view(self):
        for part in await self.prompt.locator("h2, .tile, .answer, .chip").all():
            await expect(part).to_be_in_viewport(ratio=0.99)

    async def expect_whole_list_in_view(self):
        await expect(self.cards).to_have_count(6)
        for part in [self.prompt.locator("h2"), *await self.cards.all(), self.button("More")]:
            await expect(part).to_be_in_viewport(ratio=0.99)
        last, more = await self.cards.last.bounding_box(), await self.button("More").bounding_box()
        assert last["y"] + last["height"] <= more["y"]


@pytest.fixture(scope="session")
async def browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=SHELL)


@pytest.fixture
async def open_chat(browser, server):
    contexts, faults = [], []

    def watch_console(message):
        # Chromium logs each failed request, and some tests make requests fail.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def watch_response(response):
        if "/static/" in response.url and response.status >= 400:
            faults.append(f"{response.status} for {response.url}")

    async def open_chat(
        *, url=server.url, size=LAPTOP, beside=None, pictures=None, hurry=True, **options
    ):
        site = url.partition("#")[0]

        def watch_request(request):
            if not request.url.removeprefix("blob:").startswith((site, pictures or site)):
                faults.append(f"outside request to {request.url}")

        if beside:
            page = await beside.page.context.new_page()
        else:
            viewport = {"width": size[0], "height": size[1]}
            contexts.append(await browser.new_context(viewport=viewport, **options))
            page = await contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", watch_console)
        page.on("request", watch_request)
        page.on("response", watch_response)
        if hurry:
            await page.add_init_script(HURRY)
        await page.goto(url)
        chat = Chat(page)
        await chat.ready()
        return chat

    yield open_chat
    for context in contexts:
        await context.close()
    assert faults == []


@pytest.fixture
async def chat(open_chat):
    return await open_chat()


@pytest.fixture
async def listed(chat):
    """A chat that has reached its six recommendations."""
    await chat.press("Show me now")
    await expect(chat.cards).to_have_count(6)
    return chat
