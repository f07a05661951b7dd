"""The chat inside another site's page, framed as docs/operate/deploying.md says."""

from contextlib import AsyncExitStack

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import Error, expect

from tests.end_to_end.browser.conftest import CHROMIUM, Chat

FRAME = """<!doctype html><iframe src="{}/" title="Recommendations" width="420" height="720"
allow="geolocation; clipboard-write"></iframe>"""


@pytest.fixture(scope="module")
async def shops(start_server):
    """A listed site and an unlisted one. By their host's name, both are third parties to Rather."""

    async def show_page(_request):
        return web.Response(text=FRAME.format(server.url), content_type="text/html")

    async with AsyncExitStack() as stack:
        origins = {}
        for name in ("listed", "unlisted"):
            app = web.Application()
            app.router.add_get("/", show_page)
            site = await stack.enter_async_context(TestServer(app))
            origins[name] = f"http://localhost:{site.port}"
        server = start_server(RATHER_EMBED_ORIGINS=origins["listed"])
        yield origins


@pytest.fixture
async def page(browser):
    async with await browser.new_context() as context:
        yield await context.new_page()


@pytest.fixture(scope="module")
async def browser(browser):
    """The whole of Chromium, for the shell denies no frame its storage."""
    async with await browser.browser_type.launch(executable_path=CHROMIUM) as whole:
        yield whole


async def framed_chat(page, url):
    await page.goto(url)
    chat = Chat(page.frames[1])
    await chat.ready()
    return chat


async def test_a_listed_site_keeps_the_conversation_through_a_reload(shops, browser):
    # Playwright turns off the storage that Chromium gives a frame for each site around it.
    as_shipped = {"executable_path": CHROMIUM, "args": ["--disable-features="]}
    async with await browser.browser_type.launch(**as_shipped) as usual:
        page = await usual.new_page()
        await (await framed_chat(page, shops["listed"])).press("Left")
        await (await framed_chat(page, shops["listed"])).expect_question(2)


async def test_a_frame_that_is_denied_storage_still_leads_to_a_list(shops, page):
    chat = await framed_chat(page, shops["listed"])
    with pytest.raises(Error, match="Access is denied"):
        await chat.page.evaluate("localStorage")
    await chat.press("Left")
    await chat.press("Show me now")
    await expect(chat.cards).to_have_count(6)
    assert not await chat.scrolls_sideways()


async def test_any_other_site_is_refused(shops, page):
    async with page.expect_console_message(lambda said: "frame-ancestors" in said.text):
        await page.goto(shops["unlisted"])
    await expect(Chat(page.frames[1]).text_box).to_have_count(0)
