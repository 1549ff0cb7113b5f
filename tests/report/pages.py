"""Reads the pages: their data as it is embedded, and what a browser shows."""

import json
import re


def embedded(html):
    return json.loads(re.search('id="data">(.*)</script>', html)[1])


def column(table, name):
    values = table[name]["values"]
    return [values[place] for place in table[name]["places"]] if "places" in table[name] else values


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def rows(page, section):
    return page.locator(f"{section} tbody tr").evaluate_all(
        "rows => rows.map(r => [...r.cells].map(c => c.textContent))"
    )


def overflowing(page):
    """What scrolls sideways, but for a matrix."""
    scrollers = page.locator("html, .scrolls:not(:has(.matrix)), dialog > div")
    return scrollers.evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.outerHTML.slice(0, 200))"
    )
