from io import BytesIO

from PIL import Image

from tests.ui.driver import Hand
from vtt.ui.dialogs.crop_dialog import CropDialog


def test_the_ring_is_zoomed_and_dragged_to_a_face_in_the_corner(app, tmp_path):
    picture, worn = Image.new("RGB", (100, 200), "blue"), []
    picture.paste("red", (50, 150, 100, 200))
    picture.save(tmp_path / "group.png")
    app.window.open(CropDialog(tmp_path / "group.png", worn.append))
    hand = Hand(app)
    hand.click("Zoom in")
    area = next(spot.rect for spot in hand.window.spots if spot.label == "Picture")
    hand.move(area.center)
    hand.wheel(5)
    hand.drag(area.move(5, 5).topleft, area.center, area.bottomright)
    hand.click("Use it")
    face = Image.open(BytesIO(worn[0]))
    (least_red, _), _, (_, most_blue) = face.getextrema()
    assert face.size == (43, 43) and least_red > 200 and most_blue < 50
