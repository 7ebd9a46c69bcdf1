"""All that a phone can say. None of it is an order: it points at the map, or at a button that it was sent."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

_Name = Annotated[str, Field(max_length=200)]
_Coordinate = Annotated[float, Field(ge=-4096, le=4096)]
_Pixels = Annotated[int, Field(ge=64, le=1280)]


class _Numbered(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    n: Annotated[int, Field(ge=1, lt=2**53)]
    """One more than the phone's last. A number that has been heard is not carried out again."""


class ButtonPress(_Numbered):
    """Press a button, with the words or the faces of dice that it asked for."""

    do: Literal["press"]
    id: _Name
    moment: _Name
    """The moment that the phone was showing."""
    words: _Name = ""
    faces: Annotated[tuple[Annotated[int, Field(ge=-1, le=1000)], ...], Field(max_length=200)] = ()


class Tap(_Numbered):
    """Show what would be done at a point of the board, or do it if that is what the phone was showing."""

    do: Literal["tap"]
    at: tuple[_Coordinate, _Coordinate]
    shown: _Name = ""
    """The button that confirms the choice on show."""
    moment: _Name


class Point(_Numbered):
    """Ping a point of the board, or put it in the middle of the phone's map."""

    do: Literal["ping", "pan"]
    at: tuple[_Coordinate, _Coordinate]


class MapSize(_Numbered):
    """The size that the map's picture should have, in its own pixels."""

    do: Literal["frame"]
    width: _Pixels
    height: _Pixels
    square: Annotated[int, Field(ge=16, le=160)]


Request = ButtonPress | Tap | Point | MapSize
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])


def read_request(text: str | bytes) -> Request:
    """Raises ValueError."""
    return _REQUEST.validate_json(text)
