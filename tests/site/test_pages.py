"""The site in headless Chromium, at a phone's width."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

RISK_12_8 = Fraction(
    14568277845007470255019580573449752479785, 17243333919248299960386978143072774258688
)
MARKUP = "</script><img src=x onerror=alert(1)> & <b>bold</b>"


def test_a_player_reads_12_against_8_and_shares_the_address(page, ours, requested):
    page.goto(ours)
    page.get_by_role("link", name="Winning a battle in Risk", exact=True).click()
    page.get_by_label("Attackers", exact=True).select_option("12")
    page.get_by_label("Defenders", exact=True).select_option("8")
    expect(page.locator("#answer")).to_have_text("84.49%")
    expect(page.locator("td.chosen")).to_have_text("84.49%")
    cell = page.locator("[aria-label=cell] rect").nth(11 * 100 + 7)
    marker = page.locator("rect.marker").first
    for axis in "xy":
        assert float(marker.get_attribute(axis)) == pytest.approx(
            float(cell.get_attribute(axis)) - 2
        )
    assert page.url.endswith("#/table/risk_battle?attackers=12&defenders=8")
    assert not [url for url in requested if "/exact/" in url]

    page.get_by_role("button", name="Fraction").click()
    expect(page.locator("#answer")).to_have_text(str(RISK_12_8))
    page.reload()
    expect(page.locator("#answer")).to_have_text(str(RISK_12_8))


def test_search_narrows_the_list(page, ours):
    page.goto(ours)
    page.get_by_role("searchbox").fill("kingdom TURN")
    expect(page.locator(".games h2")).to_have_text(["Kingdom Come: Deliverance II"])
    page.get_by_role("searchbox").fill("zzzz")
    expect(page.get_by_role("status")).to_contain_text("No table matches")


def test_a_key_offers_only_what_the_earlier_keys_allow(page, ours):
    page.goto(f"{ours}#/table/dice_sum?sides=6&dice=3&total=18")
    expect(page.locator("#answer")).to_have_text("0.46%")
    page.get_by_label("Dice", exact=True).select_option("2")
    expect(page.locator("#key-total option")).to_have_text([str(n) for n in range(2, 13)])
    expect(page.locator("#answer")).to_have_text("2.78%")


def test_a_click_on_the_grid_or_the_chart_picks_a_row(page, ours):
    page.goto(f"{ours}#/table/dice_sum?sides=6&dice=2&total=2")
    page.get_by_role("cell", name="58.33%").first.click()
    assert page.url.endswith("total=7&show-column=p_at_least")
    page.goto(f"{ours}#/table/fate_roll?total=4")
    page.locator("[aria-label=bar] rect").nth(4).click(delay=100)
    expect(page.locator("#answer")).to_have_text("23.46%")
    page.goto(f"{ours}#/table/deadlands_roll")
    cells = page.locator("[aria-label=cell] rect")
    for cell, dice in [(cells.first, "1"), (cells.last, "10")]:
        cell.click(delay=100)
        expect(page.locator("#key-dice")).to_have_value(dice)


def test_every_table_draws_and_fits_a_phone(page, ours):
    page.goto(ours)
    page.wait_for_selector(".games")
    faults = page.evaluate("""async () => {
        const faults = [];
        for (const { name } of (await load("index")).tables) {
            history.replaceState(null, "", tableAddress(name));
            await route();
            const answer = document.getElementById("answer").textContent;
            const isWide = document.documentElement.scrollWidth > innerWidth;
            if (isWide || /^$|NaN|undefined/.test(answer)) faults.push(name);
        }
        return faults;
    }""")
    assert faults == []


def test_compare_draws_a_curve_for_each_chosen_system(page, ours):
    page.goto(f"{ours}#/compare")
    curves = page.locator("[aria-label=line] path")
    expect(curves).to_have_count(7)
    expect(page.get_by_role("row", name="GURPS")).to_contain_text("50.00%")
    page.get_by_role("checkbox", name="GURPS").uncheck()
    page.reload()
    expect(curves).to_have_count(6)


def test_an_erratum_leads_to_its_cell(page, ours):
    page.goto(f"{ours}#/errata")
    erratum = page.locator("article", has_text="271/1600")
    expect(erratum).to_contain_text("17.0%")
    erratum.locator("h2 a").click()
    expect(page.locator("#answer")).to_have_text("16.94%")


def test_text_from_a_spec_stays_text(page, theirs):
    page.goto(theirs)
    expect(page.locator("nav a")).to_have_text(["Tables", "Errata"])
    expect(page.locator(".games h2")).to_have_text(["My Game", "Other tables"])
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#answer")).to_have_text("66.67%")
    expect(page.locator("details pre")).to_contain_text("P(d6 > 6 * share)")
    expect(page.locator("main").locator("img, b, i, u, s, script")).to_have_count(0)
    expect(page.get_by_text("A script")).to_be_visible()
    expect(page.locator("li a")).to_have_text(["<b>The</b> book"])


@pytest.mark.parametrize(
    ("column", "text"),
    [
        ("p_rare", "<0.01%"),
        ("p_likely", ">99.99%"),
        ("p_sure", "100%"),
        ("big", "9,007,199,254,740,993"),
    ],
)
def test_values_that_a_double_cannot_hold(page, theirs, column, text):
    page.goto(f"{theirs}#/table/extremes?show-column={column}")
    expect(page.locator("#answer")).to_have_text(text)


def test_the_sql_gives_the_view(page, ours, cli, request):
    page.goto(f"{ours}#/table/blades_action?dice=1&show-as=fraction")
    expect(page.locator("pre.sql")).to_contain_text("WHERE")
    expect(page.locator("tbody th")).to_have_text(["bad", "partial", "full", "critical"])
    query, out = page.inner_text("pre.sql"), request.config.rootpath / "outputs"
    rows = cli("sql", query, "--out", out, "--format", "csv").out.splitlines()
    assert rows[1:] == ["bad,1/2,1", "critical,0,0", "full,1/6,1/6", "partial,1/3,1/2"]
