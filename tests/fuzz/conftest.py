import sys
from pathlib import Path

# The soak's modules are scripts, which find each other as neighbours.
sys.path.append(str(Path(__file__).parents[2] / "scripts"))
