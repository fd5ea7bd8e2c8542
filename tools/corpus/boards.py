"""Draws one board, and says what is on it."""

from dataclasses import dataclass, field

from PIL import ImageDraw

from . import deal, marks, sprites, stage
from .art import Art, Picture
from .deal import STONE, UNPAIRED, Board
from .paint import BLACK, WHITE, Dice, fitted, mix, put, washed
from .stage import Cell, Stage
from .tiles import Style


@dataclass
class Scene:
    """A screen, with a board that llk should read unless `board` is empty."""

    stage: Stage
    rules: str
    traits: list[str]
    board: Board = field(default_factory=dict)
    # Tiles that wear a mark or lie partly under something.
    marked: set[Cell] = field(default_factory=set)


def set_table(dice: Dice, art: Art, theme: str, size: tuple[int, int], kinds: int) -> tuple[Stage, Style]:
    table = stage.build(dice, art, *size, is_calm=theme in ("glyphs", "ink", "colours"))
    chosen, ground = sprites.choose(dice, art, theme, kinds), table.ground()
    if theme == "colours":
        # No game has a colour that cannot be told from its background.
        chosen.drawings = sprites.distinct([washed(chosen.drawings[0], ground, 1), *chosen.drawings], 99)[1:]
    style = Style(dice, chosen, table.pitch, ground)
    while theme in sprites.LOOSE and not style.stands_out():
        style = Style(dice, chosen, table.pitch, ground)
    return table, style


def lay(table: Stage, style: Style, faces: dict[Cell, Picture]) -> None:
    """Lays the tiles in the order in which each hides the sides of the one before."""
    tiles = {id(face): face for face in faces.values()}
    tiles = {key: style.mounted(face) for key, face in tiles.items()}
    for cell in sorted(faces, key=lambda cell: (cell[0], cell[1] if style.depth[0] > 0 else -cell[1])):
        put(table.picture, tiles[id(faces[cell])], *table.centre(cell))


def mark_cells(dice: Dice, table: Stage, style: Style, sort: str) -> None:
    """Draws the cells themselves, as slots, a chequerboard or lines."""
    slot, pen = style.slot(dice), ImageDraw.Draw(table.picture, "RGBA")
    shade = (*(BLACK if sum(table.ground()) > 380 else WHITE), dice.randint(6, 28))
    for cell in table.cells():
        (x, y), (width, height) = table.centre(cell), table.pitch
        box = (round(x - width / 2), round(y - height / 2), round(x + width / 2) - 1, round(y + height / 2) - 1)
        if sort == "slots":
            put(table.picture, slot, x, y)
        elif sort == "chequers" and sum(cell) % 2:
            pen.rectangle(box, shade)
        elif sort == "lines":
            pen.rectangle(box, None, (*shade[:3], 3 * shade[3]) if shade[3] % 3 else BLACK)


def link_board(dice: Dice, art: Art) -> Scene:
    theme = dice.weighted(sprites.THEMES)
    short = round(dice.scale(4, 10.4))
    size = dice.sample([short, min(19, short + dice.randint(0, short))], 2)
    kinds = dice.randint(5, 12) if theme == "colours" else round(dice.scale(6, 42))
    table, style = set_table(dice, art, theme, (size[0], size[1]), kinds + 8)
    kinds = min(kinds, len(style.sprites.drawings), sprites.SUITED if theme == "mahjong" else kinds)
    board = deal.link_deal(dice, deal.layout(dice, *size), kinds)
    cell_marks = dice.weighted({"none": 15, "slots": 3, "chequers": 1, "lines": 1})
    mark_cells(dice, table, style, cell_marks)

    plain = {kind: style.face(art, kind - 1) for kind in set(board.values()) if kind > 0}
    plain[STONE] = style.stone(dice, art)
    spare = list(range(kinds, len(style.sprites.drawings)))
    faces = {}
    for cell, value in list(board.items()):
        if value != UNPAIRED:
            faces[cell] = plain[value]
        elif spare:
            faces[cell] = style.face(art, spare.pop())
        else:
            del board[cell]
    scene = Scene(table, "link", [theme, style.frame, cell_marks], board)
    mark_tiles(dice, art, scene, style, faces)
    scene.board = deal.without_lone_tiles(board)
    scene.traits += ["stones"] * (STONE in board.values()) + ["few"] * (len(board) <= 10)
    return scene


