"""Checks that every call which suited the released package still suits this one.

scripts/release-check.sh runs it, with the folder of the release's source as its argument.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path("crates/python/python/sprague")
# These modules are namespaces of their own. The others share that of the package.
PUBLIC_MODULES = {"chance", "oeis", "plot"}


def exported(module: Path) -> list[str]:
    for node in ast.parse(module.read_text()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return list(ast.literal_eval(node.value))
    return []


def signatures(root: Path) -> Iterator[tuple[str, ast.arguments]]:
    """Each public function and method, by its dotted name."""
    for module in sorted((root / PACKAGE).glob("*.py")):
        is_public = module.stem in PUBLIC_MODULES
        names = exported(module if is_public else module.with_name("__init__.py"))
        prefix = f"{module.stem}." if is_public else ""
        for node in ast.parse(module.read_text()).body:
            if isinstance(node, ast.FunctionDef) and node.name in names:
                yield prefix + node.name, node.args
            elif isinstance(node, ast.ClassDef) and node.name in names:
                methods = (one for one in node.body if isinstance(one, ast.FunctionDef))
                for method in methods:
                    # A property has no signature, and may become a plain attribute.
                    if not method.name.startswith("_") and not method.decorator_list:
                        yield f"{prefix}{node.name}.{method.name}", method.args


def keeps(old: ast.arguments, new: ast.arguments) -> bool:
    def required(call: ast.arguments) -> set[str]:
        keywords = zip(call.kwonlyargs, call.kw_defaults, strict=True)
        positional = call.args[: len(call.args) - len(call.defaults)]
        return {one.arg for one in positional} | {one.arg for one, usual in keywords if not usual}

    old_places, new_places = ([one.arg for one in call.args] for call in (old, new))
    new_names = {*new_places, *(one.arg for one in new.kwonlyargs)}
    return (
        new_places[: len(old_places)] == old_places
        and all(one.arg in new_names for one in old.kwonlyargs)
        and required(new) <= required(old)
        and (new.kwarg is not None or old.kwarg is None)
    )


def main() -> None:
    released, current = dict(signatures(Path(sys.argv[1]))), dict(signatures(Path()))
    broken = [n for n, old in released.items() if n not in current or not keeps(old, current[n])]
    if broken or not released:
        sys.exit(f"these Python signatures are not kept: {', '.join(broken)}")
    print(f"{len(released)} Python signatures are kept")


if __name__ == "__main__":
    main()
