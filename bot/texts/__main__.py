"""`python -m bot.texts` updates every `.po` file from the source. With a code, it starts one."""

from pathlib import Path
from typing import Annotated

import typer
from babel import localedata
from babel.messages import Catalog

from bot.texts import ENGLISH, LOCALES, read_catalogue
from bot.texts.extraction import forms_of, template_of, updated

app = typer.Typer(add_completion=False)


@app.command()
def update(
    new: Annotated[str | None, typer.Argument(help="A language to start, such as es.")] = None,
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False, hidden=True)] = LOCALES,
) -> None:
    """Add the source's new messages to every .po file, and drop those that it no longer has."""
    code = None if new is None else new.strip().lower()
    # Telegram keeps a bot's menus by two-letter code.
    if code is not None and (len(code) != 2 or code == ENGLISH or not localedata.exists(code)):
        raise typer.BadParameter("give the two-letter code of a language other than English")
    try:
        template = template_of()
        catalogues = {path: read_catalogue(path) for path in sorted(folder.glob("*.po"))}
    except (SyntaxError, ValueError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    if code:
        catalogues.setdefault(folder / f"{code}.po", Catalog(locale=code))
    for path, catalogue in catalogues.items():
        path.write_bytes(updated(catalogue, template))
        left = sum(m.fuzzy or not all(forms_of(m.string)) for m in catalogue if m.id)
        typer.echo(f"{path.name}: {len(catalogue)} messages, {left} to translate")


if __name__ == "__main__":
    app()