def mark_tiles(dice: Dice, art: Art, scene: Scene, style: Style, faces: dict[Cell, Picture]) -> None:
    """Lays the `faces`, some of them marked, and now and then something over them."""
    table, board = scene.stage, scene.board
    tiles = [cell for cell, value in board.items() if value > 0]
    first = dice.choice(tiles)
    if dice.favour("line") > 1 or dice.favour("burst") > 1:
        first = next((cell for cell in tiles if marks.can_be_linked(table, board, cell)), first)
    others = [cell for cell in tiles if board[cell] == board[first] and cell != first]
    twins = [first, *sorted(others, key=lambda cell: marks.free_way(table, board, first, cell) is None)]
    odds = {"selected": 0.25, "badges": 0.14, "pointer": 0.25, "banner": 0.05 * (len(tiles) > 40)}
    odds |= {"line": 0.12 * bool(others), "burst": 0.06 * bool(others) * (len(tiles) > 6)}
    chosen = [trait for trait, probability in odds.items() if dice.chance(probability * dice.favour(trait))]
    scene.traits += chosen
    if "selected" in chosen:
        cells = twins[: 2 if "line" in chosen or dice.chance(0.12) else 1]
        faces |= dict.fromkeys(cells, marks.selected(dice, art, style, board[first] - 1))
        scene.marked.update(cells)
    if "badges" in chosen:
        layer, cells = marks.badge(dice, art, style), dice.sample(tiles, round(dice.scale(1, 1 + len(tiles) / 6)))
        for cell in set(cells + twins[: dice.choice([0, 0, 0, 1, 2, 3])]) - scene.marked:
            faces[cell] = faces[cell].copy()
            put(faces[cell], layer, faces[cell].width / 2, faces[cell].height / 2)
            scene.marked.add(cell)
    matched = twins[:2] if "burst" in chosen else []
    lay(table, style, {cell: face for cell, face in faces.items() if cell not in matched})
    if ("line" in chosen or matched) and marks.link_line(dice, table, board, *twins[:2]):
        scene.marked.update(twins[:2])
    if matched:
        burst = marks.burst(dice, style, board[first] - 1)
        for cell in matched:
            put(table.picture, burst, *table.centre(cell))
            del board[cell]
    if "pointer" in chosen:
        cell = dice.choice([first, *dice.sample(tiles, 2)])
        marks.pointer(dice, art, table, cell)
        scene.marked.add(cell)
    if "banner" in chosen:
        marks.banner(dice, art, table, board)


def color_tiles(dice: Dice, art: Art) -> Scene:
    size = dice.choice([(15, 23), (15, 23), (dice.randint(8, 16), dice.randint(8, 16))])
    table = stage.build(dice, art, *size, is_calm=True)
    ground = dice.weighted({mix(dice.pale(), WHITE, 0.6): 3, mix(dice.dark(), BLACK, 0.5): 1})
    ImageDraw.Draw(table.picture).rectangle(table.box(dice.uniform(0, 8)), ground)
    colours = sprites.choose(dice, art, "colours", 14)
    drawings = sprites.distinct([washed(colours.drawings[0], ground, 1), *colours.drawings], dice.randint(6, 12))[1:]
    if dice.chance(0.2):
        drawings = [drawing.resize((48, 48)) for drawing in drawings]
        for drawing in drawings:
            put(drawing, washed(fitted(dice.choice(art.emoji), 26, 26), WHITE, 1), 24, 24)
    style = Style(dice, sprites.Sprites("colours", drawings), table.pitch, ground)
    cell_marks = dice.choice(["slots", "chequers", "chequers", "lines"])
    mark_cells(dice, table, style, cell_marks)
    cells = dice.sample(table.cells(), round(dice.uniform(0.2, 0.75) * size[0] * size[1]))
    board = {cell: index % len(drawings) + 1 for index, cell in enumerate(cells)}
    plain = [style.face(art, kind) for kind in range(len(drawings))]
    lay(table, style, {cell: plain[kind - 1] for cell, kind in board.items()})
    scene = Scene(table, "cross", ["color-tiles", style.frame, cell_marks], board)
    if dice.chance(0.3):
        layer = marks.badge(dice, art, style)
        if dice.chance(0.3):
            put(table.picture, layer, *table.centre(cells[0]))
        else:
            marks.pointer(dice, art, table, cells[0])
        scene.marked.add(cells[0])
        scene.traits.append("pointer")
    return scene
