"""The page and the notebook views, in headless Chromium (on PATH, or named by WSD_TEST_CHROMIUM)."""

import os
import shutil

import pytest

import wsd

MARKUP = '</script><img src=x onerror="window.ran=1"><!--<script> {{ 7 * 7 }} &amp;'
TEXT = f"The geese swam in the river by the bank {MARKUP} of wet land and mud with money."
METHOD = "ppr-w2w"  # which hears every word, even on so small a graph
FLAGS = "gpu quic background-networking component-update sync"


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("WSD_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{flag}" for flag in FLAGS.split())]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def show(browser, tmp_path):
    """Open HTML, and fail if it logs an error, runs the text's script or asks for any other file."""
    page, trouble, file = browser.new_page(), [], tmp_path / "shown.html"
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda request: request.url != file.as_uri() and trouble.append(request.url))

    def show(html):
        file.write_text(html, "utf-8-sig")
        page.goto(file.as_uri())
        return page

    yield show
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
    assert not trouble
    page.close()


def text_of(page):
    page.evaluate("document.querySelectorAll('.wsd-text small').forEach((name) => name.remove())")
    return page.locator(".wsd-text").text_content()


def test_the_page_draws_the_selected_senses_paths(run, mini_store, tmp_path, show):
    run("explain", TEXT, "bank", "--method", METHOD, "--html", tmp_path / "why.html", store=mini_store)
    page = show((tmp_path / "why.html").read_text("utf-8"))
    assert page.locator(".wsd-target").inner_text().split() == ["bank", "bank.n.01"]
    for at, account in enumerate(wsd.load(mini_store, METHOD).explain(TEXT, "bank").candidates):
        card = page.locator(".wsd-candidate").nth(at)
        card.click()
        assert account.sense.definition in card.inner_text()
        votes = [vote for vote in account.votes if vote.share >= 0.0005]
        assert votes
        assert set(page.locator(".wsd-voter > span").all_inner_texts()) == {vote.text for vote in votes}
        phrases = {step.phrase for vote in votes for step in vote.path.steps}
        assert set(page.evaluate("edges.map((edge) => edge.label)")) == {"has the sense", *phrases}
        where = page.evaluate(
            "(id) => network.canvasToDOM(network.getPosition(id))", f"s{account.sense.synset}"
        )
        page.locator("#graph canvas").click(position=where)
        page.locator("#caption", has_text=account.sense.definition).wait_for(timeout=10_000)
    inked = "(c) => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.filter(Boolean).length"
    assert page.locator("#graph canvas").evaluate(inked) > 5000
    assert text_of(page) == TEXT


def test_markup_in_a_voting_token_stays_text(mini_store, show):
    tokens = [wsd.Token(MARKUP, "river", "n"), wsd.Token(f"{MARKUP}\udc80", "bank", "n")]
    page = show(wsd.load(mini_store, METHOD).explain(tokens, "bank").to_html())
    assert MARKUP in page.title()
    assert page.locator(".wsd-votes b").first.text_content() == MARKUP
    assert any(label.startswith(MARKUP) for label in page.evaluate("nodes.map((node) => node.label)"))


def test_a_word_without_context_has_a_page(mini_store, show):
    page = show(wsd.load(mini_store, METHOD).explain("bank", "bank").to_html())
    assert "No word" in page.locator("#caption").inner_text()


def test_results_display_themselves(mini_store, show):
    tagger = wsd.load(mini_store, METHOD)
    for result in tagger.tag(TEXT), tagger.explain(TEXT, "bank"):
        page = show(result._repr_html_())
        assert page.locator("script").count() == 0
        assert "the land beside a river" in page.locator(".wsd-word", has_text="bank").get_attribute("title")
        assert text_of(page) == TEXT


def test_a_long_text_is_shown_around_the_word(mini_store):
    tagger, text = (
        wsd.load(mini_store, METHOD),
        "Geese swim. " * 2000 + "The bank is wet. " + "Fish swim. " * 2000,
    )
    html = tagger.explain(text, "bank")._repr_html_()
    assert (html.count('class="wsd-word'), html.count('wsd-word wsd-target"')) == (300, 1)
    assert tagger.tag(text)._repr_html_().count('class="wsd-word') == 300
