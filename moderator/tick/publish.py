"""Keeps a copy of the archive in a folder that a web server may read, so that the home stays private."""

import errno
import os
import shutil
from pathlib import Path

from moderator.home.folder import ARCHIVE
from moderator.home.home import Home

_INDEX = "index.html"
_OUR_INDEX = "War Simultâneo</title>".encode()


def is_behind(home: Home) -> bool:
    """Cheap enough for an idle tick. A new setting, or a folder that was emptied, is filled again."""
    folder = home.config.public_folder
    if not folder or not (home.path / ARCHIVE / _INDEX).exists():
        return False
    return home.store.recall("published") != folder or not Path(folder, _INDEX).exists()


def league_stamp(home: Home) -> str:
    """The settings that the league's pages depend on. Any other change to them wipes the stored stamp."""
    config = home.config
    return f"{config.language} {config.timezone} {config.seasons}"


def is_league_behind(home: Home) -> bool:
    store = home.store
    if store.recall("league") == league_stamp(home):
        return False
    return bool(store.recall("league_section") or store.games.count(status="finished"))


def replace_file(path: Path, content: bytes, is_final: bool = False) -> None:
    """A reader, or a crash, never meets half a file. One that is never rewritten must outlast a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if is_final:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def withdraw(home: Home, name: str) -> None:
    """A file or folder leaves the archive, and the public folder loses its copies, but nothing else."""
    archive, public = home.path / ARCHIVE, home.config.public_folder
    for path in [*sorted((archive / name).rglob("*"), reverse=True), archive / name]:
        for each in [Path(public, path.relative_to(archive)), path] if public else [path]:
            if not each.is_dir():
                each.unlink(missing_ok=True)
            elif not any(each.iterdir()):
                each.rmdir()


def publish(home: Home) -> None:
    """Only `withdraw` deletes anything there."""
    folder = Path(home.config.public_folder)
    if (folder / _INDEX).exists() and _OUR_INDEX not in (folder / _INDEX).read_bytes():
        raise OSError(errno.EEXIST, f"it has another site's {_INDEX}; give the archive a folder of its own")
    _copy_folder(home.path / ARCHIVE, folder)
    home.store.remember(published=home.config.public_folder)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        folder.chmod(0o755)


def _copy_folder(source: Path, target: Path) -> None:
    _make_folder(target)
    # A page goes after what it links to.
    for path in sorted(source.iterdir(), key=lambda path: path.name == _INDEX):
        if path.name.startswith(".") or path.is_symlink():
            continue
        (_copy_folder if path.is_dir() else _copy_file)(path, target / path.name)


def _copy_file(source: Path, target: Path) -> None:
    def stamp(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_size, status.st_mtime_ns

    if target.exists() and stamp(target) == stamp(source):
        return
    draft = target.with_name(f".{target.name}.new")
    try:
        shutil.copy2(source, draft)
        draft.chmod(0o644)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
