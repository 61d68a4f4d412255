"""Derives the library's public interface from the headers of jobs/ and report/.

public-api.py SOURCE_DIRECTORY headers   lists them, and all headers that they include
public-api.py SOURCE_DIRECTORY symbols   writes a linker version script for what those declare
"""

import re
import sys
from pathlib import Path


def find_public_headers(source_directory: Path) -> list[Path]:
    pending = [*source_directory.glob("jobs/*.h"), *source_directory.glob("report/*.h")]
    headers: set[Path] = set()
    while pending:
        header = pending.pop()
        if header not in headers:
            headers.add(header)
            includes = re.findall(r'^#include "(.+)"', header.read_text("utf-8"), re.MULTILINE)
            pending += [source_directory / include for include in includes]
    return sorted(headers)


def format_version_script(headers: list[Path]) -> str:
    text = "".join(header.read_text("utf-8") for header in headers)
    code = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    symbols = sorted(set(re.findall(r"\beverest_\w+", code)))
    return "{\nglobal:\n" + "".join(f"  {symbol};\n" for symbol in symbols) + "local: *;\n};"


def main() -> None:
    source_directory = Path(sys.argv[1])
    headers = find_public_headers(source_directory)
    if sys.argv[2] == "headers":
        print(*(header.relative_to(source_directory) for header in headers), sep="\n")
    else:
        print(format_version_script(headers))


if __name__ == "__main__":
    main()
