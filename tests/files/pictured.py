"""The smallest picture that will do."""

from io import BytesIO

from PIL import Image


def png(colour):
    out = BytesIO()
    Image.new("RGB", (4, 4), colour).save(out, "PNG")
    return out.getvalue()
