import sys
from pathlib import Path

# For `validating`, which the tests here share.
sys.path.insert(0, str(Path(__file__).parent))
