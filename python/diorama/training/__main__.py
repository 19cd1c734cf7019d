"""Usage: python -m diorama.training train|serve SETTINGS_AS_JSON"""

import json
import sys
from importlib import import_module

from .host import admit_torchvision, telling_refusals

if __name__ == "__main__":
    # Before anything imports transformers.
    admit_torchvision()
    job, settings = sys.argv[1:]
    with telling_refusals():
        import_module(f"diorama.training.{job}").main(json.loads(settings))
