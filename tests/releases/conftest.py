import sys
from pathlib import Path

# For `fingerprints`.
sys.path.insert(0, str(Path(__file__).parent))
