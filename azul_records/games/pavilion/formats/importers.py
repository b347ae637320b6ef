"""The logs of Summer Pavilion that can be read."""

from azul_records.sources.importing import Formats

FORMATS = Formats({"bga-pavilion": f"{__package__}.bga"})
