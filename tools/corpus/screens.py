"""Draws screens that are no board, most of which repeat something in rows and columns."""

from collections.abc import Callable

from PIL import Image

from . import boards, sprites, stage
from .art import Art, Picture
from .boards import Scene, lay, mark_cells, set_table
from .paint import BLACK, WHITE, Dice, contrasting, fitted, plate, put, whole, write
from .stage import Cell, Stage


def menu(dice: Dice, art: Art) -> Stage:
    table = stage.build(dice, art, dice.randint(3, 8), dice.randint(4, 9))
    left, _, right, _ = table.box()
    colour, cols, height = dice.colour(), dice.choice([1, 1, 2, 3]), table.pitch[1] * dice.uniform(0.5, 0.9)
    button = plate(
        whole((right - left) / cols * dice.uniform(0.5, 0.95), height), dice.uniform(0, 0.5), colour, dice.colour(), 2
    )
    ink, icons = contrasting(dice, colour), dice.sample(art.icons, dice.choice([0, 1, 3]))
    for row in range(table.rows):
        for col in range(cols):
            x, y = left + (col + 0.5) * (right - left) / cols, table.centre((row, 0))[1]
            put(table.picture, button, x, y)
            write(table.picture, dice.word(), (x, y), 0.45 * height, ink, art.font)
            if icons:
                put(
                    table.picture,
                    fitted(dice.choice(icons), 0.7 * height, 0.7 * height),
                    x - button.width / 2 + height / 2,
                    y,
                )
    return table


