#!/usr/bin/env python3
"""render-pages.py DOCS_DIRECTORY: prints the manual's help pages as a GtkBuilder file.

Each heading, paragraph, list item and table cell is one translatable label. Images are left out,
and a link becomes its text."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

PAGES = ["tutorial", "reference/aut", "reference/dot", "reference/plantuml",
         "reference/plantuml-data", "reference/mermaid",
         "reference/lotos", "reference/expressions", "reference/mpil"]
CODE_SPAN = r"`([^`]*)`"


def convert_to_markup(text: str) -> str:
    """Returns the Pango markup for inline Markdown."""
    parts = re.split(CODE_SPAN, escape(" ".join(text.split())))
    prose = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", "\0".join(parts[::2]))
    prose = re.sub(r"\*(.+?)\*", r"<i>\1</i>", re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", prose))
    spans = iter(parts[1::2])
    return re.sub("\0", lambda _: f"<tt>{next(spans)}</tt>", prose)


def render_properties(**properties: object) -> str:
    return "".join(f'<property name="{name}">{escape(str(value))}</property>'
                   for name, value in properties.items())


def render_child(widget_class: str, body: str, css_class: str = "", **properties: object) -> str:
    style = f'<style><class name="{css_class}"/></style>' if css_class else ""
    return (f'<child><object class="{widget_class}">{render_properties(**properties)}{style}'
            f"{body}</object></child>\n")


def render_label(text: str, css_class: str = "", layout: str = "", **properties: object) -> str:
    has_words = re.search("[A-Za-z]", re.sub(CODE_SPAN, "", text))
    label = (f'<property name="label" translatable="{"yes" if has_words else "no"}">'
             f"{escape(convert_to_markup(text))}</property>")
    return render_child("GtkLabel", label + layout, css_class, use_markup=True, wrap=True,
                        xalign=0, yalign=0, **properties)


def render_table(lines: list[str]) -> str:
    cells = []
    for row, line in enumerate([lines[0], *lines[2:]]):
        for column, cell in enumerate(re.split(r"(?<!\\)\|", line)[1:-1]):
            layout = f"<layout>{render_properties(row=row, column=column)}</layout>"
            cells.append(render_label(cell.replace("\\|", "|"), "" if row else "heading", layout,
                                      max_width_chars=32, hexpand=True))
    return render_child("GtkGrid", "".join(cells), "help-table")


def render_list(block: str) -> str:
    cells = []
    for row, item in enumerate(re.split(r"^\d+\. ", block, flags=re.M)[1:]):
        for column, text in enumerate([f"{row + 1}.", item]):
            layout = f"<layout>{render_properties(row=row, column=column)}</layout>"
            cells.append(render_label(text, layout=layout))
    return render_child("GtkGrid", "".join(cells), row_spacing=6, column_spacing=6)


def render_code(code: str) -> str:
    return render_child("GtkLabel", "", "help-code", label=code, selectable=True, can_focus=False,
                        wrap=True, xalign=0)


def render_blocks(markdown: str) -> Iterator[str]:
    for block in re.findall(r"^```.*?^```$|^[^\n].*?(?=\n\n|\n?\Z)", markdown, re.M | re.S):
        lines = block.splitlines()
        if block.startswith("```"):
            yield render_code("\n".join(lines[1:-1]))
        elif block.startswith("    "):
            yield render_child("GtkBox", render_label(block), "help-code")
        elif heading := re.match("(#+) (.*)", block):
            yield render_label(heading[2], "title-2" if heading[1] == "#" else "title-4")
        elif block.startswith("|"):
            yield render_table(lines)
        elif block.startswith("1. "):
            yield render_list(block)
        elif not block.startswith("!["):
            yield render_label(block)


def render_page(path: Path) -> str:
    markdown = path.read_text(encoding="utf-8")
    title = escape(markdown.splitlines()[0].removeprefix("# "))
    content = render_child("GtkBox", "".join(render_blocks(markdown)), "help-page",
                           orientation="vertical")
    clamp = render_child("AdwClamp", content, maximum_size=760, tightening_threshold=760)
    body = (f'<property name="title" translatable="yes">{title}</property>'
            '<property name="child"><object class="GtkScrolledWindow">'
            f'{render_properties(hscrollbar_policy="never", focusable=True)}{clamp}'
            "</object></property>")
    return render_child("GtkStackPage", body, name=path.stem)


def main() -> None:
    pages = "".join(render_page(Path(sys.argv[1], f"{name}.md")) for name in PAGES)
    document = ('<?xml version="1.0" encoding="UTF-8"?>\n<interface domain="everest">\n'
                f'<object class="GtkStack" id="pages">\n{pages}</object>\n</interface>\n')
    sys.stdout.buffer.write(document.encode())


main()
