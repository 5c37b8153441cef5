"""Print the oldest versions that pyproject.toml allows, as constraints for pip."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"]:
    name, oldest = re.findall(r"([\w-]+)>=([\d.]+)", requirement)[0]
    print(f"{name}=={oldest}")
