"""What a report's page holds, read back from its HTML."""

import re
from html import unescape
from typing import NamedTuple
from xml.etree import ElementTree

import azul_records as azul


def page_for(source, folder, **options):
    azul.report(source, folder / "report.html", **options)
    return (folder / "report.html").read_text("utf-8")


def words_of(html):
    return unescape(re.sub(r"(?s)<style>.*?</style>|<pre.*?</pre>|<[^>]*>", " ", html))


def number(text):
    return float(text.replace("−", "-").replace(",", "").split()[0].rstrip("%"))


class Span(NamedTuple):
    """Where a mark starts and ends, from left to right for a whisker, and from zero for a bar."""

    start: float
    end: float


class Section:
    def __init__(self, html):
        self.html = html
        self.verdict = self.text('<b class="verdict[^>]*>(.*?)</b>')
        self.answer = self.text('<p class="answer">(?:<b.*?</b>)?(.*?)</p>').strip()
        self.whose = self.text('whose">(.*?)<')
        drawn = re.search("(?s)<svg.*?</svg>", html)
        self.svg = ElementTree.fromstring(drawn[0] if drawn else "<svg/>")

    def text(self, pattern):
        found = re.search(f"(?s){pattern}", self.html)
        return unescape(found[1]) if found else ""

    def recipe(self, part):
        return self.text(f'<pre class="{part}">(.*?)</pre>')

    def marks(self, kind):
        return self.svg.findall(f".//g[@class='{kind}']")

    def texts(self, kind):
        return [" ".join(text.text for text in mark.iter("text")).strip() for mark in self.marks(kind)]

    @property
    def chart(self):
        """The values that are written beside each label."""
        labels = self.texts("label")
        values = self.texts("value")
        size = len(values) // len(labels)
        return {label: values[place * size : (place + 1) * size] for place, label in enumerate(labels)}

    def spans(self, kind):
        paths = [mark.find("path").get("d").split() for mark in self.marks(kind)]
        return [Span(float(path[1]), float(path[4])) for path in paths]

    @property
    def dots(self):
        return [float(use.get("x")) for mark in self.marks("dot") for use in mark.iter("use")]

    @property
    def tables(self):
        """Each table's rows, as lists of cells."""
        tables = re.findall("(?s)<tbody>(.*?)</tbody>", self.html)
        rows = [re.findall("(?s)<tr>(.*?)</tr>", table) for table in tables]
        return [[list(map(unescape, re.findall("<t[hd][^>]*>(.*?)</t", row))) for row in table] for table in rows]


def sections_of(page):
    """Returns the questions by id, and the single games by number."""
    page = re.sub("srcdoc='[^']*'", "", page)
    found = re.findall('(?s)<section(?: id="([^"]*)")?>(.*?)</section>', page)
    return {name or place: Section(html) for place, (name, html) in enumerate(found) if "<h4>" in html}


def questions_of(page):
    return {name: section for name, section in sections_of(page).items() if isinstance(name, str)}
