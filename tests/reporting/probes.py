"""Ways to read a report as its user would."""

import base64
import html
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from benchwidgets.cli import main

CASES = Path(__file__).parents[1] / "tables" / "cases"


def printed_json(capsys, *arguments):
    assert main(["report", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def words(page):
    body = page.partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def figure_texts(page):
    pictures = re.findall('src="data:image/svg\\+xml;base64,([^"]*)"', page)
    trees = [ElementTree.fromstring(base64.b64decode(picture)) for picture in pictures]
    return [[text.text for text in tree.iterfind(".//{*}text")] for tree in trees]
