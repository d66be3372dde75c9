"""show_page.py PART: prints a part of a piped page, for FileCheck."""

import sys
from pathlib import Path

from page import Page


def listing(page: Page, part: str) -> None:
    print(*page.unpacked("0")[part][0]["lines"], sep="\n")


def removals(page: Page) -> None:
    for function in page.functions():
        for event in (event for step in function.steps for event in step["removed"]):
            heir = function.producers.get(event.get("replacement"))
            fate = "deleted" if "replacement" not in event else "replaced by " + (
                "an argument" if heir is None else function.describe(heir))
            print(f"{function.name}: {function.describe(event['node'])}: {fate}, {event['cause']}",
                  event.get("trail", []), event.get("unusedAfter", ""))


def calls(page: Page) -> None:
    for function in page.functions():
        for node in function.nodes.values():
            if callee := node.get("callee"):
                name = page.index["names"].get(callee, {"short": callee})["short"]
                print(f"{function.name}: {node['operation']} {name}")


def promoted(page: Page) -> None:
    for function in page.functions():
        for access in function.data["promoted"]:
            producer = function.producers.get(access["value"])
            print(f"{function.name}: {access['kind']} {access['variable']}",
                  "at", access.get("place", ":none:").split(":")[-2], "is",
                  "an argument" if producer is None else function.describe(producer))


def remarks(page: Page) -> None:
    functions = list(page.functions())
    for remark in page.unpacked("remarks"):
        function = functions[remark["function"]]
        nodes = (f"{role}={function.describe(remark[role])}"
                 for role in ("node", "finalNode", "obstacle") if role in remark)
        print(f"{remark['hotness']:.3g} {function.name}: {remark['text']};", *nodes)
        for choice in remark.get("alternatives", []):
            print(f"  {choice['name']}: {choice['cost']:.3g}", "chosen" if choice["chosen"] else "")


def facts(page: Page) -> None:
    """Those after the last step."""
    for function in page.functions():
        surveys = function.insights["steps"]
        for table in ("values", "nodes"):
            rows = {key: row for survey in surveys for key, row in survey[table]}
            for key, row in rows.items():
                subject = (function.describe(key) if table == "nodes"
                           else "%" + function.values[key].get("name", ""))
                for topic, text in row:
                    print(f"{function.name}: {subject}: {topic}: {text}")
        for owner, index, frequency in surveys[-1]["regions"]:
            print(f"{function.name}: {function.describe(owner)}: region {index}: {frequency:.3g}")
        aliases = surveys[-1]["aliases"]
        accesses = [function.describe(node) for node in aliases["accesses"]]
        for i, row in enumerate(aliases["rows"]):
            for other, letter in zip(accesses[i + 1:], row):
                answer = aliases["answers"][ord(letter) - ord("A")]
                print(f"{function.name}: {accesses[i]}, {other}:",
                      f"{answer['verdict']}: {answer['why']}")


def texts(page: Page) -> None:
    """Writes those of each function's first, middle and last survey to the current folder."""
    for position, function in enumerate(page.functions()):
        surveys = function.insights["steps"]
        for survey in (surveys[0], surveys[len(surveys) // 2], surveys[-1]):
            for number, lines in enumerate(function.texts(survey)):
                path = Path(f"{position}-{survey['step']}-{number}.rvsdg")
                path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(part: str) -> None:
    page = Page(sys.stdin.read())
    if part in ("source", "output"):
        listing(page, part)
    else:
        parts = (removals, calls, promoted, remarks, facts, texts)
        {show.__name__: show for show in parts}[part](page)


if __name__ == "__main__":
    main(sys.argv[1])