def text(dice: Dice, art: Art) -> Stage:
    table = stage.build(dice, art, dice.randint(5, 14), dice.randint(6, 14))
    ink, height = contrasting(dice, table.ground()), table.pitch[1] * dice.uniform(0.4, 0.8)
    left, _, right, _ = table.box()
    is_chinese, step = dice.chance(0.5), dice.choice([40, 300])
    for row in range(table.rows):
        length = round((right - left) / height * dice.uniform(0.5, 1))
        signs = "".join(chr(0x5143 + dice.randrange(step)) for _ in range(length))
        line = signs if is_chinese else " ".join(dice.word() for _ in range(length // 3))
        write(table.picture, line, ((left + right) / 2, table.centre((row, 0))[1]), height, ink, art.font)
    return table


def captioned(dice: Dice, art: Art) -> Stage:
    """A list of levels, a shop or a keyboard: like plates that differ in a number, a price or a letter."""
    table, style = set_table(dice, art, dice.choice(["emoji", "icons"]), (dice.randint(3, 7), dice.randint(3, 8)), 4)
    sort, open_levels = dice.choice(["levels", "levels", "shop", "keys"]), dice.randint(1, table.rows * table.cols)
    (width, height), ink, has_stars = style.size, contrasting(dice, style.paper), dice.chance(0.5)
    blank, star = plate(style.size, style.rounding, style.paper, style.edge, style.line), dice.choice(art.emoji)
    faces, kinds = {}, dice.randint(1, 4)
    for number, cell in enumerate(table.cells(), dice.choice([1, 1, 101])):
        if sort == "shop":
            face = style.face(art, dice.randrange(kinds))
            write(face, str(dice.randrange(5, 999)), (width / 2, height * 0.82), height * 0.24, ink, art.font)
        elif sort == "levels" and number % 100 > open_levels:
            face = style.face(art, 0)
        else:
            face, caption = blank.copy(), str(number) if sort == "levels" else chr(48 + number % 75)
            write(face, caption, (width / 2, height * 0.45), height * 0.36, ink, art.font)
            for place in range(dice.randint(0, 3) if has_stars and sort == "levels" else 0):
                put(face, fitted(star, width / 4, width / 4), width * (place + 1) / 4, height * 0.82)
        faces[cell] = face
    if dice.chance(0.3):
        faces = {cell: with_stars(face, star) for cell, face in faces.items()}
    lay(table, style, faces)
    return table


def with_stars(face: Picture, star: Picture) -> Picture:
    result = Image.new("RGBA", face.size)
    put(result, fitted(face, 0.7 * face.width, 0.7 * face.height), face.width / 2, 0.37 * face.height)
    for place in range(5):
        put(result, fitted(star, face.width / 6, face.width / 6), (place + 1) * face.width / 6, 0.85 * face.height)
    return result


def laid_out(dice: Dice, art: Art, size: tuple[int, int], kinds: int, kind_of: Callable[[Cell], int | None]) -> Stage:
    table, style = set_table(dice, art, dice.choice(["emoji", "icons", "gems", "glyphs"]), size, kinds)
    mark_cells(dice, table, style, dice.choice(["none", "slots", "chequers", "lines"]))
    faces = [style.face(art, kind) for kind in range(len(style.sprites.drawings))]
    chosen = {cell: kind_of(cell) for cell in table.cells()}
    lay(table, style, {cell: faces[kind % len(faces)] for cell, kind in chosen.items() if kind is not None})
    return table


def gallery(dice: Dice, art: Art) -> Stage:
    """A launcher or a picker: every picture is another, though some are alike."""
    table, style = set_table(dice, art, dice.weighted(sprites.THEMES), (dice.randint(3, 7), dice.randint(4, 7)), 49)
    cells = table.cells()[: len(style.sprites.drawings)]
    lay(table, style, {cell: style.face(art, kind) for kind, cell in enumerate(cells)})
    return table


def swatches(dice: Dice, art: Art) -> Stage:
    """Themes to choose from, each shown as two or three colours side by side."""
    table = stage.build(dice, art, dice.randint(4, 8), dice.randint(3, 4), is_calm=True)
    parts, palette = dice.randint(2, 3), [dice.colour() for _ in range(dice.randint(3, 9))]
    width, height = (side * dice.uniform(0.75, 0.92) for side in table.pitch)
    for cell in table.cells():
        x, y = table.centre(cell)
        for part in range(parts):
            colour = dice.colour() if dice.chance(0.4) else dice.choice(palette)
            put(
                table.picture,
                plate(whole(width / parts, height), 0, colour),
                x + (part + 0.5 - parts / 2) * width / parts,
                y,
            )
    return table


def powers_of_two(dice: Dice, art: Art) -> Stage:
    """As 2048: a few numbers on plates of their colours, the small ones commonest."""
    side = dice.randint(4, 5)
    table, style = set_table(dice, art, "colours", (side, side), 8)
    mark_cells(dice, table, style, "slots")
    faces = [style.face(art, kind) for kind in range(len(style.sprites.drawings))]
    for power, face in enumerate(faces, 1):
        write(
            face,
            str(2**power),
            (face.width / 2, face.height / 2),
            face.height / 3,
            dice.choice([BLACK, WHITE]),
            art.font,
        )
    cells = dice.sample(table.cells(), dice.randint(5, side * side))
    lay(table, style, {cell: faces[min(len(faces) - 1, int(dice.expovariate(0.45)))] for cell in cells})
    return table


def title(dice: Dice, art: Art) -> Stage:
    """The name of a game over its field, or in a ring of its tiles."""
    table = dice.weighted({boards.link_board: 1, boards.color_tiles: 4})(dice, art).stage
    left, top, right, bottom = table.box(
        -dice.randint(1, 2 if min(table.rows, table.cols) > 8 else 1) * min(table.pitch)
    )
    ground = dice.pale()
    table.picture.paste(ground, (round(left), round(top), round(right), round(bottom)))
    for share, height in ((0.35, 0.16), (0.65, 0.08)):
        at = ((left + right) / 2, top + share * (bottom - top))
        write(table.picture, dice.word(), at, height * (right - left), dice.vivid(), art.font)
    return table


def match_three(dice: Dice, art: Art) -> Stage:
    kinds, chosen = dice.randint(4, 7), dict[Cell, int]()

    def kind_of(cell: Cell) -> int:
        row, col = cell
        lines = [
            {chosen.get((row - down * step, col - right * step)) for step in (1, 2)} for down, right in ((0, 1), (1, 0))
        ]
        chosen[cell] = dice.choice([kind for kind in range(kinds) if {kind} not in lines])
        return chosen[cell]

    return laid_out(dice, art, (dice.randint(6, 9), dice.randint(6, 9)), kinds, kind_of)


def chess(dice: Dice, art: Art) -> Stage:
    def kind_of(cell: Cell) -> int | None:
        row, col = cell
        kind = {0: [0, 1, 2, 3, 4, 2, 1, 0][col], 1: 5}.get(min(row, 7 - row))
        return None if kind is None or dice.chance(0.05) else kind + 6 * (row > 3)

    return laid_out(dice, art, (8, 8), 12, kind_of)


def minesweeper(dice: Dice, art: Art) -> Stage:
    size = (dice.randint(8, 16), dice.randint(8, 16))
    row, col, reach = dice.randrange(size[0]), dice.randrange(size[1]), dice.randint(4, 9)

    def kind_of(cell: Cell) -> int | None:
        distance = abs(cell[0] - row) + abs(cell[1] - col)
        return 0 if distance > reach else dice.weighted({None: 8 * (distance < reach - 1), 1: 8, 2: 3, 3: 1, 4: 0.5})

    return laid_out(dice, art, size, 5, kind_of)


def sudoku(dice: Dice, art: Art) -> Stage:
    rows, cols, given = dice.sample(range(9), 9), dice.sample(range(9), 9), dice.uniform(0.3, 0.7)
    return laid_out(
        dice, art, (9, 9), 9, lambda cell: (rows[cell[0]] + cols[cell[1]]) % 9 if dice.chance(given) else None
    )


def memory(dice: Dice, art: Art) -> Stage:
    size = (dice.randint(4, 6), dice.choice([4, 6]))
    cards = 2 * list(range(1, dice.randint(1, size[0] * size[1] // 4))) + [18] * dice.randint(0, 1)
    cards += [0] * (size[0] * size[1] - len(cards))
    dice.shuffle(cards)
    return laid_out(dice, art, size, 19, lambda _: cards.pop())


def map_of_tiles(dice: Dice, art: Art) -> Stage:
    """Walls and floors, as in Sokoban: a few kinds that lie in patches."""
    size, kinds = (dice.randint(6, 13), dice.randint(6, 13)), dice.randint(1, 4)
    seeds = {(dice.randrange(size[0]), dice.randrange(size[1])): dice.randrange(kinds) for _ in range(9)}

    def kind_of(cell: Cell) -> int:
        nearest = min(seeds, key=lambda seed: max(abs(seed[0] - cell[0]), abs(seed[1] - cell[1])))
        return kinds + dice.randrange(2) if dice.chance(0.06) else seeds[nearest]

    return laid_out(dice, art, size, kinds + 2, kind_of)


def solitaire(dice: Dice, art: Art) -> Stage:
    """Mahjong in layers, each a little aside of the one below."""
    table, style = set_table(dice, art, dice.choice(["mahjong", "mahjong", "emoji"]), (8, dice.randint(8, 14)), 42)
    faces = [style.face(art, kind) for kind in range(len(style.sprites.drawings))]
    step = dice.choice([dice.uniform(0.08, 0.2), 0.5]) * table.pitch[0]
    for layer in range(4):
        insets = [layer + 1 + (layer > 0) if layer else dice.randint(0, 2) for _ in range(table.rows)]
        cells = [
            (row, col)
            for row, col in table.cells()
            if layer <= row < 8 - layer and insets[row] <= col < table.cols - insets[row]
        ]
        lay(table, style, {cell: dice.choice(faces) for cell in cells})
        table.corner = (table.corner[0] - step, table.corner[1] - step)
    return table


def dialog(dice: Dice, art: Art) -> Stage:
    """A dialog over most of a board, or over a smaller part of one that it dims."""
    table = dice.weighted({boards.link_board: 3, boards.color_tiles: 1})(dice, art).stage
    left, top, right, bottom = table.box()
    dimming = dice.weighted({0.0: 1, dice.uniform(0.3, 0.75): 3})
    table.picture = Image.blend(table.picture, Image.new("RGB", table.picture.size), dimming)
    least_width, least_height = (0.45, 0.35) if dimming else (0.7, 0.6)
    size = whole((right - left) * dice.uniform(least_width, 1), (bottom - top) * dice.uniform(least_height, 0.95))
    colour = dice.colour()
    panel: Picture = plate(size, 0.08, colour, dice.colour(), 3)
    for line in range(1, 4):
        write(panel, dice.word(), (size[0] / 2, size[1] * line / 4), min(size) / 8, contrasting(dice, colour), art.font)
    put(table.picture, panel, (left + right) / 2, (top + bottom - dice.random() * (bottom - top - size[1]) / 2) / 2)
    return table


def empty_board(dice: Dice, art: Art) -> Stage:
    """A board that is cleared or not yet dealt, with the stars of a win or with nothing."""
    table, style = set_table(dice, art, "emoji", (dice.randint(4, 12), dice.randint(4, 12)), 3)
    mark_cells(dice, table, style, dice.choice(["none", "slots", "chequers", "lines"]))
    (left, top, right, bottom), sprite = table.box(), style.sprites.drawings[0]
    side = table.pitch[0] * dice.uniform(0.6, 1.5)
    for place in range(dice.choice([0, 3, 5])):
        put(table.picture, fitted(sprite, side, side), (left + right) / 2 + (place - 1) * side * 1.1, top + side)
    if dice.chance(0.6):
        write(table.picture, dice.word(), ((left + right) / 2, (top + bottom) / 2), side, dice.vivid(), art.font)
    return table


SCREENS = {
    menu: 4,
    text: 2,
    captioned: 6,
    gallery: 3,
    swatches: 1.5,
    match_three: 1.5,
    chess: 1,
    minesweeper: 1.5,
    sudoku: 1,
    memory: 1,
    map_of_tiles: 1.5,
    solitaire: 2,
    powers_of_two: 1,
    title: 1.5,
    dialog: 4,
    empty_board: 3,
}


def other_screen(dice: Dice, art: Art) -> Scene:
    draw = dice.weighted(SCREENS)
    is_cross = dice.chance(
        {title: 0.6, dialog: 0.3, empty_board: 0.3, menu: 0.15, captioned: 0.15, text: 0.15}.get(draw, 0)
    )
    return Scene(draw(dice, art), "cross" if is_cross else "link", [draw.__name__])
